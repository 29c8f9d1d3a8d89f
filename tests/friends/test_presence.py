import pytest

from tests.friends.test_friendships import ME, ask, befriend
from tests.harness.client import ok
from tests.harness.sockets import Socket
from tests.harness.streams import EventStream
from tests.harness.waiting import wait_for


def online(player):
    return {each["name"]: each["online"] for each in ok(player.get(f"{ME}/friends"))["friends"]}


@pytest.mark.slow
def test_presence_reaches_friends_in_every_process_and_clears_by_itself(own_stack):
    stack = own_stack().start_api().start_api()
    aino, stranger = stack.player(api=1), stack.player("Stranger")
    names = "Stream", "Socket", "Poll", "Revoked", "Stays", "Away"
    friends = {name: stack.player(name, api=name in ("Stays", "Revoked")) for name in names}
    for each in friends.values():
        befriend(aino, each)
    ask(stranger, aino).raise_for_status()
    game, lost = aino.create(), ok(friends["Revoked"].post(f"{ME}/tokens"))
    friends["Away"].get(f"/v1/games/{game['id']}/events").raise_for_status()

    with (
        EventStream(aino, query="friends=true") as own,
        EventStream(stranger),
        EventStream(friends["Stream"], game),
        Socket(stack.urls[0]) as socket,
        Socket(stack.urls[1], lost["token"]),
        Socket(stack.urls[1], friends["Stays"].token),
    ):
        socket.call("authenticate", body={"token": friends["Socket"].token})
        friends["Poll"].get(f"/v1/games/{game['id']}/events?wait=1").raise_for_status()
        everyone = dict.fromkeys(names, True) | {"Away": False, "Stranger": None}
        wait_for(lambda: online(aino) == everyone)
        late = stack.start_api().holding(aino.token, api=2)
        wait_for(lambda: online(late) | {"Poll": True} == everyone, seconds=5)

        friends["Revoked"].delete(f"{ME}/tokens/{lost['id']}").raise_for_status()
        stack.apis[0].kill()
        left = everyone | dict.fromkeys(names, False) | {"Stays": True}
        while {it["name"]: it["online"] for it in own.next("friends")["friends"]} != left:
            assert online(aino)["Stays"]
