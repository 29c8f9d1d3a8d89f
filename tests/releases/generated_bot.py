"""Plays one game against three bots, on a client that openapi-python-client generated."""

import os

from pyrstotahti_client import AuthenticatedClient, Client
from pyrstotahti_client.api.events import list_events
from pyrstotahti_client.api.games import create_game, get_game
from pyrstotahti_client.api.players import create_player
from pyrstotahti_client.api.plays import play_card
from pyrstotahti_client.models import (
    BotLevel,
    CometOrderRequest,
    CreateGameRequest,
    GameView,
    PlayerRequest,
    PlayRequest,
    Problem,
)

API = os.environ.get("API", "http://127.0.0.1:8000")


def ok(answer):
    if isinstance(answer, Problem):
        raise SystemExit(f"{answer.code}: {answer.detail}")
    return answer


def choose(game: GameView) -> str:
    """Your strategy goes here. This one leads from its longest suit."""
    suits = [card[1] for card in game.you.hand]
    return max(game.you.playable, key=lambda card: suits.count(card[1]))


def main() -> None:
    me = ok(create_player.sync(client=Client(API), body=PlayerRequest(name="Example bot")))
    client = AuthenticatedClient(API, token=me.token)
    table = CreateGameRequest(
        bots=[BotLevel.NORMAL] * 3,
        pace_ms=0,
        comet_order=CometOrderRequest(opponent_down_to=2),  # the server plays our comet
    )
    game = ok(create_game.sync(client=client, body=table)).game

    while game.status == "playing":
        turn = game.deal.turn
        if turn and turn.kind == "lead" and turn.seat == game.you.seat:
            move = PlayRequest(card=choose(game), expected_seq=game.seq)
            answer = play_card.sync(game.id, client=client, body=move)
            if isinstance(answer, Problem) and answer.status == 409:
                game = answer.game  # the table had moved on, and this is how it stands now
            else:
                game = ok(answer).game
                print("Led", move.card)
        else:
            ok(list_events.sync(game.id, client=client, after=game.seq, wait=30))
            game = ok(get_game.sync(game.id, client=client))

    print(f"Game {game.id} is {game.status}. Chips:", [seat.chips for seat in game.seats])


if __name__ == "__main__":
    main()
