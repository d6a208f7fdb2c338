"""Which columns of a club's sheet hold the round, the points and the total."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import add, eq
from statistics import median

from tournament.exchange.results._cells import Holds
from tournament.exchange.results._guess import NAMES, SCORES, Guess
from tournament.exchange.results.columns import Role
from tournament.exchange.tables.cells import mostly, runs_from_one, whole_number

_ROWS_TO_ADD_UP = 30
_MOST_TO_ADD_UP = 120
_BESIDE = 3
_RISES_BY_CHANCE = 8


def find_figures(guess: Guess) -> None:
    _go_by_headings(guess)
    _find_round_and_table(guess)
    if not guess.has_two_sides():
        _keep_one_for_each_round(guess)
        _find_series(guess)
        _find_sum(guess)


def _go_by_headings(guess: Guess) -> None:
    for column in guess.having(None):
        role, kind = guess.titles[column].over_numbers, guess.table.holds[column]
        if not any(guess.table.cells[column]):
            role = Role.PART if role is Role.PART else Role.IGNORE
        elif role is Role.LONERS and kind is not Holds.NUMBER:
            role = None
        guess.take(role, [column])
    has_points = bool(guess.having(Role.POINTS, Role.PART))
    numbers = [column for column, kind in enumerate(guess.table.holds) if kind is Holds.NUMBER]
    guess.take(None, (c for c in guess.having(Role.TOTAL) if has_points and c not in numbers))
    for column in guess.unknown(Holds.NUMBER):
        title = guess.titles[column]
        if title.is_second_side and not title.is_about_people and not guess.having(Role.AGAINST):
            guess.take(Role.AGAINST, [column])
        elif (title.is_first_side or title.is_second_side) and not has_points:
            guess.take(Role.AGAINST if title.is_second_side else Role.POINTS, [column])
        elif title.is_about_people or (title.words and title.is_players_number):
            guess.take(Role.IGNORE, [column])
    if not guess.having(*SCORES) and len(guess.having(*NAMES)) + guess.has_two_sides() > 1:
        guess.take(Role.POINTS, guess.unknown(Holds.TWO_NUMBERS)[-1:])


def _find_round_and_table(guess: Guess) -> None:
    """A round is a column of 1, 2, 3 in which nobody has the same number twice."""
    cells = guess.table.cells
    name = (*guess.having(Role.PLAYER)[:1], *guess.having(Role.LAST_NAME)[:1])
    firsts = list(zip(*(cells[column] for column in name), strict=True))
    everyone = guess.people(guess.having(*NAMES))
    is_a_game = len(everyone) > 2 * len(firsts) and not guess.having(Role.PART)
    comes_again = len(set(firsts)) < 0.7 * len(firsts) or is_a_game or guess.has_two_sides()
    if not comes_again and len(set(firsts)) == len(firsts):
        # With a row for each player, a Final round may be one more round's points.
        for column in guess.having(Role.ROUND):
            varies = len(guess.titles[column].words) > 1 and len(set(guess.figures(column))) > 1
            guess.take(None if varies and guess.having(Role.PART) else Role.IGNORE, [column])
    unknown = guess.unknown(Holds.NUMBER)
    for column in unknown[:-1] if not guess.having(*SCORES) else unknown:
        figures = guess.figures(column)
        if not comes_again and _are_places(figures):
            guess.take(Role.IGNORE, [column])
        elif not _counts_from_one(figures):
            continue
        elif len(set(cells[column])) == len(firsts):
            guess.take(Role.IGNORE, [column])
        elif comes_again and firsts:
            once_each = len(set(zip(firsts, cells[column], strict=True))) == len(firsts)
            role = Role.ROUND if once_each and not guess.having(Role.ROUND) else Role.TABLE
            guess.take(None if guess.having(role) else role, [column])


def _are_places(figures: Sequence[int]) -> bool:
    steps = enumerate(pairwise([0, *figures]), 1)
    in_order = all(now in (at, was, was + 1) for at, (was, now) in steps)
    return in_order and len(set(figures)) > 1 and figures[0] == 1


def _counts_from_one(figures: Sequence[int]) -> bool:
    times = Counter(figures)
    evenly = len(times) < 3 or max(times.values()) <= 2 * min(times.values())
    return evenly and runs_from_one(sorted(times)) and len(figures) > 2


def _keep_one_for_each_round(guess: Guess) -> None:
    """Game 1 may have Game 1 sets beside it."""
    by_round: dict[str, list[int]] = defaultdict(list)
    for column in guess.having(Role.PART):
        by_round[guess.titles[column].number].append(column)
    for columns in by_round.values():
        best = max(guess.titles[column].plainness for column in columns)
        kept = [column for column in columns if guess.titles[column].plainness == best]
        guess.take(None, {*columns} - {*kept})
        if len({guess.titles[column].stem for column in kept}) > 1:
            guess.ask("A round has more than one column of figures.", kept)


def _find_series(guess: Guess) -> None:
    """Such as Heat 1 and Heat 2, one date after another, or the 2 and 3 after Round 1."""
    titles = guess.titles
    numbered = [column for column in guess.unknown(Holds.NUMBER) if titles[column].is_numbered]
    stems = Counter(titles[column].stem for column in numbered)
    series = [stem for stem, size in stems.items() if size > 1]
    found = [column for column in numbered if titles[column].stem in series]
    parts = guess.having(Role.PART)
    numbers = [whole_number(titles[column].number) for column in (*parts, *found)]
    if len(series) == 1 and (not parts or runs_from_one(numbers)):
        guess.take(Role.PART, found)


def _find_sum(guess: Guess) -> None:
    if guess.doubt or not guess.unknown(Holds.NUMBER):
        return
    if found := max(_sums(guess), default=None):
        *_, parts, total = found
        guess.take(Role.PART, parts)
        guess.take(Role.TOTAL, [total])


def _sums(guess: Guess) -> Iterator[tuple[int, int, list[int], int]]:
    """Each run of columns that one beside it adds up: in how many rows, how long, and which."""
    numbers = [c for c in guess.having(None, *SCORES) if guess.table.holds[c] is Holds.NUMBER]
    columns = numbers[:_MOST_TO_ADD_UP]
    top = [guess.table.cells[column][:_ROWS_TO_ADD_UP] for column in columns]
    figures = [[whole_number(cell) or 0 for cell in cells] for cells in top]
    for start, sums in enumerate(figures):
        for end in range(start + 1, len(columns)):
            sums = list(map(add, sums, figures[end]))
            beside = (*range(start)[-_BESIDE:], *range(end + 1, len(columns))[:_BESIDE])
            for total in beside:
                agree = sum(map(eq, sums, figures[total]))
                may_be = guess.roles[columns[total]] is not Role.PART
                if may_be and 3 * agree >= 2 * len(sums) and any(sums):
                    yield agree, end - start, columns[start : end + 1], columns[total]


def settle_points(guess: Guess) -> None:
    """Once the sides are known."""
    if guess.has_two_sides() and not guess.having(Role.PART):
        _settle_two_scores(guess)
    else:
        _settle_one_score(guess)
        _settle_running_totals(guess)


def _settle_two_scores(guess: Guess) -> None:
    scores = guess.having(Role.POINTS, Role.AGAINST)
    if len(with_totals := guess.having(Role.POINTS, Role.AGAINST, Role.TOTAL)) == 2:
        scores = with_totals
    scores = scores or guess.having(Role.TOTAL) or guess.unknown(Holds.NUMBER)
    if len(scores) > 2:
        guess.ask("It does not say which figures are the two sides’ points.", scores)
    elif len(scores) == 2:
        if _theirs_comes_first(guess, *scores):
            scores.reverse()
        guess.take(Role.POINTS, scores[:1])
        guess.take(Role.AGAINST, scores[1:])
    elif scores and guess.table.holds[scores[0]] is Holds.NUMBER:
        # With one score to a row, the opponents' must be in rows of their own.
        firsts, opponents = (set(guess.people(guess.having(role))) for role in NAMES)
        if not opponents <= firsts or guess.unknown(Holds.NUMBER):
            doubt = "It does not say which are the opponents’ points."
            guess.ask(doubt, guess.unknown(Holds.NUMBER) or scores)


def _theirs_comes_first(guess: Guess, first: int, second: int) -> bool:
    """A score belongs to the side whose heading it shares a word with, or else goes by order."""
    if against := guess.having(Role.AGAINST):
        return against == [first]
    ours, theirs = (guess.words(guess.having(role)) for role in NAMES)
    own_words = guess.words([first]) - guess.words([second])
    if own_words & (ours ^ theirs):
        return bool(own_words & (theirs - ours))
    return guess.having(Role.OPPONENT)[:1] == guess.having(*NAMES)[:1]


def _settle_one_score(guess: Guess) -> None:
    points, unknown = guess.having(Role.POINTS), guess.unknown(Holds.NUMBER)
    guess.take(Role.IGNORE, guess.having(Role.AGAINST))
    if guess.having(Role.PART):
        guess.take(Role.TOTAL, points)
    elif len(points) > 1 and len(points) != len(guess.having(Role.PLAYER)):
        guess.take(Role.PART, points)
        if len({guess.titles[column].stem for column in points}) > 1:
            guess.ask("It has more than one column of points.", points)
    parts = guess.having(Role.PART)
    if not guess.having(*SCORES):
        _take_bare_figures(guess, unknown)
    elif not parts and len(guess.having(Role.TOTAL)) > 1:
        guess.ask("It has more than one column of totals.", guess.having(Role.TOTAL))
    elif parts and not guess.having(Role.TOTAL):
        near = [column for column in unknown if parts[0] - 1 <= column <= parts[-1] + 1]
        untitled = [c for c in near if guess.titles[c].over_numbers in (None, Role.ROUND)]
        like = [column for column in untitled if _are_alike(guess, [*parts, column])]
        guess.ask("A column beside the rounds may be one more of them.", like)


def _take_bare_figures(guess: Guess, columns: Sequence[int]) -> None:
    if len(columns) == 1:
        guess.take(Role.TOTAL, columns)
    elif len(columns) > 2 and _are_alike(guess, columns) and not guess.words(columns):
        guess.take(Role.PART, columns)
    else:
        guess.ask("It does not say which figures are the points.", columns)


def _are_alike(guess: Guess, columns: Sequence[int]) -> bool:
    usual = [median(figures) for figures in map(guess.figures, columns) if figures]
    return max(usual) <= 2 * min(usual)


def _settle_running_totals(guess: Guess) -> None:
    running, cells = guess.having(Role.RUNNING), guess.table.cells
    if guess.having(Role.POINTS, Role.PART):
        guess.take(Role.IGNORE, running)
    elif running and guess.having(Role.ROUND):
        guess.ask("It has running totals, but not each round’s own points.", running)
    parts = guess.in_order(Role.PART)
    rows = zip(*(cells[column] for column in parts), strict=True)
    figures = [[n for n in map(whole_number, row) if n is not None] for row in rows]
    steps = [later - earlier for row in figures for earlier, later in pairwise(row)]
    if not any(steps) or min(steps) < 0:
        return
    if totals := guess.having(Role.TOTAL):
        ends = zip(figures, map(whole_number, cells[totals[-1]]), strict=True)
        if mostly([row[-1:] == [end] for row, end in ends]):
            guess.take(Role.RUNNING, parts)
    elif len(steps) >= _RISES_BY_CHANCE:
        guess.ask("Its figures rise from round to round, so they may be running totals.", parts)
