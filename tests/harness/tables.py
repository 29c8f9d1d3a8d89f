"""Tables to start tests from."""

from domain.variants import PYRSTOTAHTI
from tests.harness.client import ok


def suit(letter):
    return [card for card in PYRSTOTAHTI.pack if card[1] == letter]


def by_suit():
    """Clubs for seat 0, diamonds and so the comet for seat 1, then hearts and spades."""
    return [suit(letter) for letter in "CDHS"]


def swap(hands, *pairs):
    trade = {a: b for pair in pairs for a, b in (pair, pair[::-1])}
    return [[trade.get(card, card) for card in hand] for hand in hands]


def seat_players(stack, hands=None, players=None, **settings):
    """A started game with a person in every seat: its view for seat 0, and the players."""
    seats = len(hands) if hands else settings.pop("seats", 4)
    players = players or [stack.player(f"Seat {seat}") for seat in range(seats)]
    if hands:
        settings["practice"] = {"hands": [hands]} | settings.get("practice", {})
    game = players[0].create(seats=seats, **settings)
    for player in players[1:]:
        ok(player.join(game))
    return players[0].view(game), players


def bots_only(host, seats=4, level="easy", **settings):
    return host.create(seats=seats, sit=False, bots=[level] * seats, **settings)


def play_to_the_end(game, players):
    """Each seat leads its first playable card. The table must have no pauses."""
    view = players[0].view(game)
    while view["status"] == "playing":
        turn = view["deal"]["turn"]
        if turn and turn["seat"] < len(players):
            leader = players[turn["seat"]]
            view = ok(leader.play(game, leader.view(game)["you"]["playable"][0]))["game"]
        else:
            ok(players[0].get(f"/v1/games/{game['id']}/events?after={view['seq']}&wait=20"))
            view = players[0].view(game)
    return view
