"""A bot's seat in one game on a server. Each has a thread, so that no game waits for another.

All seats are fed by the player's one stream. A stream for each game would soon reach the server's
cap on streams.
"""

import secrets
from contextlib import suppress
from queue import Empty, SimpleQueue
from time import monotonic
from typing import get_args

from msgspec import to_builtins

from domain.bots.arena import BotFault, Move, illegal_lead
from domain.names import isolated
from domain.variants import VARIANTS
from pyrstotahti import ApiError, Player
from pyrstotahti.routes import Json
from service.cli.bots.account import stop_if_fatal
from service.cli.bots.console import Console
from service.cli.bots.program import ProgramPool
from service.cli.bots.protocol import fault_message
from service.cli.wording import count

_MOVES = [each.__struct_config__.tag for each in get_args(Move)]
_ILLEGAL = ("card_not_in_hand", "card_already_played", "card_not_playable", "invalid_request")


class Seat:
    def __init__(
        self, view: Json, player: Player, bot: ProgramPool, console: Console, leave_after: float
    ) -> None:
        self.view = view
        self.inbox: SimpleQueue[Json | None] = SimpleQueue()
        """Views from the stream. None stands for a view that the stream may have missed."""
        self._id = view["id"]
        self._player = player
        self._bot = bot
        self._console = console
        self._leave_at = monotonic() + leave_after
        self._before_deal = 0
        """The `seq` just before the latest deal that the bot has led in."""

    def play(self) -> None:
        """Returns when the game is over, or the seat is no longer the bot's."""
        try:
            self.view, told = self._read(), ""  # the first view may be of a game that has ended
            while is_seated(self.view):
                if self.view["status"] != told:
                    told = self.view["status"]
                    self._say(_progress(self.view))
                self.view = self._step(self.view)
            if told:
                self._say(_progress(self.view))
        except ApiError as refusal:
            stop_if_fatal(refusal)
            self._say(f"given up. {refusal.detail}")

    def _step(self, view: Json) -> Json:
        try:
            return self._act(view) or self._next(view)
        except ApiError as refusal:
            stop_if_fatal(refusal)
            if refusal.game and refusal.game != view:
                return refusal.game  # the game had moved on
            if refusal.code in ("not_found", "not_seated"):
                return self._read()
            self._say(f"the server refused a request. {refusal.detail}")
            return self._next(view)

    def _say(self, news: str) -> None:
        self._console.say(f"Game {self._id}: {news}")

    def _read(self) -> Json:
        return self._player.table(self._id).view

    def _next(self, last: Json) -> Json:
        patience = self._leave_at - monotonic() if last["status"] == "waiting" else None
        views = []
        with suppress(Empty):
            views.append(self.inbox.get(timeout=None if patience is None else max(patience, 0.5)))
            while True:
                views.append(self.inbox.get_nowait())
        view = views[-1] if views else None
        # The stream and the answers to commands overtake each other, but a failover also takes a
        # game back.
        if view is None or any(each and each["seq"] > view["seq"] for each in (last, *views)):
            return self._read()
        return view

    def _act(self, view: Json) -> Json | None:
        """Does what the table waits for, and returns the new view. None if there is nothing."""
        if view["status"] == "waiting":
            return self._send("leave_game") if monotonic() >= self._leave_at else None
        own, turn, settings = _own_seat(view), view["deal"]["turn"], view["settings"]
        if turn and turn["seat"] == own["seat"]:
            if turn["kind"] == "lead":
                return self._lead(view)
            if settings["follow_seconds"] is not None:
                return self._follow(view)
        if own["autopilot"]:
            return self._send("set_autopilot", {"autopilot": False})
        if view["next_deal_deadline"] and settings["deal_pause_seconds"] and not own["ready"]:
            return self._send("set_ready")
        return None

    def _history(self, view: Json) -> list[Json]:
        events: list[Json] = []
        after = self._before_deal
        while after < view["seq"]:
            page = {"game_id": self._id, "after": after, "limit": min(1000, view["seq"] - after)}
            found = self._player.call("list_events", page)["events"]
            events, after = events + found, found[-1]["seq"] if found else view["seq"]
        starts = [each["seq"] for each in events if each["type"] == "deal_started"]
        if not starts and self._before_deal:  # a failover has taken the game back
            self._before_deal = 0
            return self._history(view)
        self._before_deal = max(starts, default=1) - 1
        return [it for it in events if it["seq"] > self._before_deal and it["type"] in _MOVES]

    def _lead(self, view: Json) -> Json:
        view = view | {"history": self._history(view)}
        try:
            answer = self._bot.lead(view)
            order = to_builtins(answer.comet_order)
            if order is not None and order != view["you"]["comet_order"]:
                self._send("set_comet_order", order)
            return self._move(view, "play_card", card=answer.card, as_rank=answer.as_rank)
        except BotFault as error:
            fault = str(error)
        except ApiError as refusal:
            if refusal.code not in _ILLEGAL:
                raise
            fault = illegal_lead(refusal.detail)
        # A table may have no clock, so a lead that is left unmade could hold its people for ever.
        card = view["you"]["playable"][0]
        where = f"deal {view['deal']['number']} of game {self._id}, so {card} is led for it"
        self._console.complain(fault_message(self._bot.source.name, where, fault, view))
        return self._move(view, "play_card", card=card)

    def _follow(self, view: Json) -> Json:
        """As the server would. The card is picked at random, so it tells nothing about the hand."""
        if view["you"]["can_pass"]:
            return self._move(view, "pass_turn")
        variant, rank = VARIANTS[view["settings"]["variant"]], view["deal"]["turn"]["needs_rank"]
        cards = variant.followers(tuple(view["you"]["hand"]), rank)
        return self._move(view, "play_card", card=secrets.choice(cards))

    def _move(self, view: Json, operation_id: str, **fields: object) -> Json:
        return self._send(operation_id, {**fields, "expected_seq": view["seq"]})

    def _send(self, operation_id: str, body: object = None) -> Json:
        view: Json = self._player.call(operation_id, {"game_id": self._id}, body)["game"]
        return view


def is_seated(view: Json) -> bool:
    return view["status"] in ("waiting", "playing") and view["you"] is not None


def _own_seat(view: Json) -> Json:
    own: Json = next(seat for seat in view["seats"] if seat["seat"] == view["you"]["seat"])
    return own


def _progress(view: Json) -> str:
    if view["you"] is None:
        return "left before the start."
    own = _own_seat(view)
    match view["status"]:
        case "waiting":
            return "seated, and waiting for the start."
        case "playing":
            others = (seat for seat in view["seats"] if seat is not own)
            names = (seat["name"] or seat["bot"] or "a deleted player" for seat in others)
            return f"playing against {', '.join(map(isolated, names))}."
        case "finished":
            result = "won" if own["seat"] in view["winners"] else "lost"
            return f"{result} with {count(own['chips'], 'chip')}."
    return f"{view['status']}."
