"""The `strong` bot searches for the best lead, and then for the best standing order with it."""

from domain.bots.bot import Lead
from domain.orders import CometOrder
from domain.variants import FRENCH, PYRSTOTAHTI
from domain.views import Observation

LEAD_PLAYOUTS, ORDER_PLAYOUTS = 5000, 2500
"""The budgets of the two searches. They are not times, so that a game is reproducible."""

_ORDERS = [
    *(CometOrder(opponent_down_to=rival, hand_down_to=own) for rival in (1, 3) for own in (2, 4)),
    CometOrder(when_stuck=True, opponent_down_to=1),
    CometOrder(hand_down_to=52),
    CometOrder(opponent_down_to=2, hand_down_to=3),
]


def lead(observation: Observation) -> Lead:
    from domain.bots.search import Search

    search = Search(observation)
    best = search.best(search.leads(), LEAD_PLAYOUTS)
    # The second search runs whenever a comet is unplayed, even if this bot does not hold it.
    # Otherwise the bot's thinking time would reveal whether it does.
    variant = observation.variant
    if not (variant.comet_interrupts and set(variant.comets) - {*observation.played, best.card}):
        return best
    orders = [best.order, *_ORDERS]
    if observation.pots:
        orders.append(CometOrder(tuple(observation.pots), opponent_down_to=2, hand_down_to=2))
    return search.best([best._replace(order=order) for order in orders], ORDER_PLAYOUTS)


def warm_up() -> None:
    """Loads or compiles all the machine code that searches and reviews use, by searching."""
    for variant in (PYRSTOTAHTI, FRENCH):
        counts = tuple(variant.hand_sizes(4, eldest=0))
        hand = variant.pack[: counts[0]]
        lead(Observation(variant, 0, hand, counts, (), variant.stakes, ("",) * 4))
