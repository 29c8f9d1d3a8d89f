"""What a client needs to show times rightly, whatever its own clock says."""

import re
from urllib.parse import quote

import pytest

from domain.moments import SECOND, millis, stamp
from service.config import Config
from service.infra.wallclock import now
from tests.harness.client import ok
from tests.harness.streams import OpenStream
from tests.harness.waiting import wait_for

OKHTTP_READ_TIMEOUT_SECONDS = 10


@pytest.mark.http_only
def test_every_kind_of_answer_tells_the_servers_time_and_a_view_is_not_cached(aino):
    game, before = aino.create(), now()
    path = f"/v1/games/{game['id']}"
    unchanged = aino.get(path, headers={"If-None-Match": aino.get(path).headers["ETag"]})
    answers = [unchanged, aino.options(path), *map(aino.get, (path, "/nothing", "/", "/healthz"))]
    assert answers[2].headers["Cache-Control"] == "private, no-store"
    with OpenStream(aino, game) as stream:
        times = [each.headers["Server-Time"] for each in (*answers, stream.response)]
    for time in times:
        assert re.fullmatch(r"[\d-]{10}T[\d:]{8}\.\d{3}Z", time)
        assert before <= millis(time) <= now()


def test_a_view_tells_when_its_game_was_created_last_changed_and_will_be_filled(stack, aino):
    game = aino.create(seats=3, fill_after_seconds=600)
    assert millis(game["fill_deadline"]) == millis(game["created_at"]) + 600 * SECOND
    assert aino.create()["fill_deadline"] is None
    for _ in range(2):
        view = ok(stack.player().join(game))["game"]
    first, *_, last = aino.events(game)
    assert (view["created_at"], view["updated_at"]) == (first["at"], last["at"])
    assert view["fill_deadline"] is None


def test_lists_take_several_statuses_and_a_span_of_time(aino):
    games = []
    for bots in ([], ["easy"] * 3, [], []):
        games.append(aino.create(bots=bots))
        wait_for(lambda: now() > millis(games[-1]["created_at"]))
    ok(aino.delete(f"/v1/games/{games[2]['id']}"))
    ids, second, last = [each["id"] for each in games], *(games[n]["created_at"] for n in (1, 3))

    def listed(query):
        page = ok(aino.get(f"/v1/players/me/games?{query}"))
        return [ids.index(each["id"]) for each in page["games"]]

    assert listed("status=waiting&status=playing") == listed("status=waiting,playing") == [3, 1, 0]
    assert listed(f"since={second}&until={last}") == [2, 1]
    assert listed("since=1960-01-01&until=9999-12-31&status=") == [3, 2, 1, 0]
    in_helsinki = stamp(millis(second) + 7200 * SECOND).replace("Z", "+02:00")
    assert listed(f"until={in_helsinki}") == listed(f"until={quote(in_helsinki)}") == [0]
    cursor = ok(aino.get(f"/v1/players/me/games?until={last}&limit=1"))["next"]
    assert listed(f"until={last}&cursor={cursor}") == [1, 0]
    for wrong, cause in (("2026-01-01T12:00", "time zone"), ("yesterday", "such as")):
        assert cause in aino.get(f"/v1/games?since={wrong}").json()["errors"]["since"][0]


def test_a_quiet_stream_outlasts_okhttps_read_timeout(aino):
    assert Config({}).heartbeat_seconds < OKHTTP_READ_TIMEOUT_SECONDS
    game = aino.create()
    with OpenStream(aino, game, last_id=game["seq"]) as stream:
        assert next(iter(stream)).kind == "comment"
