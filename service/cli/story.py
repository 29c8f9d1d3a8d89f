"""Prints a logged game as prose for the `replay` command.

Names are printed as `Text` objects, so that rich never reads a name as markup.
"""

from collections.abc import Iterable, Mapping

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from domain import events as ev
from domain.cards import SYMBOLS, Card, Rank
from domain.evolve import begin, evolve
from domain.gamelog.reader import Log
from domain.names import isolated
from domain.state import Game
from domain.views import turn_of
from service.cli.wording import count, house_rules_of, how_it_ends, length_of

_TITLES = {"pyrstotahti": "Pyrstötähti", "french": "French Comet", "american": "American Comet"}
_LEADS = {"timeout": "runs out of time and leads"}
_INDENT = " " * 7

Part = str | Text | tuple[str, str]


class Story:
    def __init__(self, log: Log) -> None:
        self._log = log
        self._console = Console(soft_wrap=True, highlight=False)
        self._names = _names(log)
        self._width = max(map(cell_len, self._names))
        self._line = Text()
        """The line that describes the current run, not yet printed."""
        self._last_seat: int | None = None

    def tell(self) -> None:
        created, *events = self._log.events
        assert isinstance(created, ev.GameCreated)
        game = begin(created)
        self._introduce(game)
        for event in events:
            game = evolve(game, event)
            self._tell_event(event, game)
        self._say()
        if game.status != "finished":
            self._say((how_it_ends(self._log), "bold"))
        self._standings(game)

    def show_table(self, game: Game) -> None:
        self._introduce(game)
        deal = game.deal
        if deal is None:
            self._say(f"At seq {game.seq} nothing has been dealt yet.")
            return
        title = f"{_deal_title(deal.number, game)}, at seq {game.seq}"
        self._say((title, "bold"), ". ", self._name(deal.dealer), " dealt.")
        if deal.pots:
            self._say("Pots: ", self._pots(deal.pots))
        for seat, hand in enumerate(deal.hands):
            self._row(seat, f"{count(game.chips[seat], 'chip'):>11}  ", self._cards(hand))
        if deal.run:
            self._say("Run: ", self._cards(deal.run))
        self._say(*self._awaited(game))
        if self._log.cut_short:
            self._say(how_it_ends(self._log))

    def _introduce(self, game: Game) -> None:
        settings = game.settings
        self._say(
            (_TITLES[settings.variant], "bold"),
            f" for {settings.seats}: {length_of(settings)}, "
            f"{count(settings.starting_chips, 'chip')} each.",
            " A practice game." if settings.practice else "",
        )
        if changes := house_rules_of(settings):
            self._say(f"House rules: {changes}.")

    def _tell_event(self, event: ev.Event, game: Game) -> None:
        match event:
            case ev.DealStarted():
                self._tell_deal(event, game)
            case ev.CardPlayed():
                self._tell_card(event)
            case ev.Passed():
                self._add(event.seq, None, self._name(event.seat), (" passes", "dim"))
            case ev.PotWon():
                self._line.append(f" (takes the pot, {count(event.amount, 'chip')})", "green")
            case ev.BonusPaid():
                self._line.append(f" (collects {event.from_each} from each)", "green")
            case ev.RunStopped():
                self._line.append(f". Stop: {_why_stopped(event, game)}.", "dim")
                self._end_line()
            case ev.DealEnded():
                self._line.append(".")
                self._say(_INDENT, self._name(event.winner), " is out of cards and wins the deal.")
            case ev.DealSettled():
                self._tell_settlement(event, game)
            case ev.SeatControlChanged():
                change = "goes on autopilot" if event.autopilot else "takes the seat back"
                self._say(_INDENT, self._name(event.seat), f" {change}.")

    def _tell_deal(self, event: ev.DealStarted, game: Game) -> None:
        self._say()
        title = _deal_title(event.deal, game)
        pots: list[Part] = [" Pots: ", self._pots(event.pots)] if event.pots else []
        self._say((title, "bold"), ". ", self._name(event.dealer), " deals.", *pots)
        for hand in event.hands:
            self._row(hand.seat, self._cards(hand.cards))

    def _tell_card(self, event: ev.CardPlayed) -> None:
        card = self._cards([event.card])
        if event.as_rank:
            card.append(f" as {_rank(event.as_rank)}")
        if event.call:
            card.append(" “Pyrstötähti!”", "bold yellow")
        if event.how == "follow" and event.seat == self._last_seat:
            self._line.append(" ").append_text(card)
            return
        verbs = {"lead": _LEADS.get(event.by, "leads"), "follow": "plays"}
        verb = verbs.get(event.how, "interrupts with")
        self._add(event.seq, event.seat, self._name(event.seat), f" {verb} ", card)

    def _tell_settlement(self, event: ev.DealSettled, game: Game) -> None:
        for payment in event.payments:
            factor = game.variant.comet_penalty if game.variant.comets_in(payment.cards) else 1
            comet = {1: "", 2: ", doubled for the comet"}.get(factor, f", × {factor} for the comet")
            each = f" at {game.variant.penalty} each" if game.variant.penalty > 1 else ""
            paid = f" pays {payment.amount} for {count(len(payment.cards), 'card')}{each}{comet}: "
            self._say(_INDENT, self._name(payment.seat), paid, self._cards(payment.cards))
        if game.variant.comet_finish > 1 and game.current_deal.played[-1] in game.variant.comets:
            self._say(_INDENT, "Every payment is doubled: the last card was a comet.")
        won = count(sum(payment.amount for payment in event.payments), "chip")
        self._say(_INDENT, self._name(event.winner), (f" collects {won}.", "green"))
        chips = (f"{name} {held}" for name, held in zip(self._names, event.chips, strict=True))
        self._say(_INDENT, f"Chips: {', '.join(chips)}.")

    def _standings(self, game: Game) -> None:
        if game.deal is None:
            return
        self._say(("Final standings" if game.winners else "Standings so far", "bold"))
        for seat in sorted(range(len(game.seats)), key=lambda seat: -game.chips[seat]):
            won = ("  wins", "bold green") if seat in (game.winners or ()) else ""
            self._row(seat, f"{count(game.chips[seat], 'chip'):>11}", won)
        if game.winners and (left := sum(game.deal.pots.values())):
            self._say(f"Left in the pots, for nobody: {count(left, 'chip')}.")

    def _awaited(self, game: Game) -> list[Part]:
        turn, deal = turn_of(game), game.current_deal
        if turn is None:
            if deal.in_play:
                return ["The game is cancelled."]
            return [self._name(deal.leader), " has won the deal."]
        if turn.seat is None:
            return ["The run needs ", self._cards([turn.needs_card or ""]), "."]
        wanted = f" is on turn for rank {_rank(turn.needs_rank)}." if turn.needs_rank else ""
        return [self._name(turn.seat), wanted or " is to lead."]

    def _add(self, seq: int, seat: int | None, *parts: Part) -> None:
        opening: Part = ", " if self._line else (f"{seq:>5}  ", "dim")
        self._line.append_text(Text.assemble(opening, *parts))
        self._last_seat = seat

    def _end_line(self) -> None:
        if self._line:
            self._console.print(self._line)
        self._line, self._last_seat = Text(), None

    def _say(self, *parts: Part) -> None:
        self._end_line()
        self._console.print(Text.assemble(*parts))

    def _row(self, seat: int, *parts: Part) -> None:
        padding = " " * (self._width - cell_len(self._names[seat]) + 2)
        self._say(_INDENT, self._name(seat), padding, *parts)

    def _name(self, seat: int) -> Text:
        return Text.assemble((self._names[seat], "cyan"))

    def _cards(self, cards: Iterable[Card]) -> Text:
        return Text(" ").join(
            Text.assemble((_rank(card[0]) + SYMBOLS[card[1]], "red" if card[1] in "DH" else "bold"))
            for card in cards
        )

    def _pots(self, pots: Mapping[Card, int]) -> Text:
        return Text(", ").join(self._cards([card]) + f" {chips}" for card, chips in pots.items())


def _deal_title(number: int, game: Game) -> str:
    at_most = "at most " if game.settings.target_chips else ""
    return f"Deal {number} of {at_most}{game.settings.most_deals}"


def _rank(rank: Rank) -> str:
    return "10" if rank == "T" else rank


def _why_stopped(stop: ev.RunStopped, game: Game) -> str:
    if stop.reason == "gap":
        return "the next card is gone" if game.variant.suited else "nobody can go on"
    return "the comet" if stop.reason == "comet" else "the top card"


def _names(log: Log) -> list[str]:
    """The name to print for each seat. Seats with the same name get their number added."""
    given = [
        name or (f"{seat.bot.capitalize()} bot" if seat and seat.bot else "Player")
        for name, seat in zip(log.names, log.game.seats, strict=True)
    ]
    return [
        isolated(name) + (f" (seat {seat})" if given.count(name) > 1 else "")
        for seat, name in enumerate(given)
    ]
