"""What the operator can change. Each change is in the audit list before it is made."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from secrets import compare_digest
from typing import Any

from msgspec.structs import replace

from domain.commands import Refusal, invalid
from domain.moments import stamp
from domain.shuffle import digest
from service.accounts.account import Account, IssuedToken
from service.accounts.players import Moderation, Players, no_such_player
from service.accounts.store import AccountStore
from service.games.commands import GameCommands
from service.games.stored import Caller, Outcome
from service.infra.keys import new_id
from service.infra.rate_limits import Limits
from service.infra.wallclock import now
from service.moderation.store import (
    Action,
    AuditEntry,
    AuditStore,
    Report,
    ReportStatus,
    ReportStore,
)


class OperatorKeys:
    def __init__(self, keys: Sequence[str], limits: Limits) -> None:
        self._hashes = [digest(key) for key in keys]
        self._limits = limits

    def authenticate(self, key: str | None, address: str) -> str:
        """Returns the key's id."""
        if not self._hashes:
            raise Refusal("not_found", "This server has no operator keys.")
        with self._limits.guessing("wrong_operator_keys", address, "unauthenticated"):
            given = digest(key or "")
            if not any(compare_digest(given, each) for each in self._hashes):
                raise Refusal("unauthenticated", "Send an operator key as the bearer token.")
        return given[:8]


@dataclass
class Operator:
    """The `player_id` of each `caller` here is the id of an operator key."""

    audit: AuditStore
    reports: ReportStore
    _accounts: AccountStore
    _players: Players
    _games: GameCommands

    def update_player(self, caller: Caller, player_id: str, changes: Moderation) -> Account:
        """The audit list holds no name or other text, because those must be erasable."""
        # A ban must reach a player who has deleted the account only to restore it later.
        is_only_ban = bool(changes.banned) and changes.name is None
        account = self._players.get(player_id, even_if_closed=is_only_ban)
        if changes == Moderation():
            return account
        if changes.name:
            self._players.names.check(changes.name)
        if changes.ban_reason and not (
            account.banned if changes.banned is None else changes.banned
        ):
            raise invalid("ban_reason", "Only a ban has a reason. Send `banned` too.")
        self._record(
            caller,
            "update_player",
            player_id=player_id,
            renamed=bool(changes.name),
            banned=changes.banned,
            reset_recovery=changes.reset_recovery,
            banned_until=stamp(changes.banned_until) if changes.banned_until else None,
            name_locked=changes.name_locked,
            ban_reason_set=changes.ban_reason is not None,
        )
        return self._players.moderate(player_id, changes)

    def find_players(
        self, name: str, limit: int, cursor: str | None
    ) -> tuple[list[Account], str | None]:
        ids, following = self._players.index.page(name, limit, cursor)
        return [each for each in map(self._accounts.load, ids) if each], following

    def issue_token(self, caller: Caller, player_id: str, label: str | None) -> IssuedToken:
        token = IssuedToken.new(self._players.get(player_id).id, now(), label, by_operator=True)
        self._record(caller, "issue_token", player_id=player_id)
        if not self._accounts.change(player_id, lambda account: account.add_token(token)):
            raise no_such_player()
        return token

    def delete_player(self, caller: Caller, player_id: str) -> None:
        account = self._players.get(player_id, even_if_closed=True)
        self._record(caller, "delete_player", player_id=account.id)
        self._players.delete(player_id)

    def end_game(self, caller: Caller, game_id: str) -> Outcome:
        record = self.recorder(caller, "end_game", game_id=game_id)
        return self._games.execute(
            caller, game_id, lambda session: session.cancel("operator_ended"), lambda _: record()
        )

    def report(self, report_id: str) -> Report:
        if report := self.reports.get(report_id):
            return report
        raise Refusal("not_found", "There is no report with this id.")

    def update_report(
        self,
        caller: Caller,
        report_id: str,
        status: ReportStatus | None = None,
        note: str | None = None,
    ) -> Report:
        """An empty note removes the note."""

        def update(report: Report) -> Report:
            kept = report.note if note is None else note or None
            return replace(report, status=status or report.status, note=kept)

        report = self.report(report_id)
        if status is None and note is None:
            return report
        changes = {"status": status, "note_set": note is not None}
        self._record(caller, "update_report", report_id=report_id, **changes)
        return self.reports.change(report_id, update) or report

    def recorder(self, caller: Caller, action: Action, **facts: Any) -> Callable[[], None]:
        """For a change that may take several attempts. Only the first call records it."""
        return cache(lambda: self._record(caller, action, **facts))

    def _record(self, caller: Caller, action: Action, **facts: Any) -> None:
        self.audit.add(AuditEntry(new_id(), stamp(now()), caller.player_id, action, **facts))
