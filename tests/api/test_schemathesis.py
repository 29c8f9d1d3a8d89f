"""Generated requests, right and wrong, are all answered as `openapi.yaml` promises."""

import json
import random
import re
from collections import Counter

import hypothesis
import pytest
import requests
import schemathesis
from hypothesis.configuration import set_hypothesis_home_dir
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from domain.variants import VARIANTS
from tests.harness import contract
from tests.harness.client import ok
from tests.harness.stack import ROOT
from tests.harness.tables import play_to_the_end, seat_players

SEED = 1
EXAMPLES = 10
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]
STATUS_NEEDED = {
    "cancel_game": "waiting",
    "join_game": "waiting",
    "add_bot": "waiting",
    "create_fork": "finished",
    "start_game": "waiting",
    "free_seat": "waiting",
    "invite_player": "waiting",
    "withdraw_invitation": "waiting",
    "rematch": "finished",
    "request_review": "finished",
    "get_review": "finished",
    "stream_events": "finished",
}


class World:
    """Real games of every variant and status, whose ids go into generated requests."""

    def __init__(self, stack):
        self.stack, self.random = stack, random.Random(SEED)
        self.me, *self.others = (stack.player(f"Seat {seat}") for seat in range(4))
        self.finished = [self.table(variant, "finished") for variant in VARIANTS]

    def table(self, variant, status):
        seats = min(VARIANTS[variant].cards_dealt)
        settings = {"variant": variant, "seats": seats, "practice": {"seed": str(SEED)}}
        if status == "waiting":
            return self.me.create(**settings)
        players = [self.me, *self.others][:seats]
        game, _ = seat_players(self.stack, players=players, **settings)
        if status == "finished":
            play_to_the_end(game, players)
        return game

    def renew(self):
        """An operation may cancel, fill or leave a game, so the next gets new ones."""
        self.games = {"finished": self.finished} | {
            status: [self.table(variant, status) for variant in VARIANTS]
            for status in ("waiting", "playing")
        }

    def inject(self, case, name, valid):
        """Makes most cases about real things. The player who is to send it, if any."""
        player, path = self.me, case.path_parameters
        if name == "delete_me":
            player = self.stack.player()
        if name.startswith("operator_"):
            player = self.stack.operator()
        if name in ("create_recovery_code", "create_report"):
            player = self.stack.player()
        if name in ("list_events", "list_my_games", "operator_get_feed") and _is_long(
            case.query.get("wait")
        ):
            case.query["wait"] = 0.01
        if self.random.random() < 0.1:
            return player
        status = STATUS_NEEDED.get(name, "playing")
        if name != "stream_events" and self.random.random() < 0.4:  # only a finished one ends
            status = self.random.choice(list(self.games))
        game = self.random.choice(self.games[status])
        if "game_id" in path:
            path["game_id"] = game["id"]
        if "number" in path and valid:
            path["number"] = self.random.randint(1, 2)
        if "code" in path:
            path["code"] = game["invite_code"]
        if "player_id" in path:
            path["player_id"] = self.stack.player().id
        if "report_id" in path:
            report = {"player_id": self.others[0].id, "reason": "name"}
            path["report_id"] = ok(self.me.post("/v1/reports", json=report))["id"]
        if "tournament_id" in path:
            plan = {"name": "Cup", "stages": 1, "visibility": "public"}
            path["tournament_id"] = made = ok(self.me.post("/v1/tournaments", json=plan))["id"]
            ok(self.me.post(f"/v1/tournaments/{made}/players"))
        if "token_id" in path:
            path["token_id"] = ok(player.post("/v1/players/me/tokens"))["id"]
        if valid and self.random.random() < 0.7:
            player = self._make_legal(case, name, game) or player
        return player if self.random.random() < 0.8 else None

    def _make_legal(self, case, name, game):
        """What no schema can tell: a code, a log, a `seq`, and who may play which card."""
        if name == "import_log":
            case.body = self.me.log(game)
        elif name == "get_game" and "at" in case.query:
            case.query["at"] = self.random.randint(1, game["seq"])
        elif name == "stream_events":
            case.query["after"] = self.random.randint(0, game["seq"])
            case.headers.pop("Last-Event-ID", None)
        elif name == "join_game":
            body = case.body if isinstance(case.body, dict) else {}
            case.body = body | {"invite_code": game["invite_code"]}
            case.media_type = "application/json"
            return self.random.choice(self.others)
        elif name == "create_report":
            case.body |= {"player_id": self.me.id, "game_id": game["id"]}
        elif name == "withdraw_invitation":
            self.me.post(
                f"/v1/games/{game['id']}/invitations",
                json={"player_id": case.path_parameters["player_id"]},
            )
        elif name == "operator_update_player":
            case.body = {"name_locked": True}
        elif name == "create_tournament":
            case.body = {"name": "Cup", "stages": case.body["stages"]}
        elif name == "leave_tournament":
            case.path_parameters["player_id"] = "me"
        elif name == "set_my_data":
            case.query.pop("if_match", None)
            case.headers.pop("If-Match", None)
        elif name == "invite_player":
            case.body = {"player_id": self.others[-1].id}
        elif name == "create_fork":
            case.body |= {"at": self.random.randint(1, 40), "seat": 0}
        elif name in ("request_review", "get_review"):
            case.query.pop("seat", None)
        elif name == "free_seat":
            case.path_parameters["seat"] = 0
        elif name == "decline_invitation":
            host = self.stack.player()
            case.path_parameters["game_id"] = game_id = host.create()["id"]
            ok(host.post(f"/v1/games/{game_id}/invitations", json={"player_id": self.me.id}))
        elif name in ("end_game", "pause_game", "resume_game"):
            case.path_parameters["game_id"] = self.me.create(bots=["easy"] * 3)["id"]
        elif name == "create_session":
            case.body = {"pairing_code": ok(self.me.post("/v1/players/me/pairing-codes"))["code"]}
            case.media_type = "application/json"
        elif name in ("rename_me", "create_token", "create_recovery_code"):
            case.body = {"name": "Aino"} if name == "rename_me" else {}
            case.media_type = "application/json"
        elif name == "play_card":
            for player in (self.me, *self.others):
                if (you := player.view(game)["you"]) and you["playable"]:
                    case.body = {"card": self.random.choice(you["playable"])}
                    return player
        return None


