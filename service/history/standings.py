"""Reading the projections: profiles and leaderboards."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import asdict

from domain.ratings import Rating, rounded
from domain.variants import VARIANTS, VariantName
from domain.views import PlayerKind
from service.accounts.players import no_such_player
from service.accounts.store import AccountStore
from service.history.projection_store import Projection, Projections, VariantRecord
from service.infra.ranking import PageWanted


class VariantStats(Struct, frozen=True):
    """Over finished games of the standard rules and length, but not practice or imported ones."""

    variant: VariantName
    games: int
    wins: int
    deals_won: int
    net_chips: int
    rating: Annotated[int | None, Meta(description="Null until the first rated game.")]
    provisional: Annotated[bool, Meta(description="It rests on fewer than ten rated games.")]

    @classmethod
    def of(cls, variant: VariantName, record: VariantRecord) -> "VariantStats":
        rating = record.rating or Rating()
        points = rounded(rating.points) if rating.games else None
        return cls(
            variant, **asdict(record.tally), rating=points, provisional=rating.is_provisional
        )


class Profile(Struct, frozen=True):
    """`stats` has the variants that the player has finished a game of."""

    id: str
    name: str
    kind: PlayerKind
    stats: list[VariantStats]


class LeaderboardEntry(Struct, frozen=True):
    rank: Annotated[int, Meta(description="Equal ratings share it, and the next skips: 1, 1, 3.")]
    player_id: str
    name: str
    rating: int
    games: Annotated[int, Meta(description="The rated games that have counted.")]


class Leaderboard(Struct, frozen=True):
    entries: list[LeaderboardEntry]
    next: Annotated[str | None, Meta(description="The next page's `cursor`. Null on the last.")]


class Standings:
    def __init__(self, projections: Projections, accounts: AccountStore) -> None:
        self._projections = projections
        self._accounts = accounts

    def profile(self, player_id: str) -> Profile:
        account = self._accounts.load(player_id)
        if account is None or account.banned:
            raise no_such_player()
        record = self._projections.read(lambda it: it.records([player_id]))[player_id]
        played = (each.name for each in VARIANTS.values() if each.name in record)
        stats = [VariantStats.of(each, record[each]) for each in played]
        return Profile(account.id, account.name or "", account.kind, stats)

    def leaderboard(self, variant: str, kind: str, wanted: PageWanted) -> Leaderboard:
        return self._projections.read(lambda it: self._page(it, variant, kind, wanted))

    def _page(
        self, projection: Projection, variant: str, kind: str, wanted: PageWanted
    ) -> Leaderboard:
        """It also removes players whose ban or deletion raced with the result of a game."""
        while True:
            rows, following = projection.ranking(variant, kind).page(wanted)
            ids = [each.player_id for each in rows]
            names = self._accounts.public_names(ids)
            if len(names) == len(ids):
                break
            for hidden in set(ids) - names.keys():
                projection.hide(hidden)
        records = projection.records(ids)
        entries = [
            LeaderboardEntry(rank, each, names[each], rounded(points), rating.games)
            for each, points, rank in rows
            if (rating := records[each].get(variant, VariantRecord()).rating)
        ]
        return Leaderboard(entries, following)
