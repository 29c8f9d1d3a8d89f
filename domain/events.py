"""The events of a game. The same types are stored, written to logs and sent to clients."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct, json

from domain.cards import Card, Hand, Rank
from domain.moments import Stamp
from domain.settings import Level, Settings
from domain.variants import Stop

CALL = "pyrstötähti"

How = Literal["lead", "follow", "interrupt"]
By = Literal["player", "bot", "auto", "timeout", "order"]
Time = Annotated[Stamp, Meta(extra_json_schema={"format": "date-time"})]
Chips = Annotated[tuple[int, ...], Meta(description="By seat.")]


class _Event(Struct, frozen=True, omit_defaults=True, tag_field="type"):
    seq: Annotated[int, Meta(description="1, 2, 3… with no gap, and the same for every viewer.")]
    at: Time


class GameCreated(_Event, frozen=True, tag="game_created"):
    """The first event. `commitment` binds the server to the shuffle of every deal."""

    host: str
    settings: Settings
    commitment: str
    rules: Annotated[int, Meta(description="The edition of the rules that judges this game.")]


class SeatTaken(_Event, frozen=True, tag="seat_taken"):
    """A player or a bot sat down."""

    seat: int
    player_id: str | None
    bot: Level | None
    entropy: str | None


class SeatLeft(_Event, frozen=True, tag="seat_left"):
    """A seat was left or freed before the first deal."""

    seat: int


class DealtHand(Struct, frozen=True, omit_defaults=True):
    """A seat's share of a deal. Outside a log, `cards` is there only on the viewer's own."""

    seat: int
    card_count: int
    cards: Hand = ()


class DealStarted(_Event, frozen=True, tag="deal_started"):
    """The cards were dealt. `chips` and `pots` are as they stand after the stake."""

    deal: int
    dealer: int
    chips: Chips
    pots: dict[Card, int]
    hands: tuple[DealtHand, ...]


class CardPlayed(_Event, frozen=True, tag="card_played"):
    """A card was played. A comet has a `call`, and in `french` the rank that it counts as."""

    seat: int
    card: Card
    how: How
    by: By
    call: str | None = None
    as_rank: Rank | None = None


class PotWon(_Event, frozen=True, tag="pot_won"):
    """The card just played took its pot."""

    seat: int
    card: Card
    amount: int


class BonusPaid(_Event, frozen=True, tag="bonus_paid"):
    """Each opponent paid for the card just played."""

    seat: int
    card: Card
    from_each: int


class Passed(_Event, frozen=True, tag="passed"):
    """The seat on turn did not have the rank."""

    seat: int
    by: By


class RunStopped(_Event, frozen=True, tag="run_stopped"):
    """The run is over, and `leader` leads next."""

    reason: Stop
    leader: int


class DealEnded(_Event, frozen=True, tag="deal_ended"):
    """A seat is out of cards. This takes the place of a `run_stopped`."""

    winner: int


class Payment(Struct, frozen=True):
    """What a seat paid the winner, and the cards that it was left with."""

    seat: int
    cards: Hand
    amount: int


class DealSettled(_Event, frozen=True, tag="deal_settled"):
    """The others paid the winner, and the deal's seed is revealed."""

    deal: int
    winner: int
    payments: tuple[Payment, ...]
    chips: Chips
    seed: str


class GameFinished(_Event, frozen=True, tag="game_finished"):
    """The last event of a game played to its end. A tie is shared."""

    chips: Chips
    winners: tuple[int, ...]


class SeatControlChanged(_Event, frozen=True, tag="seat_control_changed"):
    """A bot took over a player's seat, or gave it back."""

    seat: int
    autopilot: bool


class GameCancelled(_Event, frozen=True, tag="game_cancelled"):
    """The last event of a game that will not be finished."""

    reason: Annotated[
        str,
        Meta(
            description="`host_cancelled`, `host_left`, `ended`, `operator_ended` or `abandoned`."
        ),
    ]


Event = (
    GameCreated
    | SeatTaken
    | SeatLeft
    | DealStarted
    | CardPlayed
    | PotWon
    | BonusPaid
    | Passed
    | RunStopped
    | DealEnded
    | DealSettled
    | GameFinished
    | SeatControlChanged
    | GameCancelled
)

_decoder = json.Decoder(list[Event])


def encode_events(events: Sequence[Event]) -> bytes:
    return json.encode(events)


def decode_events(data: bytes) -> list[Event]:
    return _decoder.decode(data)
