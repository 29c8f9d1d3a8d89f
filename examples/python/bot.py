"""Plays one game against three of the server's bots, knowing none of the rules."""

import os

from pyrstotahti import Client


def choose(view: dict) -> str:
    """Your strategy goes here. This one leads from its longest suit."""
    suits = [card[1] for card in view["you"]["hand"]]
    return max(view["you"]["playable"], key=lambda card: suits.count(card[1]))


with Client(os.environ.get("API", "http://127.0.0.1:8000")) as client:
    table = client.sign_up("Example bot").open(bots=["normal"] * 3, pace_ms=0)
    table.order(opponent_down_to=2)  # the server plays our comet
    for view in table.views():
        if table.my_lead and table.play(card := choose(view)):
            print("Led", card)
    print(f"Game {table.id} is {view['status']}. Chips:", [seat["chips"] for seat in view["seats"]])
