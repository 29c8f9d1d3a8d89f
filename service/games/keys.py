"""The Redis keys of a game. `docs/operations.md` says what each holds."""

from service.infra.keys import PREFIX, in_partition, partition_of

CHANGES_CHANNEL = f"{PREFIX}:changes"
WRITTEN_OFF = f"{PREFIX}:written_off"
PLAYER_MESSAGE = "player "


def game(game_id: str) -> str:
    return in_partition(partition_of(game_id), f"game:{game_id}")


def events(game_id: str) -> str:
    return f"{game(game_id)}:events"


def compacted(game_id: str) -> str:
    """Despite the stored name, it has nothing to do with the archive's files."""
    return f"{game(game_id)}:archive"


def receipt(game_id: str, key_hash: str) -> str:
    return f"{game(game_id)}:receipt:{key_hash}"


def game_list(partition: str, name: str) -> str:
    return in_partition(partition, f"list:{name}")


def player_message(player_id: str) -> str:
    """Says on the changes channel that something of a player's has changed."""
    return f"{PLAYER_MESSAGE}{player_id}"


def reviews(game_id: str) -> str:
    return f"{game(game_id)}:reviews"


def archived(game_id: str) -> str:
    return in_partition(partition_of(game_id), "archived")
