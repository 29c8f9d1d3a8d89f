"""The commands that a game accepts, and the error that it raises to refuse one."""

from msgspec import Struct

from domain.cards import Card, Hand, Rank
from domain.events import By
from domain.settings import Level


class Refusal(Exception):
    """A request was refused and changed nothing. `code` is for programs, `detail` for people."""

    def __init__(self, code: str, detail: str, **facts: object) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
        self.facts = facts


def invalid(field: str, fault: str) -> Refusal:
    return Refusal("invalid_request", f"`{field}`: {fault}", errors={field: [fault]})


class TakeSeat(Struct, frozen=True):
    seat: int
    player_id: str | None
    bot: Level | None = None
    entropy: str | None = None


class LeaveSeat(Struct, frozen=True):
    seat: int


class SetControl(Struct, frozen=True):
    seat: int
    autopilot: bool


class Cancel(Struct, frozen=True):
    reason: str


class StartDeal(Struct, frozen=True):
    hands: tuple[Hand, ...]


class Play(Struct, frozen=True):
    seat: int
    card: Card
    by: By = "player"
    as_rank: Rank | None = None


class Pass(Struct, frozen=True):
    seat: int
    by: By = "player"


class Settle(Struct, frozen=True):
    seed: str


Command = TakeSeat | LeaveSeat | SetControl | Cancel | StartDeal | Play | Pass | Settle