def _is_long(wait):
    try:
        return 0.01 < float(wait[0] if isinstance(wait, list) and wait else wait) <= 30
    except (TypeError, ValueError, OverflowError):
        return False


@pytest.fixture
def elsewhere(tmp_path, monkeypatch):
    """Both libraries keep caches in the working folder."""
    monkeypatch.chdir(tmp_path)
    set_hypothesis_home_dir(tmp_path)
    yield
    set_hypothesis_home_dir(None)


def check(case, answer):
    case.validate_response(answer, checks=CHECKS)
    if not answer.headers.get("content-type", [""])[0].startswith("text/event-stream"):
        return
    messages = re.findall(rb"^(event: view\n)?data: (.*)", answer.content, re.M)
    assert messages
    if b"event: reload" in answer.content:
        return
    for is_view, data in messages:
        contract.validator("GameView" if is_view else "Event").validate(json.loads(data))


def fuzz(operation, mode, world, session, seen):
    name = operation.definition.raw["operationId"]

    @hypothesis.seed(SEED)
    @hypothesis.settings(
        max_examples=EXAMPLES,
        database=None,
        deadline=None,
        phases=[hypothesis.Phase.generate],
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    @hypothesis.given(operation.as_strategy(generation_mode=mode))
    def collect(case):
        cases.append(case)

    cases = []
    try:
        collect()
    except (hypothesis.errors.Unsatisfiable, pytest.skip.Exception):
        if mode is GenerationMode.POSITIVE:  # a route that takes nothing has no wrong input
            raise
    if mode is GenerationMode.POSITIVE:
        cases *= EXAMPLES // len(cases)  # one with few inputs still meets many games
    world.random.seed(f"{SEED} {name} {mode.value}")  # so that a new route changes no other
    for case in cases:
        player = world.inject(case, name, mode is GenerationMode.POSITIVE)
        headers = {"Authorization": f"Bearer {player.token}"} if player else {}
        answer = case.call(base_url=world.stack.url, session=session, headers=headers, timeout=10)
        check(case, answer)
        seen[name, answer.status_code] += 1


@pytest.mark.slow
@pytest.mark.usefixtures("elsewhere")
def test_no_generated_request_gets_a_500_or_an_answer_outside_the_spec(own_stack):
    world, seen = World(own_stack().start()), Counter()
    config = schemathesis.Config.from_dict({"generation": {"with-security-parameters": False}})
    schema = schemathesis.openapi.from_path(ROOT / "openapi.yaml", config=config)
    operations = [result.ok() for result in schema.get_all_operations()]
    operations = [each for each in operations if each.path != "/v1/players/me/stream"]  # endless
    world.renew()
    with requests.Session() as session:
        session.trust_env = False
        for operation in operations:
            if "{game_id}" in operation.path and operation.method.upper() != "GET":
                world.renew()
            for mode in GenerationMode:
                fuzz(operation, mode, world, session, seen)

    paths = {each.definition.raw["operationId"]: each.path for each in operations}
    good = Counter(name for name, status in seen.elements() if status < 300)
    # Without pauses the server passes for everyone, so a pass is always refused, as is `ready`.
    # Identities need an issuer, push a service and hints a search, which their own tests have.
    assert set(paths) - set(good) <= {
        "pass_turn",
        "set_ready",
        "link_identity",
        "unlink_identity",
        "open_socket",
        "set_push",
        "get_push",
        "get_hint",
        "delete_push",
    }
    assert sum(count for name, count in good.items() if "{game_id}" in paths[name]) >= 50
    assert {status for _, status in seen} >= {401, 404, 409, 422}
    assert '"level": "error"' not in world.stack.logs()
