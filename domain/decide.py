"""Checks a command against the rules, and returns the events that it causes or raises `Refusal`."""

from collections.abc import Iterator
from itertools import count
from typing import assert_never

from domain import commands as do
from domain import events as ev
from domain.cards import Rank
from domain.commands import Refusal, invalid
from domain.moments import Stamp
from domain.moves import can_pass, how_playable
from domain.state import Deal, Game, eldest_of


def decide(game: Game, command: do.Command, at: Stamp) -> list[ev.Event]:
    seq = count(game.seq + 1)
    match command:
        case do.Play():
            return list(_play(game, command, seq, at))
        case do.Pass():
            return list(_pass(game, command, seq, at))
        case do.StartDeal():
            return [_start_deal(game, command, next(seq), at)]
        case do.Settle():
            return list(_settle(game, command, seq, at))
        case do.TakeSeat():
            return [_take_seat(game, command, next(seq), at)]
        case do.LeaveSeat():
            require_waiting(game)
            return [ev.SeatLeft(next(seq), at, command.seat)]
        case do.SetControl():
            require_playing(game)
            if game.occupant(command.seat).autopilot == command.autopilot:
                return []
            return [ev.SeatControlChanged(next(seq), at, command.seat, command.autopilot)]
        case do.Cancel():
            require_open(game)
            return [ev.GameCancelled(next(seq), at, command.reason)]
        case _:
            assert_never(command)


def require_waiting(game: Game) -> None:
    if game.status != "waiting":
        raise Refusal("game_not_waiting", f"The game is {game.status}: it is too late for that.")


def require_playing(game: Game) -> None:
    if game.status != "playing":
        require_open(game)
        raise Refusal("game_not_playing", "The game starts when every seat is taken.")


def require_open(game: Game) -> None:
    if game.is_over:
        raise Refusal("game_not_playing", f"The game is {game.status}. Start another.")


def require_room(game: Game) -> None:
    if not game.is_over and not game.free_seats:
        raise Refusal("game_full", "Every seat is taken. Watch this game, or find another.")
    require_waiting(game)


def _take_seat(game: Game, command: do.TakeSeat, seq: int, at: Stamp) -> ev.Event:
    if game.seat_of(command.player_id) is not None:
        raise Refusal("already_seated", "You already have a seat in this game.")
    require_room(game)
    if command.seat not in game.free_seats:
        raise Refusal("game_full", f"Seat {command.seat} is not free.")
    return ev.SeatTaken(seq, at, command.seat, command.player_id, command.bot, command.entropy)


def _start_deal(game: Game, command: do.StartDeal, seq: int, at: Stamp) -> ev.Event:
    require_open(game)
    if game.free_seats:
        raise Refusal("game_not_playing", "No cards are dealt while a seat is free.")
    if game.deal and not game.deal.settled:
        raise Refusal("deal_not_settled", "No cards are dealt until the last deal is settled.")
    seats, stakes = len(game.seats), game.variant.stakes
    dealer = (eldest_of(game.next_deal, seats) - 1) % seats
    stakers = range(seats) if game.variant.staked_by == "everyone" else [dealer]
    left, stake = game.deal.pots if game.deal else {}, sum(stakes.values())
    return ev.DealStarted(
        seq,
        at,
        deal=game.next_deal,
        dealer=dealer,
        chips=tuple(held - stake * (seat in stakers) for seat, held in enumerate(game.chips)),
        pots={card: left.get(card, 0) + len(stakers) * chips for card, chips in stakes.items()},
        hands=tuple(
            ev.DealtHand(seat, len(hand), game.variant.sort(hand))
            for seat, hand in enumerate(command.hands)
        ),
    )


