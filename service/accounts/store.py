"""Accounts in Redis: a hash for each, and a pointer from each of its credentials and devices.

A pointer is in another cluster slot, so it is written after the account. A credential counts only
while the two agree, and a pointer that its account does not confirm is stale.
"""

from collections.abc import Callable, Sequence
from copy import deepcopy
from itertools import chain
from typing import TypeVar, cast

from msgspec import json

from domain.moments import SECOND
from domain.shuffle import digest
from domain.views import PlayerKind, Players
from service.accounts.account import (
    CODE_LASTS,
    Account,
    Closure,
    Credential,
    Identity,
    Pairing,
    PushDevice,
    Recovery,
    TokenInfo,
)
from service.games.keys import CHANGES_CHANNEL, player_message
from service.infra.connection import Connection, as_dict
from service.infra.keys import PREFIX, is_id, new_id, of_player
from service.infra.pacing import long_task
from service.infra.scripts import DELETE_IF_EQUAL, Script
from service.infra.wallclock import now

T = TypeVar("T")

_CHANGE = Script(__package__, "change_account")


class AccountStore:
    def __init__(self, redis: Connection) -> None:
        self._redis = redis

    def create(self, account: Account) -> None:
        self._redis.call(("HSET", of_player(account.id), *chain(*_fields(account).items())))

    def load(self, player_id: str, even_if_closed: bool = False) -> Account | None:
        account, _ = self._read(player_id)
        return account if _exists(account, even_if_closed) else None

    def erased(self, player_ids: Sequence[str]) -> list[str]:
        """The players who are deleted, and cannot be restored."""
        found = self._redis.each(("EXISTS", of_player(each)) for each in player_ids)
        return [each for each, exists in zip(player_ids, found, strict=True) if not exists]

    def check_token(self, player_id: str, token_hash: str) -> tuple[bool, bool]:
        """Whether the player has this token, and whether the player is banned."""
        found = self._redis.call(("HMGET", of_player(player_id), f"token:{token_hash}", "banned"))
        return bool(found[0]), bool(found[1])

    def players(self, player_ids: Sequence[str]) -> Players:
        """A deleted player has no name and no kind."""
        found = self._redis.each(("HMGET", of_player(each), "name", "kind") for each in player_ids)
        known = [(each, it[0], it[1]) for each, it in zip(player_ids, found, strict=True) if it[0]]
        return Players(
            {each: name.decode() for each, name, _ in known},
            {each: kind.decode() if kind else "person" for each, _, kind in known},
        )

    def public_names(self, player_ids: Sequence[str]) -> dict[str, str]:
        """The names of those who are neither deleted nor banned."""
        found = self._redis.each(
            ("HMGET", of_player(each), "name", "banned") for each in player_ids
        )
        rows = zip(player_ids, found, strict=True)
        return {each: name.decode() for each, (name, banned) in rows if name and not banned}

    def change(
        self, player_id: str, action: Callable[[Account], None], even_if_closed: bool = False
    ) -> Account | None:
        """Runs the action and stores its result atomically. Returns `None` for a deleted player.

        The action runs again if another write came first. Each caller makes one change at a time,
        so that a flood of them cannot starve another caller.
        """
        with long_task():
            while True:
                before, version = self._read(player_id)
                if not _exists(before, even_if_closed):
                    return None
                action(after := deepcopy(before))
                if after.name or after.closure:  # `delete` still needs them to find their pointers
                    after.devices = {
                        key: it for key, it in after.devices.items() if key in after.tokens
                    }
                if self._write(before, after, version):
                    break
        if after.name or after.closure:
            self._release(before, keep=after)
        return after

    def delete(self, player_id: str) -> None:
        """The name and the tokens go first. The rest tells which pointers are left to remove."""

        def erase(account: Account) -> None:
            account.name, account.closure, account.tokens = None, None, {}

        self.change(player_id, erase, even_if_closed=True)
        self._release(self._read(player_id)[0], keep=Account(player_id, None))
        self._redis.call(("DEL", of_player(player_id)))

    def holder(self, credential: Credential) -> Account | None:
        """The account that has the credential. It may be closed, if it can still be restored."""
        if pointer := self._redis.call(("GET", _key(credential))):
            account = self.load(pointer.decode().split()[0], even_if_closed=True)
            if account and account.closure and account.closure.until <= now():
                account = None
            if account and _pointers(account).get(_key(credential)) == pointer.decode():
                return account
            self._redis.call(DELETE_IF_EQUAL([_key(credential)], pointer))
        return None

    def claim(self, account: Account, credential: Credential) -> bool:
        """Points a credential to the account, which has it. Returns false if it is another's."""
        key = _key(credential)
        seconds = CODE_LASTS // SECOND if credential.kind == "pairing" else 0
        while True:
            held = self._redis.set_if_absent(key, _pointers(account)[key], seconds)
            if holder := self.holder(credential):
                return holder.id == account.id
            if held is None:  # the account has lost the credential meanwhile
                return True

    def claim_device(self, account: Account, token_hash: str) -> None:
        """Takes the token's device from whichever token had it. It counts for only one."""
        key, own = _device_key(account.devices[token_hash]), f"{account.id} {token_hash}"
        former = self._redis.call(("SET", key, own, "GET"))
        if former and former.decode() != own:
            player_id, former_hash = former.decode().split()

            def forget(holder: Account) -> None:
                if former_hash in holder.devices.keys() - self.devices(holder).keys():
                    del holder.devices[former_hash]

            self.change(player_id, forget)

    def devices(self, account: Account) -> dict[str, PushDevice]:
        """By their tokens' hashes. One that has moved to another token is left out."""
        held = [(key, it) for key, it in account.devices.items() if key in account.tokens]
        pointers = self._redis.each(("GET", _device_key(device)) for _, device in held)
        return {
            key: device
            for (key, device), pointer in zip(held, pointers, strict=True)
            if pointer == f"{account.id} {key}".encode()
        }

    def _read(self, player_id: str) -> tuple[Account, str]:
        reply = self._redis.call(("HGETALL", of_player(player_id))) if is_id(player_id) else []
        fields = as_dict(reply)

        def each(prefix: str, kind: type[T]) -> dict[str, T]:
            named = ((*name.partition(":")[::2], value) for name, value in fields.items())
            return {key: json.decode(it, type=kind) for head, key, it in named if head == prefix}

        account = Account(
            player_id,
            fields.get("name"),
            cast(PlayerKind, fields.get("kind", "person")),
            "banned" in fields,
            json.decode(fields.get("recovery", "null"), type=Recovery | None),
            each("token", TokenInfo),
            each("pairing", Pairing),
            each("identity", Identity),
            each("push", PushDevice),
            json.decode(fields.get("revoked_at", "null"), type=int | None),
            json.decode(fields.get("closure", "null"), type=Closure | None),
            fields.get("ban_reason"),
            json.decode(fields.get("banned_until", "null"), type=int | None),
            "name_locked" in fields,
        )
        return account, fields.get("version", "")

    def _write(self, before: Account, after: Account, version: str) -> bool:
        """Writes only the fields that differ, so those of a newer release are kept."""
        old, new = _fields(before), _fields(after)
        changes = {name: new.get(name) for name in old | new if old.get(name) != new.get(name)}
        is_cut_off = after.banned != before.banned or before.tokens.keys() - after.tokens.keys()
        message = player_message(after.id) if is_cut_off else ""
        arguments = version, new_id(), json.encode(changes), CHANGES_CHANNEL, message
        return bool(self._redis.call(_CHANGE([of_player(after.id)], *arguments)))

    def _release(self, account: Account, keep: Account) -> None:
        gone = _pointers(account).items() - _pointers(keep).items()
        self._redis.each(DELETE_IF_EQUAL([key], value) for key, value in gone)


