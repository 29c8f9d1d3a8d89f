"""Registering devices. Each belongs to one token, and goes with it."""

from collections.abc import Container
from dataclasses import dataclass
from typing import NamedTuple

from domain.commands import Refusal, invalid
from domain.shuffle import digest
from service.accounts.account import Account, PushDevice, TokenInfo
from service.accounts.store import AccountStore
from service.accounts.tokens import Bearer, Tokens
from service.push.endpoints import Endpoints

_SETTINGS = {"apns": "APNS", "fcm": "FCM", "web": "SUPPORT_URL"}


class Registered(NamedTuple):
    player_id: str
    token_hash: str
    token: TokenInfo
    device: PushDevice


@dataclass
class Devices:
    _accounts: AccountStore
    _tokens: Tokens
    _endpoints: Endpoints
    _services: Container[str]

    def register(self, bearer: Bearer, device: PushDevice) -> None:
        if device.service not in self._services:
            setting = _SETTINGS[device.service]
            raise invalid(
                "service", f"This server cannot use it: its operator has set no {setting}."
            )
        if device.service == "web" and not self._endpoints.listing(device.address):
            fault = "endpoint: Must be at a browser's push service, or a host in PUSH_HOSTS."
            raise invalid("subscription", fault)
        key = digest(bearer.token)
        account = self._tokens.change_as(bearer, lambda it: it.devices.update({key: device}))
        self._accounts.claim_device(account, key)

    def get(self, bearer: Bearer) -> PushDevice:
        if device := self._accounts.devices(self._tokens.account(bearer)).get(digest(bearer.token)):
            return device
        raise Refusal("not_found", "This token has no device that gets push notifications.")

    def remove(self, bearer: Bearer) -> None:
        def remove(account: Account) -> None:
            account.devices.pop(digest(bearer.token), None)

        self.get(bearer)
        self._tokens.change_as(bearer, remove)

    def of(self, player_id: str) -> list[Registered]:
        """A banned or deleted player has none."""
        account = self._accounts.load(player_id)
        if account is None or account.banned:
            return []
        devices = self._accounts.devices(account).items()
        return [Registered(player_id, key, account.tokens[key], it) for key, it in devices]

    def drop(self, dead: Registered) -> None:
        """The token may have registered again since, and then keeps its device."""

        def drop(account: Account) -> None:
            if account.devices.get(dead.token_hash) == dead.device:
                del account.devices[dead.token_hash]

        self._accounts.change(dead.player_id, drop)
