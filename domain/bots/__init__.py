"""The bots. Each is a pure function of what its seat can see."""

from collections.abc import Mapping

from domain.bots import easy, normal, strong
from domain.bots.bot import Bot
from domain.settings import Level

BOTS: Mapping[Level, Bot] = {
    "easy": Bot(easy.lead, easy.opening_order),
    "normal": Bot(normal.lead, normal.opening_order),
    "strong": Bot(strong.lead, normal.opening_order, slow=True),
}
