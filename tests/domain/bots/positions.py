"""Positions to try the bots on."""

from tests.domain.random_games import random_steps


def leads_awaited(variant, seats, seed, **settings):
    """The positions in random games at which a seat is to lead."""
    for session in random_steps(variant, seats, seed, **settings):
        if (deal := session.game.deal_in_play) and deal.needs is None:
            yield session
