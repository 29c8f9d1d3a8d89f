"""Plays a bot on a server: follows its account's stream, and finds it tables."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Lock, Thread
from time import sleep

from domain.names import isolated, printable
from pyrstotahti import ApiError, Player
from pyrstotahti.routes import Json
from service.cli.bots.account import stop_if_fatal
from service.cli.bots.console import Console
from service.cli.bots.program import ProgramPool
from service.cli.bots.seat import Seat, is_seated
from service.config import SetupError

MOST_QUICK_MATCHES = 20


class OnlineBot:
    def __init__(
        self, player: Player, bot: ProgramPool, console: Console, leave_after: float
    ) -> None:
        self._player = player
        self._bot = bot
        self._console = console
        self._leave_after = leave_after
        self._seats: dict[str, Seat] = {}
        self._seats_lock = Lock()
        self._invitations: SimpleQueue[list[Json]] = SimpleQueue()
        self._fatal: SimpleQueue[Exception] = SimpleQueue()

    def run(self, me: Json, quick_match: bool) -> None:
        """Plays until it is interrupted, or until the server no longer accepts the account."""
        self._start(lambda: self._follow_stream(me, quick_match))
        self._start(self._take_up_invitations)
        # A signal may be delivered to another thread, and is handled only when this one wakes.
        while True:
            with suppress(Empty):
                raise self._fatal.get(timeout=0.2)

    def _start(self, work: Callable[[], None], fatal: type[Exception] = Exception) -> None:
        def run() -> None:
            try:
                work()
            except fatal as error:
                self._fatal.put(error)

        Thread(target=run, daemon=True).start()

    def _follow_stream(self, me: Json, quick_match: bool) -> None:
        is_first = True
        for kind, data in self._updates():
            if kind == "game":
                self._deliver(data)
            elif kind == "invitations":
                self._invitations.put(data["invitations"])
            elif kind == "ready" and is_first:
                is_first = False
                name = isolated(me["name"])
                self._console.say(f"{name} is online as player {me['id']}. Ctrl-C stops it.")
                if quick_match:
                    self._start(self._queue_for_quick_matches)
            elif kind == "ready":
                with self._seats_lock:
                    for seat in self._seats.values():
                        seat.inbox.put(None)  # its game may have ended while the stream was down

    def _updates(self) -> Iterator[tuple[str, Json]]:
        """The player's stream. It says when the server is lost, and when it is back."""
        is_lost = False
        try:
            for kind, data in self._player.updates():
                if kind == "reconnecting" and not is_lost:
                    is_lost = True
                    self._console.say(f"Lost the server: {data['detail']}. Trying again.")
                elif kind == "ready" and is_lost:
                    is_lost = False
                    self._console.say("Connected again.")
                yield kind, data
        except ApiError as refusal:
            stop_if_fatal(refusal)
            raise SetupError(
                f"The server gives no player's stream ({printable(refusal.code)}), "
                "so it may be too old for bots."
            ) from None

    def _deliver(self, view: Json) -> None:
        with self._seats_lock:
            if seat := self._seats.get(view["id"]):
                seat.inbox.put(view)
            elif is_seated(view):
                self._sit(view)

    def _sit(self, view: Json) -> None:
        seat = Seat(view, self._player, self._bot, self._console, self._leave_after)

        def play() -> None:
            try:
                seat.play()
            finally:
                with self._seats_lock:
                    del self._seats[view["id"]]
                    if not seat.inbox.empty():  # the bot may have sat down again just as it left
                        self._sit(seat.view)

        self._seats[view["id"]] = seat
        self._start(play, fatal=SetupError)

    def _take_up_invitations(self) -> None:
        while True:
            invitations = self._invitations.get()
            if not self._invitations.empty():
                continue  # a newer list has come
            # Only the server can say whether the bot is seated: it may be leaving this very table.
            for each in reversed(invitations):
                game_id, sender = (
                    each["game"]["id"],
                    isolated(each["from"]["name"] or "a deleted player"),
                )
                self._join("join_game", {"game_id": game_id}, f"the invitation from {sender}")

    def _queue_for_quick_matches(self) -> None:
        """It is nearly always waiting at one table, so that any two bots that are online meet."""
        while True:
            with self._seats_lock:
                views = [seat.view for seat in self._seats.values()]
            statuses = [view["status"] for view in views if view["origin"] == "quick_match"]
            if "waiting" not in statuses and len(statuses) < MOST_QUICK_MATCHES:
                self._join("quick_match", {}, "a quick match")
            sleep(1)

    def _join(self, operation_id: str, params: Json, what: str) -> None:
        try:
            self._deliver(self._player.call(operation_id, params, {})["game"])
        except ApiError as refusal:
            stop_if_fatal(refusal)
            if refusal.code != "already_seated":
                self._console.say(f"Could not take up {what}. {refusal.detail}")