def _exists(account: Account, even_if_closed: bool) -> bool:
    return bool(account.name or (even_if_closed and account.closure))


def _fields(account: Account) -> dict[str, str]:
    plain = {
        "name": account.name,
        "kind": account.kind != "person" and account.kind,
        "banned": account.banned and "yes",
        "ban_reason": account.ban_reason,
        "banned_until": account.banned_until,
        "name_locked": account.name_locked and "yes",
    }
    structured = {
        "recovery": account.recovery,
        "revoked_at": account.revoked_at,
        "closure": account.closure,
        **{f"token:{key}": each for key, each in account.tokens.items()},
        **{f"pairing:{key}": each for key, each in account.pairings.items()},
        **{f"identity:{key}": each for key, each in account.identities.items()},
        **{f"push:{key}": each for key, each in account.devices.items()},
    }
    encoded = {name: json.encode(value).decode() for name, value in structured.items() if value}
    return {name: str(value) for name, value in plain.items() if value} | encoded


def _key(credential: Credential) -> str:
    return f"{PREFIX}:{credential.kind}:{credential.hash}"


def _device_key(device: PushDevice) -> str:
    return f"{PREFIX}:device:{digest(f'{device.service} {device.address}')}"


def _pointers(account: Account) -> dict[str, str]:
    """The link's id tells a stale pointer from that of the same identity linked again."""
    links = {_key(each): link for each, link in account.credentials().items()}
    links |= {_device_key(each): token_hash for token_hash, each in account.devices.items()}
    return {key: f"{account.id} {link}" for key, link in links.items()}
