"""The bot's account on a server, and what the command says when it cannot be used."""

from domain.names import printable
from pyrstotahti import ApiError, Client
from pyrstotahti.routes import Json
from service.cli.bots.source import TOKEN_VARIABLE
from service.config import SetupError

_FATAL = {
    "unauthenticated": f"The server does not know the token in {TOKEN_VARIABLE}.",
    "banned": f"The account of the token in {TOKEN_VARIABLE} is banned.",
}


def read_account(server: str, token: str) -> Json:
    """The first request. It is tried once, because a wrong URL is likelier than an outage."""
    if not token:
        raise SetupError(f"Set {TOKEN_VARIABLE} to the token of the bot's account.")
    try:
        client = Client(server, transport="http", retry_seconds=0)
    except ValueError:
        raise SetupError(
            f"--server must be a URL such as http://127.0.0.1:8000, not {server!r}."
        ) from None
    absent = f"No Pyrstötähti server answers at {client.url}"
    try:
        with client:
            me: Json = client.player(token).call("get_me") or {}
    except ValueError:
        raise SetupError(
            f"{TOKEN_VARIABLE} is not a token: it has a space or an odd letter."
        ) from None
    except ApiError as error:
        stop_if_fatal(error)
        cause = printable(str(error.__cause__ or error.detail)).rstrip(".")
        raise SetupError(f"{absent}: {cause}.") from None
    if not {"id", "name"} <= me.keys():
        raise SetupError(f"{absent}: the answer is not a player.")
    if me.get("banned"):
        raise SetupError(_FATAL["banned"])
    return me


def stop_if_fatal(error: ApiError) -> None:
    """Raises `SetupError` if the account can play no more."""
    if error.code in _FATAL:
        raise SetupError(_FATAL[error.code]) from None
