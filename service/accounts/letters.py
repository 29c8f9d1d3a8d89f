"""The letters of a name, and what a reader may take each of them for."""

import re
from functools import lru_cache
from typing import NamedTuple
from unicodedata import category, east_asian_width, name, normalize

from anyascii import anyascii

from domain.names import BLANK_LETTERS, is_right_to_left

_STAND_FOR = {
    **{"0": "o", "1": "il", "2": "z", "3": "e", "4": "a", "5": "s", "6": "g", "7": "t", "8": "b"},
    **{"9": "g", "@": "a", "$": "s", "€": "e", "!": "i", "|": "il", "+": "t"},
}
# Chinese, Japanese and Korean are told by the width of their characters.
_SCRIPTS_WITHOUT_SPACES = ("THAI", "LAO", "KHMER", "MYANMAR", "TIBETAN")


class Letter(NamedTuple):
    """A character and the combining marks on it."""

    base: str
    marks: str

    @property
    def text(self) -> str:
        return _fold(self.base) + self.marks

    @property
    def shape(self) -> str:
        """`A` is a capital, `a` a small letter, `o` a letter with no case, `x` a letter of a script
        that is written without spaces, `0` a digit, and a space anything else.
        """
        base = _latin(self.base)[:1] or self.base
        if base.isupper() or base.islower():
            return "A" if base.isupper() else "a"
        if not base.isalpha():
            return "0" if base.isdecimal() else " "
        is_wide = east_asian_width(base) == "W"
        return "x" if is_wide or name(base, "").startswith(_SCRIPTS_WITHOUT_SPACES) else "o"

    def readings(self, accents: set[str]) -> set[str]:
        """An accent may be overlooked, but is never imagined: `ä` reads as `a`, and `a` not as `ä`.

        A digit or a sign cannot show an accent, so it stands for a letter with any of `accents`.
        """
        if self.shape in "ox" and not is_right_to_left(self.base):
            marks = {self.marks}  # in Hindi, Thai or Japanese, a mark makes another syllable
        else:
            marks = {"", self.marks, *self.marks, *(accents if self.base in _STAND_FOR else ())}
        return {each + mark for each in _readings(self.base) for mark in marks}


def letters(text: str) -> list[Letter]:
    """Without invisible characters, and with letters such as ｂ and 𝐛 made plain."""
    found: list[Letter] = []
    for each in normalize("NFKC", text.replace("’", "'")):
        if category(each) == "Cf" or "VARIATION SELECTOR" in name(each, ""):
            continue
        # A Korean syllable stays whole, where NFD would take it apart.
        for part in each if "HANGUL" in name(each, "") else normalize("NFD", each):
            if found and category(part).startswith("M"):
                found[-1] = Letter(found[-1].base, found[-1].marks + part)
            else:
                found.append(Letter(" " if part in BLANK_LETTERS else part, ""))
    return found


def _fold(text: str) -> str:
    return text.upper().casefold()  # by way of capitals, which turns a dotless i into i


@lru_cache(maxsize=4096)
def _readings(character: str) -> frozenset[str]:
    plain = {_fold(character), _latin(character).lower(), *_STAND_FOR.get(character, "")} - {""}
    forms = {character, *plain, *map(str.upper, plain)}
    alike = {each for form in forms for each in _look_alikes(form)}
    # Unicode lists I, l and 1 as alike. Taken as such everywhere, they make `anal` of Anaïs.
    if any(map(str.isascii, plain)):
        alike = {each for each in alike if not each.isascii()} | _own_look_alikes(character)
    return frozenset(plain | alike)


def _own_look_alikes(character: str) -> set[str]:
    return set() if character.isascii() else _look_alikes(character)


def _look_alikes(character: str) -> set[str]:
    """The letters that Unicode lists as confusable with this one, in the same direction."""
    from confusable_homoglyphs.confusables import confusables_data  # it takes 30 ms to load

    alike = (each["c"][0] for each in confusables_data.get(character, ()) if _is_one(each["c"]))
    return {_fold(each) for each in alike if not is_right_to_left(character + each)}


def _is_one(text: str) -> bool:
    return text[0].isalpha() and not any(map(str.isalpha, text[1:]))


def _latin(character: str) -> str:
    """The plain form of a Latin letter such as ʙ, ł or 🅱. Other scripts are not transliterated."""
    is_latin = re.search("LATIN|REGIONAL INDICATOR", name(character, ""))
    return plain if is_latin and (plain := anyascii(character)).isalpha() else ""