def _play(game: Game, play: do.Play, seq: Iterator[int], at: Stamp) -> Iterator[ev.Event]:
    require_playing(game)
    deal, variant, seat, card = game.current_deal, game.variant, play.seat, play.card
    if card not in deal.hands[seat]:
        if card in deal.played:
            raise Refusal("card_already_played", f"{card} has already been played in this deal.")
        raise Refusal("card_not_in_hand", f"{card} is not in the hand of seat {seat}.")
    how = how_playable(game, seat, card)
    if how is None:
        raise Refusal("card_not_playable", f"{card} cannot be played now: {_awaited(game)}.")
    call = ev.CALL if card in variant.comets else None
    as_rank = _counted_rank(game, play) if call or play.as_rank is not None else None

    yield ev.CardPlayed(next(seq), at, seat, card, how, play.by, call, as_rank)
    if deal.pots.get(card) and variant.is_pot_open(deal.played):
        yield ev.PotWon(next(seq), at, seat, card, deal.pots[card])
    if card in variant.bonuses:
        yield ev.BonusPaid(next(seq), at, seat, card, variant.bonuses[card])
    if len(deal.hands[seat]) == 1:
        yield ev.DealEnded(next(seq), at, seat)
    elif stop := variant.stop_at(card, as_rank, deal.played):
        yield ev.RunStopped(next(seq), at, stop, seat)


def _counted_rank(game: Game, play: do.Play) -> Rank | None:
    """The rank that a played comet counts as. None unless the run continues from the comet."""
    needs, variant = game.current_deal.needs, game.variant
    if variant.comet_stops or play.card not in variant.comets:
        if play.as_rank is None:
            return None
        raise invalid("as_rank", "Only the comet of the French game counts as another rank.")
    if needs is None:
        return play.as_rank or play.card[0]
    if play.as_rank not in (None, needs):
        raise Refusal("card_not_playable", f"The comet can only count as {needs} now.")
    return needs


def _pass(game: Game, command: do.Pass, seq: Iterator[int], at: Stamp) -> Iterator[ev.Event]:
    require_playing(game)
    deal = game.current_deal
    if game.variant.suited:
        raise Refusal("cannot_pass", "Nobody passes in this game: there is no turn order.")
    if not can_pass(game, command.seat):
        raise Refusal(
            "cannot_pass",
            f"Only the seat on turn may pass, and only without the rank: {_awaited(game)}.",
        )
    yield ev.Passed(next(seq), at, command.seat, command.by)
    if deal.passes + 1 == len(game.seats):
        yield ev.RunStopped(next(seq), at, "gap", deal.leader)


def _awaited(game: Game) -> str:
    """What the table is waiting for, worded for an error message that reveals no hidden card."""
    deal = game.deal_in_play
    if deal is None:
        return "the deal is over"
    if deal.needs is None:
        return f"seat {deal.leader} is to lead"
    if game.variant.suited:
        return f"the run needs {deal.needs}"
    return f"seat {deal.on_turn} is on turn for rank {deal.needs}"


def _settle(game: Game, command: do.Settle, seq: Iterator[int], at: Stamp) -> Iterator[ev.Event]:
    require_playing(game)
    deal = game.current_deal
    if deal.winner is None or deal.settled:
        raise Refusal("deal_not_settled", "A deal is settled once, when a seat is out of cards.")
    payments = _payments(game, deal)
    after = list(game.chips)
    for payment in payments:
        after[payment.seat] -= payment.amount
        after[deal.winner] += payment.amount
    chips = tuple(after)

    yield ev.DealSettled(next(seq), at, deal.number, deal.winner, payments, chips, command.seed)
    if game.settings.ends_after(deal.number, chips):
        winners = tuple(seat for seat, held in enumerate(chips) if held == max(chips))
        yield ev.GameFinished(next(seq), at, chips, winners)


def _payments(game: Game, deal: Deal) -> tuple[ev.Payment, ...]:
    return tuple(
        ev.Payment(seat, hand, game.variant.payment(hand, deal.played[-1]))
        for seat, hand in enumerate(deal.hands)
        if seat != deal.winner
    )
