"""What a name looks like, and finding the names in one line of text."""

import re
from typing import NamedTuple

from tournament.exchange.tables.cells import vocabulary, words_of
from tournament.names import tidy

_LONGEST_NAME = 5
_SURNAME_STARTS = vocabulary("da de del den der du la le van von")
_PARTICLES = _SURNAME_STARTS | vocabulary("al bin della di el ten ter y zu")
_NEVER_FIRST = vocabulary(
    "hi hello hey dear thanks thank cheers regards total table round team tbd"
)
_NEVER_LAST = vocabulary("regards wishes")
_SUFFIX = r"(?:[JS]r\.?|II|III|IV)"

_MARKER = re.compile(
    r"(?:[(#]?\d{1,4}(?:[.):]|\s+-\s|(?=\s))|#\d+|[a-z][.)](?=\s)|o(?=\s)|[-*>–+](?=\s)|\[[ xX]?\]"
    r"|[•·◦▪●○■□☐☑✓✔])\s*"
)
_CONTACT = re.compile(r"<?[^\s<>,;@]{1,64}@[^\s<>,;@]{1,99}\.\w+>?|\+?\(?\d{3}[-\d(). ]{4,20}\d")
_REMARK = re.compile(r"\s(?:[-–—]\s|[$£€+]\d|[✓✔]|\.{3}|__|\((?:[a-z]+|\d+/[\d/]+)\)).*")
_LABEL = re.compile(r"([^:]{1,60}):\s+(\S.*)")
_BETWEEN_PEOPLE = re.compile(r"\s*[;\t]\s*|\s+(?:and|&|\+|/|w/|\d{1,4}[.)])\s+")
_DATE = re.compile(r"\w+day, .*\d.*|\w+ \d\d?\w{0,2}, \d{4}")
_AND = re.compile(r"\s(?:and|&)\s")
_GAP = re.compile(r" {3,}")
_COMMA = re.compile(rf",(?!\s*{_SUFFIX}\s*(?:,|$))")
# Someone who has not paid, or can't do stairs, is still coming.
_NOT_COMING = re.compile(
    r"(?i)\b(?:cancel|refund|regret|declin|void\b|wait|(?:not|\w+n[’']t)\b"
    r"(?! (?:\w+ )?(?:paid|pay|stairs|steps|hear|see|walk|stand)\b))"
)


class Found(NamedTuple):
    people: tuple[str, ...]
    label: str = ""
    """What stood before a colon, such as a team's name."""
    rest: str = ""
    """Words that were taken off, and may matter."""


def says_not_coming(text: str) -> bool:
    return bool(_NOT_COMING.search(text))


def is_name(text: str) -> bool:
    """A few words that do not read as a sentence, a greeting or a sum."""
    words, plain = text.split(), words_of(text)
    if not any(map(str.isalpha, text)) or _CONTACT.search(text) or ":" in text:
        return False
    if plain and (plain[0] in _NEVER_FIRST or plain[-1] in _NEVER_LAST):
        return False
    if text[-1] in "!?" or (text[-1] == "." and len(words[-1].rpartition(".")[0]) > 3):
        return False
    small = [word for word in words if word[0].islower() and word not in _PARTICLES]
    if text.islower():
        return len(small) <= 3 and not text[0].isdigit()
    return len(words) <= _LONGEST_NAME and (not small or len(words) < 3 or "(" in text)


def is_one_word(text: str) -> bool:
    words = [word for word in text.split() if word not in _PARTICLES]
    return len([word for word in words if word.lower() not in _SURNAME_STARTS]) <= 1


def is_sentence_case(text: str) -> bool:
    last = text.split()[-1]
    return text[0].isupper() and last.islower() and last.isalpha()


def is_a_run(text: str) -> bool:
    return len(_pieces(text)) > 2


def without_marker(text: str, *, numbered: bool = False) -> str:
    """`numbered` says that the list has bare numbers or dashes, which may else be in a name."""
    text = text.strip()
    while marker := _MARKER.match(text):
        if marker[0].strip().isdigit() and not numbered:
            break
        text = text[marker.end() :]
    return text.lstrip("-*") if numbered else text


