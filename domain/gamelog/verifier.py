"""Verifies a log by playing it again: each event must be the one that the rules give.

The game is decided under the edition of the rules that its first event names.
"""

import re
from collections import deque

from msgspec import to_builtins
from msgspec.structs import replace

from domain import commands as do
from domain import events as ev
from domain.commands import Refusal
from domain.decide import decide
from domain.evolve import begin, evolve
from domain.gamelog.difference import difference
from domain.gamelog.format import InvalidLog
from domain.moves import how_playable
from domain.practice import misdeal
from domain.shuffle import ENTROPY_PATTERN, deal_hands, digest
from domain.state import Game, eldest_of

_HASH = re.compile("[0-9a-f]{64}")


class Verifier:
    game: Game

    def __init__(self) -> None:
        self.events: list[ev.Event] = []
        self._expected: deque[ev.Event] = deque()
        """Further events that the last move caused, which must come next in the log."""
        self._last_seed = ""
        self._dealt: tuple[int, ev.DealStarted] | None = None

    @property
    def is_midway(self) -> bool:
        """Whether the events so far stop in the middle of a move or of a deal."""
        return bool(self._expected) or (self._dealt is not None and not self.game.is_over)

    def judge(self, event: ev.Event, line: int) -> None:
        try:
            _check_seq(event.seq, len(self.events) + 1)
            if self.events:
                event = self._decided(event)
                self.game = evolve(self.game, event)
            else:
                self.game = _created(event)
                self._last_seed = self.game.commitment
        except Refusal as refusal:
            raise InvalidLog(line, refusal.detail, "rules") from None
        self.events.append(event)
        if isinstance(event, ev.DealStarted):
            self._dealt = line, event
        elif isinstance(event, ev.DealSettled):
            if not self.game.settings.practice:
                self._check_shuffle(event.seed, line)
            self._last_seed, self._dealt = event.seed, None

    def _decided(self, event: ev.Event) -> ev.Event:
        if not self._expected:
            _require(not self.game.is_over, f"The game is {self.game.status}: nothing can follow.")
            self._expected += decide(self.game, _command(self.game, event), event.at)
            _require(bool(self._expected), f"This `{_type(event)}` changes nothing.")
        right = replace(self._expected.popleft(), at=event.at)
        if event != right:
            _compare(event, right)
        return right

    def _check_shuffle(self, seed: str, line: int) -> None:
        assert self._dealt
        game, (dealt_line, dealt) = self.game, self._dealt
        if digest(seed) != self._last_seed:
            before = "the commitment" if dealt.deal == 1 else f"that of deal {dealt.deal - 1}"
            reason = f"The seed of deal {dealt.deal} does not hash to {before}."
            raise InvalidLog(line, reason, "shuffle")
        entropies = [seat.entropy if seat else None for seat in game.seats]
        hands = deal_hands(game.variant, seed, entropies, eldest_of(dealt.deal, len(entropies)))
        if hands != tuple(hand.cards for hand in dealt.hands):
            reason = f"These hands are not what the seed on line {line} and the entropy give."
            raise InvalidLog(dealt_line, reason, "shuffle")


def _require(holds: object, reason: str) -> None:
    if not holds:
        raise Refusal("invalid_log", reason)


def _type(event: ev.Event) -> str:
    return str(event.__struct_config__.tag)


def _check_seq(found: int, due: int) -> None:
    if found != due:
        fault = f"seq {found} is repeated" if 0 < found < due else f"seq {due} is missing"
        raise Refusal("invalid_log", f"Expected seq {due} and found {found}: {fault}.")


def _created(event: ev.Event) -> Game:
    if not isinstance(event, ev.GameCreated):
        raise Refusal("invalid_log", "The first event must be `game_created`.")
    settings = event.settings
    if fault := settings.fault():
        raise Refusal(
            "invalid_log", "There is no game with these settings. `{}`: {}".format(*fault)
        )
    _require(
        event.rules == settings.edition,
        f"These settings belong to edition {settings.edition} of the rules, "
        f"not to edition {event.rules}.",
    )
    _require(_HASH.fullmatch(event.commitment), "The commitment is not 64 hex digits.")
    return begin(event)


def _command(game: Game, event: ev.Event) -> do.Command:
    """The command whose first event this would be."""
    match event:
        case ev.CardPlayed():
            _check_play(game, event)
            return do.Play(event.seat, event.card, event.by, event.as_rank)
        case ev.Passed():
            _check_mover(game, event.seat, event.by)
            _require(event.by not in ("order", "timeout"), f"No pass is made by `{event.by}`.")
            return do.Pass(event.seat, event.by)
        case ev.DealStarted():
            hands = tuple(hand.cards for hand in event.hands)
            fault = misdeal(game.variant, len(game.seats), game.next_deal, hands)
            _require(fault is None, fault or "")
            return do.StartDeal(hands)
        case ev.DealSettled():
            return do.Settle(event.seed)
        case ev.SeatTaken():
            _require(bool(event.player_id) != bool(event.bot), "A seat has a player or a bot.")
            # The server knows the seed, so by choosing a bot's entropy it could choose the cards.
            _require(not (event.bot and event.entropy), "A bot gives no entropy.")
            _require(re.fullmatch(ENTROPY_PATTERN, event.entropy or ""), "This is no entropy.")
            return do.TakeSeat(event.seat, event.player_id, event.bot, event.entropy)
        case ev.SeatLeft():
            _check_mover(game, event.seat, "auto")  # the host may free a bot's seat too
            return do.LeaveSeat(event.seat)
        case ev.SeatControlChanged():
            _check_mover(game, event.seat, "player")
            return do.SetControl(event.seat, event.autopilot)
        case ev.GameCancelled():
            return do.Cancel(event.reason)
    raise Refusal("invalid_log", f"The rules give no `{_type(event)}` here.")


def _check_mover(game: Game, number: int, by: ev.By) -> None:
    seat = game.seats[number] if 0 <= number < len(game.seats) else None
    if seat is None:
        raise Refusal("invalid_log", f"Nobody sits in seat {number}.")
    _require(seat.player_id or by not in ("player", "timeout"), f"Seat {number} is a bot's.")
    _require(seat.played_by or by != "bot", f"No bot plays for seat {number}.")


def _check_play(game: Game, play: ev.CardPlayed) -> None:
    """Checks that the card exists, and that whoever `by` names was allowed to play it."""
    variant, card = game.variant, play.card
    _check_mover(game, play.seat, play.by)
    _require(card in variant.pack, f"{card!r} is no card of the {variant.name} game.")
    _require(play.as_rank in (None, *variant.ranks), f"{play.as_rank!r} is no rank.")
    if how := how_playable(game, play.seat, card):
        forced = how == "follow" and (variant.suited or card not in variant.comets)
        comet = how != "lead" and card in variant.comets and variant.comet_interrupts
        allowed = {"auto": forced, "order": comet, "timeout": how == "lead"}
        _require(allowed.get(play.by, True), f"{card} cannot be played by `{play.by}` here.")


def _compare(event: ev.Event, right: ev.Event) -> None:
    _require(
        type(event) is type(right), f"The rules give `{_type(right)}` here, not `{_type(event)}`."
    )
    if fault := difference(to_builtins(event), to_builtins(right)):
        raise Refusal("invalid_log", f"In this `{_type(event)}`, {fault}.")
