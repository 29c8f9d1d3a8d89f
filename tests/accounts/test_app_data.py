from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.harness.client import ok, refusal

PATH = "/v1/players/me/data"


def test_the_data_comes_back_as_it_was_sent_and_only_to_its_player(stack, aino):
    data = {"z": None, "volume": 1.0, "big": 2**70, "ä": ["🌠", {"": False}]}
    assert ok(aino.get(PATH)) == {}
    written = aino.put(PATH, json=data)
    read = aino.get(PATH)
    assert repr(read.json()) == repr(data)
    assert read.headers["ETag"] == written.headers["ETag"]
    assert aino.get(PATH, headers={"If-None-Match": read.headers["ETag"]}).status_code == 304
    assert ok(stack.player().get(PATH)) == {}
    assert refusal(aino.put(PATH, json=[1])) == (422, "invalid_request")
    assert ok(aino.put(PATH, json={"a": "x" * (16_384 - 8)}))
    assert refusal(aino.put(PATH, json={"a": "x" * (16_384 - 7)})) == (413, "too_large")


def test_of_many_writes_on_one_etag_one_wins_and_it_may_be_sent_again(aino):
    tag = aino.get(PATH).headers["ETag"]

    def put(number):
        return aino.put(PATH, json={"n": number}, headers={"If-Match": f"W/{tag}"}).status_code

    with ThreadPoolExecutor(5) as pool:
        answers = list(pool.map(put, range(5)))
    assert sorted(answers) == [200, 412, 412, 412, 412]
    assert put(answers.index(200)) == 200
    assert refusal(aino.put(PATH, json={}, params={"if_match": tag})) == (412, "stale_data")
    ok(aino.put(PATH, json={}, params={"if_match": aino.get(PATH).headers["ETag"]}))


@pytest.mark.parametrize("body", [b"", b"null"])
def test_a_write_with_no_body_wipes_nothing(aino, body):
    aino.put("/v1/players/me/data", json={"k": 1}).raise_for_status()
    as_json = {"Content-Type": "application/json"}
    assert aino.put("/v1/players/me/data", content=body, headers=as_json).status_code == 422
    assert aino.get("/v1/players/me/data").json() == {"k": 1}
