"""Which web subscriptions the server will call. A player chooses the URL, so only known hosts."""

import re
from collections.abc import Sequence

from service.config import SAFE_URL

_BROWSERS_HOSTS = (
    "fcm.googleapis.com",
    "android.googleapis.com",
    "jmt17.google.com",
    "updates.push.services.mozilla.com",
    "*.notify.windows.com",
    "*.push.apple.com",
)
# It leaves no room for a user name, a backslash or anything else on which parsers disagree.
_ENDPOINT = re.compile(
    r"(?P<origin>(?P<scheme>https?)://(?P<host>[a-z0-9-]+(?:\.[a-z0-9-]+)*|\[[0-9a-f:]+\])"
    r"(?::(?P<port>[1-9][0-9]{0,4}))?)(?P<rest>/[\w.~:/?@!$&'()*+,;=%-]*)",
    re.ASCII | re.IGNORECASE,
)
_DEFAULT_PORTS = {"https": ":443", "http": ":80"}


class Endpoints:
    def __init__(self, more_hosts: Sequence[str]) -> None:
        self._hosts = [*_BROWSERS_HOSTS, *more_hosts]

    def listing(self, endpoint: str) -> str | None:
        """The entry in the list of hosts that allows this URL, if one does."""
        if not (parts := _ENDPOINT.fullmatch(endpoint)):
            return None
        origin, default = origin_of(endpoint), _DEFAULT_PORTS[parts["scheme"].lower()]
        place = origin.partition("://")[2]
        for entry in self._hosts if SAFE_URL.fullmatch(origin) else ():
            host = entry.removesuffix(default)
            if place == host or (host.startswith("*.") and place.endswith(host[1:])):
                return entry
        return None


def origin_of(endpoint: str) -> str:
    """For a URL that has a listing. It is written as browsers write it."""
    parts = _ENDPOINT.fullmatch(endpoint)
    assert parts
    return parts["origin"].lower().removesuffix(_DEFAULT_PORTS[parts["scheme"].lower()])
