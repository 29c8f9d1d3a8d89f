"""Leads the card that does best in simulation: `pyrstotahti arena simulating.py:lead normal`."""

from pyrstotahti import simulate


def lead(view):
    chips = simulate(view)
    order = {"opponent_down_to": 2, "hand_down_to": 2}
    return {"card": max(chips, key=chips.get), "comet_order": order}
