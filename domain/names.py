"""Validation of players' names, and safe printing of names that come from a log."""

import re
from unicodedata import bidirectional, category

MAX_NAME_LENGTH = 32

# These change the direction of the text after them, so a name could garble the text around it.
_DIRECTION_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
_ISOLATED = re.compile("\u2068([^\u2068\u2069]*)\u2069")
BLANK_LETTERS = frozenset("\u115f\u1160\u2800\u3164\uffa0")


def is_control(character: str) -> bool:
    """Whether a character can break lines, control a terminal or change the direction of text.

    Joiners and variation selectors do not count, because emoji and some scripts need them.
    """
    return category(character) in ("Cc", "Cs", "Zl", "Zp") or character in _DIRECTION_CONTROLS


def name_fault(name: str, longest: int = MAX_NAME_LENGTH) -> str | None:
    """Why this name is not allowed, or None if it is."""
    if not 1 <= len(name) <= longest:
        return f"Must have 1 to {longest} characters."
    if any(map(is_control, name)):
        return "Must have no control characters or line breaks."
    if all(category(each) in ("Cf", "Mn", "Zs") or each in BLANK_LETTERS for each in name):
        return "Must have a character that can be seen."
    return None


def printable(text: str) -> str:
    """Replaces control characters, so that text from a log is safe to print in a terminal."""
    return "".join("\ufffd" if is_control(each) else each for each in text)


def is_right_to_left(text: str) -> bool:
    """Whether any of it is. A character that is newer than Python's tables may be, too."""
    return any(bidirectional(each) in ("R", "AL", "AN", "") for each in text)


def isolated(text: str) -> str:
    """A user's text, made safe to print beside other text.

    Right-to-left text would draw the figures and names next to it into its own order, so it is put
    between the invisible marks that Unicode has for this: FSI and PDI.
    """
    text = printable(text)
    return f"\u2068{text}\u2069" if is_right_to_left(text) else text


def printable_line(line: str) -> str:
    """As `printable`, but the parts that are `isolated` stay so."""
    parts = _ISOLATED.split(line)
    return "".join((isolated if odd % 2 else printable)(part) for odd, part in enumerate(parts))
