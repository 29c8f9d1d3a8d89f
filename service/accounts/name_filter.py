"""The operator's list of words that no name may have, however they are disguised."""

import re
from collections.abc import Iterable, Iterator

from domain.commands import invalid
from service.accounts.letters import letters

# These patterns are matched against the shapes of a name's letters: `McCoy 7` is `AaAaa 0`.
_WORD_START = re.compile(r"(?<![Aa0])(?=[Aa0])|(?<=0)(?=[Aa])|(?<![Aao])(?= )|(?<!o)(?=o)|(?=x)")
_WORD_END = re.compile(r"(?<=[Aa0 ])(?![Aa0])|(?<=[Aa ])(?=0)|(?<=o)(?!o)|(?<=x)")
_CAMEL_CASE = re.compile(r"(?<=a)(?=A)|(?=Aa)")
_NUMBER = re.compile(r"0+")
_BETWEEN_NAMES = re.compile(r"Aa+( +)(?=[A0])")
_CAPITALS_WITH_SMALL_L = re.compile(r"(?=(?:l*[A-Z]){2})[A-Zl]++(?![a-z])")
_CAPITAL_I_BY_SMALL_LETTERS = re.compile(r"(?<=[a-z])I+|I+(?=[a-z])")


class NameFilter:
    def __init__(self, listed: Iterable[str]) -> None:
        """Each of `listed` is `word`, `*word*` or `!word`."""
        self._blocked: set[str] = set()
        self._inside: set[str] = set()
        self._allowed: set[str] = set()
        self._accents: set[str] = set()
        for entry in listed:
            spelling = letters(entry.strip("*!"))
            word = "".join(each.text for each in spelling)
            if entry.startswith("!"):
                self._allowed.add(word)
                continue
            forms = {word, re.sub("[-']", "", word)}
            self._blocked |= forms
            self._inside |= forms if entry.startswith("*") else set()
            self._accents |= {each.marks for each in spelling if each.shape in "Aa"}
        self._prefixes = {word[: end + 1] for word in self._blocked for end in range(len(word))}

    def check(self, name: str) -> None:
        if self._blocked and self._has_blocked_word(_Name(name, self._accents)):
            raise invalid("name", "This name has a word that this server does not allow.")

    def _has_blocked_word(self, name: "_Name") -> bool:
        allowed = [span for word in self._allowed for span in name.spans_of(word)]
        return any(
            not any(first <= start and end <= last for first, last in allowed)
            for start in range(len(name.shape))
            for end in self._ends_of_words(name, start)
        )

    def _ends_of_words(self, name: "_Name", start: int) -> Iterator[int]:
        """Where each blocked word that begins at `start` ends.

        One that is spread over separators counts only as whole words, so `b.a.d` has `*bad*` and
        `barb adams` has not.
        """
        joined: set[str] = {""}
        spread: set[str] = set()
        for place in range(start, len(name.shape)):
            skipped = (joined | spread) - {""} if place in name.separators else set()
            joined, spread = (self._extend(each, name.readings[place]) for each in (joined, spread))
            end = place + 1
            for word in (joined | spread) & self._blocked:
                if name.is_number(start, end) and not word.isdecimal():
                    continue  # 455 is only a number
                if name.is_whole(start, end) or (word in joined and word in self._inside):
                    yield end
            spread |= skipped
            if not (joined or spread):
                return

    def _extend(self, prefixes: set[str], readings: set[str]) -> set[str]:
        return {prefix + each for prefix in prefixes for each in readings} & self._prefixes


class _Name:
    """A name as a row of letters: how each may be read, and where words begin and end."""

    def __init__(self, name: str, accents: set[str]) -> None:
        self._letters = letters(name)
        self.shape = shape = "".join(each.shape for each in self._letters)
        self.readings = [each.readings(accents) for each in self._letters]
        bases = "".join(each.base for each in self._letters)
        # I and l pass for each other only where their case is out of place: ViIIain, HlTLER.
        for pattern, letter in (_CAPITALS_WITH_SMALL_L, "l"), (_CAPITAL_I_BY_SMALL_LETTERS, "I"):
            for place in _places(pattern, bases):
                if bases[place] == letter and not self._letters[place].marks:
                    self.readings[place] |= {"i", "l"}
        # `Ana L.` and `Na Zi` are written as real names are, so their parts are not joined.
        self.separators = {place for place, each in enumerate(shape) if each == " "}
        self.separators -= _places(_BETWEEN_NAMES, shape)
        humps = _gaps(_CAMEL_CASE, shape) | _gaps(re.compile("(?<=xX)"), bases)
        self._starts = _gaps(_WORD_START, shape) | humps
        self._ends = _gaps(_WORD_END, shape) | humps
        self._numbers = {each.span() for each in _NUMBER.finditer(shape)}

    def is_whole(self, start: int, end: int) -> bool:
        return (start in self._starts and end in self._ends) or (start, end) in self._numbers

    def is_number(self, start: int, end: int) -> bool:
        return all(each.base in "0123456789 .,-_/:" for each in self._letters[start:end])

    def spans_of(self, word: str) -> Iterator[tuple[int, int]]:
        """Where the name has this whole word with no disguise, in any letter case."""
        for start in range(len(self._letters)):
            text = ""
            for end, letter in enumerate(self._letters[start:], start + 1):
                text += letter.text
                if not word.startswith(text):
                    break
                if text == word and self.is_whole(start, end):
                    yield start, end


def _gaps(pattern: re.Pattern[str], text: str) -> set[int]:
    return {each.start() for each in pattern.finditer(text)}


def _places(pattern: re.Pattern[str], text: str) -> set[int]:
    """The places that the pattern's matches cover, or its group if it has one."""
    return {place for each in pattern.finditer(text) for place in range(*each.span(pattern.groups))}
