"""A list as people type it or mail it. The names are the run of lines that look alike."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from tournament.exchange.roster import _name_shape as shape
from tournament.exchange.roster._entries import A_HEADING, NOT_A_NAME, Entry, entry_for, no_name
from tournament.exchange.roster._headings import is_name_heading
from tournament.exchange.tables.cells import mostly, words_of
from tournament.exchange.tables.grid import NO_HEADER, Row, quoted
from tournament.names import tidy

_A_RUN = 3
_WRAPPED_LINE = 55


def read_cells(cells: Sequence[tuple[int, str]], *, typed: bool = False) -> list[Entry]:
    """Each row's text by itself, but for the numbering and name order that the rest have."""
    numbered = len(cells) > 1 and mostly([shape.has_marker(text) for _, text in cells])
    texts = [
        (row, shape.without_marker(text, numbered=numbered) if typed or numbered else text)
        for row, text in cells
    ]
    turned = mostly([shape.surname_first(text) for _, text in texts if "," in text])
    runs = any(shape.is_a_run(t) and len(shape.find_people(t).people) > 2 for _, t in texts)
    entries, away = [], ""
    for row, raw in texts:
        if not (text := tidy(raw)):
            continue
        entry = entry_for(row, text, shape.find_people(raw, runs=runs, surnames_first=turned))
        if _is_heading(text, entry):
            away = text if shape.says_not_coming(text) else ""
            entry = no_name(row, text, A_HEADING)
        elif away and entry.ticked:
            entry = entry.left_out(f"it is under {quoted(away)}")
        if entry.ticked or not is_name_heading(text):
            entries.append(entry)
    return entries


def read_lines(rows: Sequence[Row]) -> list[Entry]:
    lines = list(_unwrapped(rows))
    entries = read_cells(lines, typed=True)
    prose = {e.row for e in entries if e.ticked and shape.is_sentence_case(e.people[0])}
    if 2 * len(prose) < sum(entry.ticked for entry in entries):
        entries = [e.left_out(NOT_A_NAME) if e.row in prose else e for e in entries]
    apart = _outside_the_run(entries)
    apart |= _edges([entry for entry in entries if entry.row not in apart], dict(lines))
    why = "it stands apart from the list"
    entries = [e.left_out(why) if e.row in apart and e.ticked else e for e in entries]
    names = [entry for entry in entries if entry.ticked]
    ends = (names[0], names[-1]) if len(names) > _A_RUN else ()
    odd = {e.row for e in ends if not e.doubt and (is_unlike(e, names) or _is_longest(e, names))}
    why = "it is unlike the other names"
    return [replace(e, doubt=why) if e.row in odd else e for e in entries]


def is_unlike(entry: Entry, names: Sequence[Entry]) -> bool:
    """Not a first and a last name, as nearly all the others are."""
    plain = [_is_full_name(other) for other in names if other is not entry]
    return not _is_full_name(entry) and 5 * sum(plain) > 4 * len(plain)


def _is_longest(entry: Entry, names: Sequence[Entry]) -> bool:
    """As a title is."""
    words = [other.people[0].count(" ") for other in names if other is not entry]
    return entry.people[0].count(" ") > max(1, *words)


def _is_full_name(entry: Entry) -> bool:
    name = entry.people[0]
    return not shape.is_one_word(name) and not any(map(str.isdigit, name))


def _is_heading(text: str, entry: Entry) -> bool:
    words = words_of(text)
    numbered = not entry.ticked and len(words) == 2 and words[1].isdigit() and ":" not in text
    # Waiting list is a heading, but Waite is a name.
    about_a_list = 0 < len(words) <= 2 and words[-1].endswith(("list", "ed", "ing", "s"))
    reserves = about_a_list and shape.says_not_coming(text.partition(" ")[0])
    named = is_name_heading(text) and not any(map(str.isdigit, text))
    labelled = ":" in text and not entry.ticked and not shape.says_not_coming(text)
    return text.endswith(":") or labelled or numbered or named or reserves


def _unwrapped(rows: Sequence[Row]) -> Iterator[tuple[int, str]]:
    """A mail program breaks a long sentence of names wherever the line is full."""
    number, parts = 0, list[str]()
    for previous, row in pairwise([NO_HEADER, *rows]):
        in_quotes = len(row.cells) == 1 and row.typed.startswith('"')
        text = row.typed if row.typed and not in_quotes else "\t".join(row.cells)
        last = parts[-1].rstrip() if parts else ""
        full = len(last) > _WRAPPED_LINE and last.count(",") > 1 and last[-1] not in ".!?:"
        if not (full and previous.number + 1 == row.number):
            if parts:
                yield number, " ".join(parts)
            number, parts = row.number, []
        parts.append(text.strip())
    if parts:
        yield number, " ".join(parts)


def _outside_the_run(entries: Sequence[Entry]) -> set[int]:
    """Rows like names that prose parts from the list: a title above it, a signature below."""
    blocks = [list(block) for _, block in groupby(entries, lambda e: e.doubt == NOT_A_NAME)]
    sizes = [sum(len(entry.people) for entry in block if entry.ticked) for block in blocks]
    solid = [n for n, size in enumerate(sizes) if size >= min(_A_RUN, max(sizes))]
    outside = [*blocks[: solid[0]], *blocks[solid[-1] + 1 :]] if solid else []
    return {entry.row for block in outside for entry in block}


def _edges(entries: Sequence[Entry], lines: dict[int, str]) -> set[int]:
    """The rows at either end of the run that are unlike the rest of it."""
    names = [entry for entry in entries if entry.doubt not in (NOT_A_NAME, A_HEADING)]
    if sum(len(entry.people) for entry in names) <= _A_RUN or len(names) < 2:
        return set()
    labelled = {entry.row for entry in names if entry.team and len(entry.people) == 1}
    if labelled and not mostly([entry.team for entry in names]):
        return labelled | _edges([e for e in names if e.row not in labelled], lines)
    marked = [entry for entry in names if shape.has_marker(lines[entry.row])]
    if len(marked) >= _A_RUN and 2 * len(marked) > len(names):
        return {e.row for e in names if e.row < marked[0].row or e.row > marked[-1].row + 1}
    found = set()
    first, second, *_ = names
    *_, last_but_one, last = names
    spaced = any(b.row > a.row + 1 for a, b in pairwise(names[1:-1]))
    above_a_sentence = len(second.people) >= _A_RUN and len(first.people) == 1
    a_team = len(first.people) > 2 or len(first.people) == len(second.people) == 2
    headed = any(is_name_heading(text) for row, text in lines.items() if row < first.row)
    set_apart = second.row > first.row + 1 and not (spaced or a_team or headed)
    if above_a_sentence or set_apart:
        found.add(first.row)
    full_names = [not shape.is_one_word(name) for entry in names[:-1] for name in entry.people]
    alone = last.row > last_but_one.row + 1 and len(last.people) == 1
    if alone and shape.is_one_word(last.people[0]) and mostly(full_names):
        found.add(last.row)
    return found