def has_marker(text: str) -> bool:
    return bool(_MARKER.match(text.strip())) or text.strip().startswith(("-", "*"))


def surname_first(text: str) -> bool:
    """Plainly so, as "Oakly, Wes" is."""
    pieces = _pieces(text)
    return len(pieces) == 2 and is_one_word(re.sub(rf" {_SUFFIX}$", "", pieces[0]))


def find_people(text: str, *, runs: bool = False, surnames_first: bool = False) -> Found:
    """Nobody, if the line does not hold names. `text` has no number or bullet.

    The flags say what a comma does in the rest of the list: parts people, or follows a surname.
    """
    label = ""
    if labelled := _LABEL.fullmatch(text):
        label, text = labelled[1], without_marker(labelled[2])
    text = _CONTACT.sub("", text)
    text = re.sub(r'"([^"]*,[^"]*)"', r"\1", text)
    rest = []
    if (remark := _REMARK.search(text)) and text.count(",") < 2:
        rest.append(remark[0])
        text = text.removesuffix(remark[0])
    if all(" " in part for part in _GAP.split(text.strip())):
        text = _GAP.sub("\t", text)
    fewest_in_a_run = 2 if label or runs or _AND.search(text) else 3
    if len(_pieces(text)) >= fewest_in_a_run and ";" not in text:
        parts = [part for piece in _pieces(text) for part in _BETWEEN_PEOPLE.split(f" {piece}")]
    else:
        parts = _BETWEEN_PEOPLE.split(text.strip(" ,"))
        parts = [name for part in parts for name in _round_a_comma(part, surnames_first, rest)]
    people = _trimmed([tidy(part) for part in parts if part.strip()], rest)
    return Found(tuple(people), tidy(label), tidy(" ".join(rest)).strip("-–— ._()"))


def _pieces(text: str) -> list[str]:
    return [piece.strip() for piece in _COMMA.split(_CONTACT.sub("", text)) if piece.strip()]


def _round_a_comma(text: str, surnames_first: bool, rest: list[str]) -> list[str]:
    """One person with the surname first, two people, or a person and a remark."""
    pieces = _pieces(text)
    if len(pieces) != 2:
        return pieces
    last, first = pieces
    if _DATE.fullmatch(f"{last}, {first}"):
        return []
    if not is_name(first) or (first.islower() and not last.islower() and not surname_first(text)):
        rest.append(first)
        return [last]
    if surnames_first or surname_first(text):
        first, _, suffix = first.partition(",")
        return [f"{first} {last}{suffix}"]
    if is_one_word(first):
        rest.append(first)
        return [last]
    return pieces


def _trimmed(parts: list[str], rest: list[str]) -> list[str]:
    """A run of three or more names may begin and end inside a sentence."""
    if len(parts) > 2 and 2 * sum(map(is_name, parts)) > len(parts) - 2:
        named = [index for index, part in enumerate(parts) if is_name(part)] or [1]
        start, end = max(named[0] - 1, 0), min(named[-1] + 1, len(parts) - 1)
        run = [_edge(parts[start], -1), *parts[start + 1 : end], _edge(parts[end], 1)]
        names = [part for part in run if part and is_name(part)]
        edges, found = {start: run[0], end: run[-1]}, set(names)
        for index, part in enumerate(parts):
            name = edges.get(index, part)
            is_taken = name in found and not says_not_coming(part)
            rest.append(part.replace(name, "").lstrip(".") if is_taken else part)
        return names
    if len(parts) == 1 and not is_name(parts[0]):
        name, _, word = parts[0].rpartition(" ")
        if " " in name and is_name(name) and word.isalpha() and word.islower():
            rest.append(word)
            return [name]
    return parts if all(map(is_name, parts)) else []


def _edge(text: str, direction: int) -> str:
    """The name with which a sentence's words begin (1) or end (-1)."""
    sentence = re.split(r"(?<=\w\w\w)[.!?](?:\s|$)", text)
    text = sentence[0] if direction == 1 else sentence[-1]
    if not text or is_name(text):
        return text
    name: list[str] = []
    for word in text.split()[::direction]:
        if word[0].islower() and word not in _PARTICLES:
            break
        name.append(word)
    return " ".join(name[::direction])
