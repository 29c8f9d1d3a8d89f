"""Every resource of the API, in the order in which the spec lists them."""

from service.api.routes.daily import daily
from service.api.routes.events import events
from service.api.routes.friends import friends
from service.api.routes.games import games
from service.api.routes.health import health
from service.api.routes.history import history
from service.api.routes.invitations import invitations
from service.api.routes.lobby import finding
from service.api.routes.logs import logs
from service.api.routes.operator import operator
from service.api.routes.players import players
from service.api.routes.plays import plays
from service.api.routes.push import push
from service.api.routes.reviews import reviews
from service.api.routes.safety import safety
from service.api.routes.seats import seats
from service.api.routes.server import server
from service.api.routes.sessions import sessions
from service.api.routes.socket import socket
from service.api.routes.tournaments import tournaments

RESOURCES = (
    players,
    sessions,
    push,
    games,
    finding,
    invitations,
    friends,
    seats,
    plays,
    events,
    socket,
    logs,
    reviews,
    history,
    tournaments,
    daily,
    safety,
    operator,
    server,
    health,
)
OPERATIONS = {each.name: each for resource in RESOURCES for each in resource.operations}
