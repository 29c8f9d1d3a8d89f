"""The envelopes of answers. What is inside them comes from the domain's views."""

from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType

from domain.bots import BOTS
from domain.cards import Card, Hand, Rank
from domain.events import Event, Time
from domain.gamelog.reader import Unproved
from domain.house_rules import HouseRules
from domain.settings import Level
from domain.variants import Variant, VariantName
from domain.views import GameView, PlayerKind
from service.accounts.account import Account
from service.api.framework.house_rules import RULE_RANGES, RuleRange

LOG_MEDIA_TYPE = "application/x-ndjson"


class CommandResult(Struct, frozen=True):
    """The game after a command, and the events that the command caused."""

    game: GameView
    events: list[Event]


class Brief(Struct, frozen=True):
    """What stands for a `CommandResult` on the socket, if the client asks for less."""

    seq: int


class EventPage(Struct, frozen=True, omit_defaults=True):
    """Events in order. Ask again with `after` set to `seq`."""

    events: list[Event]
    seq: Annotated[int, Meta(description="That of the last event given, or `after`.")]
    more: Annotated[bool, Meta(description="There already are later events.")]
    reload: Annotated[
        bool, Meta(description="`after` is ahead of the game. Get the view again, and go on.")
    ] = False


class GameList(Struct, frozen=True, omit_defaults=True):
    """A page of games."""

    games: list[GameView]
    next: Annotated[str | None, Meta(description="The next page's `cursor`. Null on the last.")]
    unavailable: Annotated[
        list[str],
        Meta(description="The ids of any games that are left out because they cannot be read."),
    ] = []


class ImportedGame(Struct, frozen=True):
    """A game that came as a log, under its new id, and what `verify` says of that log."""

    game: GameView
    cut_short: Annotated[bool, Meta(description="The log ends inside a line, a move or a deal.")]
    not_proved: Annotated[
        list[Unproved],
        Meta(
            description="`shuffles` in a practice game, `last_shuffle` if the last deal is not "
            "settled, and `result` if the game is not finished."
        ),
    ]
    expires_at: Time | None


class VariantInfo(Struct, frozen=True):
    """One of the games. `stakes` is what the dealer adds to each pot of the star."""

    name: VariantName
    seats: Annotated[list[int], Meta(description="The numbers of seats that it is played with.")]
    ranks: Annotated[list[Rank], Meta(description="From low to high.")]
    pack: Hand
    comets: Hand
    comet_takes_rank: Annotated[bool, Meta(description="A led comet takes an `as_rank`.")]
    stakes: dict[Card, int]
    bot_levels: list[Level]
    comet_finish: Annotated[int, Meta(description="Multiplies payments for going out on a comet.")]
    house_rules: Annotated[HouseRules, Meta(description="The standard values.")]
    house_rule_ranges: Annotated[list[RuleRange], Meta(description="The rules that may change.")]

    @classmethod
    def of(cls, variant: Variant) -> "VariantInfo":
        return cls(
            name=variant.name,
            seats=list(variant.cards_dealt),
            ranks=list(variant.ranks),
            pack=variant.pack,
            comets=variant.comets,
            comet_takes_rank=not variant.comet_stops,
            stakes=dict(variant.stakes),
            bot_levels=list(BOTS),
            comet_finish=variant.comet_finish,
            house_rules=variant.house_rules,
            house_rule_ranges=[
                each for each in RULE_RANGES if getattr(variant.house_rules, each.name) is not None
            ],
        )


class VariantList(Struct, frozen=True):
    variants: list[VariantInfo]


class Player(Struct, frozen=True, omit_defaults=True):
    id: str
    name: str
    kind: PlayerKind
    banned: Annotated[bool, Meta(description="It is there only if true.")] = False
    has_recovery_code: Annotated[
        bool | UnsetType, Meta(description="Only `GET /v1/players/me` tells this.")
    ] = UNSET
    ban_reason: Annotated[str | UnsetType, Meta(description="The same, if there is one.")] = UNSET
    banned_until: Annotated[Time | UnsetType, Meta(description="The same, for a timed ban.")] = (
        UNSET
    )

    @classmethod
    def of(cls, account: Account) -> "Player":
        return cls(account.id, account.name or "", account.kind, account.banned)


class PlayerName(Struct, frozen=True):
    id: str
    name: str


class PlayerList(Struct, frozen=True):
    players: list[Player]


class NewPlayer(Struct, frozen=True):
    """The token is shown only this once."""

    player: Player
    token: str


class NewToken(Struct, frozen=True):
    """The token is shown only this once. Its `id` is for revoking it."""

    id: str
    token: str


class Token(Struct, frozen=True):
    """A token, without its secret."""

    id: str
    created_at: Time
    current: Annotated[bool, Meta(description="This request was made with it.")]
    label: str | None
    by_operator: Annotated[bool, Meta(description="The server's operator issued it.")]


class TokenList(Struct, frozen=True):
    tokens: list[Token]


class Health(Struct, frozen=True):
    status: str
