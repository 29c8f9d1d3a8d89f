"""Another way to write the same value is the same value."""

import random
from contextlib import suppress
from importlib import import_module
from urllib.parse import quote

import pytest
from marshmallow import ValidationError, fields

from service.api.framework import parsing
from service.api.framework.normalize import plain_body
from service.api.routes import RESOURCES
from tests.harness.client import Client, ok, refusal
from tests.harness.contract import SPEC
from tests.harness.streams import OpenStream
from tests.harness.tables import bots_only

JSON = {"Content-Type": "application/json"}
BODIES = {
    type(operation.body).__name__: operation.body
    for resource in RESOURCES
    for operation in resource.operations
    if operation.body
}


def random_body(schema, chance):
    """A request with some of its optional fields, and the same one respelled."""
    example = SPEC["components"]["schemas"][type(schema).__name__].get("examples", [{}])[0]
    clean, respelled = {}, {}
    for name, field in schema.fields.items():
        if name not in example and not field.required and chance.random() < 0.6:
            if name != "turn_seconds":
                respelled[name] = None
        elif field.required and name not in example:
            choices = getattr(next(iter(field.validators), None), "choices", ["text"])
            clean[name] = respelled[name] = chance.choice(choices)
        elif isinstance(field, fields.Nested):
            clean[name], respelled[name] = random_body(field.schema, chance)
        elif isinstance(field, fields.Integer):
            bounds = field.validators[0]
            clean[name] = example.get(name, chance.randint(bounds.min, bounds.max))
            respelled[name] = float(clean[name])
        elif name in example:
            clean[name] = respelled[name] = example[name]
    return clean, respelled


@pytest.mark.parametrize("name", BODIES)
def test_nulls_for_absent_fields_and_floats_for_integers_change_no_request(name, monkeypatch):
    monkeypatch.setattr(import_module("service.api.routes.push"), "now", lambda: 0)
    schema, chance = BODIES[name], random.Random(name)
    bodies = (random_body(schema, chance) for _ in range(200))
    valid = 0
    for clean, respelled in bodies:
        with suppress(ValidationError):  # random fields need not fit together
            loaded, valid = schema.load(clean), valid + 1
            assert parsing.check(schema, plain_body(schema, respelled)) == loaded
    assert valid > 30


def test_the_spellings_of_common_clients_are_understood_over_http(aino):
    unset = ok(aino.post("/v1/games", json={"seats": None, "comet_order": None}))["game"]
    assert unset["settings"] == ok(aino.post("/v1/games"))["game"]["settings"]
    for no_clock in (None, 0, 0.0):
        game = aino.create(turn_seconds=no_clock, bots=["easy"] * 3)
        assert game["settings"]["turn_seconds"] is game["deal"]["turn"]["deadline"] is None
    ok(aino.play(game, game["you"]["playable"][0], expected_seq=float(game["seq"])))
    for headers in (JSON, {"Content-Type": "application/x-www-form-urlencoded"}):
        ok(aino.post("/v1/games", content=b"null", headers=headers))
    review = aino.get(f"/v1/games/{unset['id']}/deals/1.0/review")
    assert refusal(review) == (409, "deal_not_settled")


def test_a_query_may_have_floats_empty_values_repeats_and_a_cache_buster(aino):
    path = f"/v1/games/{aino.create(bots=['easy'] * 3)['id']}/events"
    clean = ok(aino.get(f"{path}?after=2&limit=3"))
    for query in (
        "after=2.0&limit=3e0&wait=",
        "after=&after=2&after=4&limit=3&_=1767225600000",
        "after=4&lastEventId=2&limit=3",
        "after=2&lastEventId=&limit=3",
    ):
        assert ok(aino.get(f"{path}?{query}")) == clean


def test_a_stream_resumes_from_the_header_then_last_event_id_then_after(aino):
    game = aino.wait_until_finished(bots_only(aino))
    for last_id, first in ((None, 4), ("6", 7), ("6.0", 7)):
        with OpenStream(aino, game, "after=1&lastEventId=3", last_id) as stream:
            assert stream.next()["seq"] == first


def test_a_code_survives_messengers_and_keyboards(stack, aino):
    game = aino.create(seats=8)
    code = game["invite_code"]
    for typed in (
        f"\u200e{code[:4]}\u2011{code[4:]}\u200b",
        f" “{code.capitalize()}”.\n",
        f"*{code[:4]}\u00a0– {code[4:]}*",
        "".join(chr(ord(each) + 0xFEE0) for each in code),
        code.translate(str.maketrans("ABCEHKMPTX", "АВСЕНКМРТХ")),
    ):
        assert ok(aino.get(f"/v1/invites/{quote(typed)}"))["id"] == game["id"]
        ok(stack.player().join(game, invite_code=typed))


def test_a_repeat_may_quote_its_key_and_respell_its_body(aino):
    first = aino.post("/v1/games", json={"seats": 3}, headers={"Idempotency-Key": "k"})
    body = {"seats": 3.0, "practice": None}
    repeat = aino.post("/v1/games", json=body, headers={"Idempotency-Key": '"k"'})
    assert (ok(repeat), repeat.headers["Idempotent-Replayed"]) == (ok(first), "true")


@pytest.mark.parametrize("token", ["null", "revoked.token"])
def test_signing_up_ignores_a_token_from_before(stack, token):
    assert Client(stack.url, token).post("/v1/players", json={"name": "Aino"}).status_code == 201
