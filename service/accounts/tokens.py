"""Checking, making and revoking tokens."""

from collections.abc import Callable
from time import monotonic, sleep
from typing import NamedTuple

from domain.commands import Refusal
from domain.shuffle import digest
from service.accounts.account import Account, IssuedToken, TokenInfo
from service.accounts.store import AccountStore
from service.infra.keys import is_id
from service.infra.wallclock import now

_TRUSTED_SECONDS = 1
"""A process trusts a checked token for this long, unless it hears that an account has changed."""


class Bearer(NamedTuple):
    """A token that has been checked, and its player."""

    player_id: str
    token: str
    banned: bool


class Tokens:
    def __init__(self, store: AccountStore) -> None:
        self._store = store
        self._trusted: dict[str, Bearer] = {}
        self._trusted_until = 0.0

    def authenticate(self, token: str) -> Bearer:
        if monotonic() >= self._trusted_until:
            self._trusted, self._trusted_until = {}, monotonic() + _TRUSTED_SECONDS
        trusted = self._trusted  # a slow answer must not be added to a later cache
        if token not in trusted:
            player_id = token.partition(".")[0]
            if not is_id(player_id):
                raise _revoked()
            is_valid, is_banned = self._store.check_token(player_id, digest(token))
            if not is_valid:
                raise _revoked()
            trusted[token] = Bearer(player_id, token, is_banned)
        return trusted[token]

    def forget(self) -> None:
        self._trusted_until = 0

    def account(self, bearer: Bearer) -> Account:
        account = self._store.load(bearer.player_id)
        if account is None or digest(bearer.token) not in account.tokens:
            raise _revoked()
        return account

    def change_as(self, bearer: Bearer, action: Callable[[Account], None]) -> Account:
        """The token is checked again in the same write, so nothing slips past its revocation."""

        def checked(account: Account) -> None:
            if digest(bearer.token) not in account.tokens:
                raise _revoked()
            action(account)

        if account := self._store.change(bearer.player_id, checked):
            return account
        raise _revoked()

    def add(self, bearer: Bearer, label: str | None) -> IssuedToken:
        token = IssuedToken.new(bearer.player_id, now(), label)
        self.change_as(bearer, lambda account: account.add_token(token))
        return token

    def listed(self, bearer: Bearer) -> list[tuple[TokenInfo, bool]]:
        """The player's tokens, oldest first, each with whether it is the bearer's."""
        tokens = self.account(bearer).tokens.items()
        listed = [(info, key == digest(bearer.token)) for key, info in tokens]
        return sorted(listed, key=lambda each: (each[0].created_at, each[0].id))

    def revoke(self, bearer: Bearer, token_id: str) -> None:
        self.change_as(bearer, lambda account: account.revoke_token(token_id))
        wait_for_every_process()


def wait_for_every_process() -> None:
    """After this, even a process that missed the news of a change has checked its tokens again."""
    sleep(_TRUSTED_SECONDS)


def _revoked() -> Refusal:
    return Refusal("unauthenticated", "This token is wrong, or has been revoked.")
