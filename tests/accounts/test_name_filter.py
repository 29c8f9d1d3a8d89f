import pytest

from domain.commands import Refusal
from service.accounts.name_filter import NameFilter
from service.config import Config, SetupError
from tests.harness.client import ok, refusal
from tests.harness.command_line import run

WORDS = "Villain bad hitler hölmö ämmä anal nazi ass cunt дурак scheiß bad-egg 88 שטן चोर"
FILTER = NameFilter([*WORDS.split(), "傻瓜", "バカ", "カス", "ควาย", "바보"])


def refused(names, name_filter=FILTER):
    def is_refused(name):
        try:
            name_filter.check(name)
        except Refusal:
            return True
        return False

    return [name for name in names if is_refused(name)]


def listed(folder, text):
    (path := folder / "words").write_bytes(text.encode())
    return Config({"PYRSTOTAHTI_BLOCKED_NAMES": str(path)}).blocked_names


DISGUISES = {
    "letter case": ["VILLAIN", "bAd", "HÖLMÖ", "ДУРАК", "SCHEISS", "Scheiß"],
    "look-alikes": ["vіllаіn", "ViIIain", "HlTLER", "ΒΑD", "дypaк", "ｂａｄ", "𝐛ad", "🅱🅰🅳", "ﾊﾞｶ"],
    "small capitals": ["ʙᴀᴅ", "ʜɪᴛʟᴇʀ", "ᴀ̈ᴍᴍᴀ̈", "ᵇᵃᵈ"],
    "strokes and accents": ["hitłer", "ƀađ", "ĦIŦLER", "vïllain", "b̶a̶d̶", "ä̶m̶m̶ä̶", "שָׂטָן"],
    "digits and signs": ["V1ll@in", "h0lm0", "8ad", "a55", "@$$", "h!tl3r", "Naz1Guy"],
    "spread out": ["b.a.d", "b a d", "B. A. D.", "b A d", "The vil lain", "b-4-d", "傻 瓜"],
    "invisible characters": ["vil\u200blain", "ba\ufe0fd", "b\u3164a\u3164d"],
    "beside digits or signs": ["bad123", "123bad", "x_bad_x", "bad🌠", "badツ", "Aino88"],
    "CamelCase": ["TheBadGuy", "theBad", "BADGuy", "MrB4dGuy", "xXvillainXx"],
    "a hyphen": ["Bad-Egg", "badegg"],
    "a script with no spaces": ["我是傻瓜啊", "おまえバカだ", "ไอ้ควายโง่", "너바보야"],
}


@pytest.mark.parametrize("kind", DISGUISES)
def test_a_blocked_word_is_found_in_any_disguise(kind):
    assert refused(DISGUISES[kind]) == DISGUISES[kind]


def test_a_word_inside_a_longer_one_is_not_a_match():
    names = ["Muhammad", "Tammar", "Anaïs", "Nazlı", "Scunthorpe", "McAnally", "Sinbad", "Cl4ss"]
    assert refused([*names, "Nazim", "Cassandra", "BADEN", "AnaLisa", "चोरडिया", "李"]) == []


def test_a_letter_of_a_real_name_is_not_taken_for_another():
    inside = NameFilter(["*ämmä*", "*anal*", "*nazi*", "*hölmö*", "*カス*", "*चर*", "*lol*"])
    names = ["Muhammad", "Amma", "Holmo", "Anaïs", "ANAIS", "Nazlı", "NAZLI", "ガス", "चोर", "וסו"]
    assert refused(names, inside) == []


def test_two_names_or_a_name_and_a_number_are_not_read_as_one_word():
    names = ["Ana L.", "Na Zi", "Anvil Laine", "Ana1990", "Ana 1", "Aino 455", "Aino1988"]
    assert refused(names) == []


def test_a_word_between_stars_also_matches_inside_another():
    names = ["bad", "Sinbad", "sinʙ4den", "b.a.d"]
    assert refused([*names, "Barb Adams", "barb adams"], NameFilter(["*bad*"])) == names


def test_an_allowed_word_is_never_refused_and_shields_nothing_else():
    words = NameFilter(["*cunt*", "!Scunthorpe", "dick", "!Dick", "ämmä", "!amma", "!O'Cunt"])
    assert refused(["SCUNTHORPE", "ScunthorpeFan7", "Dick Smith", "O’Cunt"], words) == []
    names = ["Scunthorpe cunt", "Scunt", "Ämmä", "d1ck"]
    assert refused(names, words) == names


def test_the_list_holds_for_every_new_name(in_process, tmp_path):
    (path := tmp_path / "words").write_bytes("\ufeffvillain\r\n\r\n# a note\r\n".encode())
    stack = in_process(BLOCKED_NAMES=path)
    player, name = stack.player("A note"), {"name": "Villain"}
    for response in (
        player.post("/v1/players", json=name),
        player.patch("/v1/players/me", json=name),
        stack.operator().patch(f"/v1/operator/players/{player.id}", json=name),
    ):
        assert refusal(response) == (422, "invalid_request")
    assert ok(player.get("/v1/players/me"))["name"] == "A note"


def test_a_list_may_have_comments_spaces_and_words_of_any_script(tmp_path):
    text = " bad\t\r*a\u0308mmä* # a note, and more\n\ufeff!O'Neil\n\nควาย\nचोर"
    assert listed(tmp_path, text) == ["bad", "*a\u0308mmä*", "!O'Neil", "ควาย", "चोर"]


@pytest.mark.parametrize(
    "line",
    [
        *("a,b", "a;b", "a\tb", "a b", "a|b", "傻瓜，笨蛋", "a\u2028b", "a\0", '"a"', "f#ck"),
        *("a*", "*a", "**", "!", "!*a*", "-", "\u0308"),
    ],
)
def test_a_line_that_is_not_one_word_is_refused_with_its_number(tmp_path, line):
    with pytest.raises(SetupError, match="Line 3 of "):
        listed(tmp_path, f"# a note\f\nbad\n{line}\n")


@pytest.mark.parametrize("command", ["serve", "api"])
def test_a_bad_line_stops_the_start_with_one_sentence(tmp_path, command):
    (path := tmp_path / "words").write_text("bad\nworse;worst\n")
    status, output, errors = run(command, "--port", 0, PYRSTOTAHTI_BLOCKED_NAMES=str(path))
    assert (status, output, errors.count("\n")) == (1, "", 1)
    assert errors.startswith("Line 2 of ")


def test_a_list_that_cannot_be_read_is_named(tmp_path):
    (tmp_path / "latin").write_bytes("hölmö".encode("latin-1"))
    for name, cause in [("latin", "not in UTF-8"), ("missing", "No such file")]:
        with pytest.raises(SetupError, match=cause):
            Config({"PYRSTOTAHTI_BLOCKED_NAMES": str(tmp_path / name)})
