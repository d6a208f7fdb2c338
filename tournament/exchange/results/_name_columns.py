"""Which columns of a club's sheet hold the players, and on which side each is."""

from tournament.exchange.results._cells import Holds
from tournament.exchange.results._guess import NAMES, Guess
from tournament.exchange.results._headings import heading
from tournament.exchange.results.columns import Role
from tournament.exchange.tables.cells import mostly

_MOST_TO_COMPARE = 12


def find_names(guess: Guess) -> None:
    wordy = guess.unknown(Holds.WORDS)
    plainly = any(guess.titles[c].is_known and guess.titles[c].over_names in NAMES for c in wordy)
    for column in wordy:
        title = guess.titles[column]
        role = title.over_names
        if role in NAMES and _is_a_verdict(guess, column):
            role = Role.WINNER if title.words & {"winner", "winners"} else Role.IGNORE
        elif role is Role.PLAYER and plainly and not (title.is_known or title.is_partner):
            role = None  # as under Spouse's name
        guess.take(role, [column])
    _drop_team_names(guess)
    unknown = guess.unknown(Holds.WORDS)[:_MOST_TO_COMPARE]
    for column in sorted(unknown, key=lambda each: bool(guess.titles[each].over_numbers)):
        guess.take(_by_contents(guess, column, len(unknown)), [column])
    if not guess.having(Role.PLAYER):
        guess.take(Role.PLAYER, guess.having(Role.LAST_NAME)[:1])
    if not guess.having(Role.PLAYER):
        _find_by_number(guess)


def _is_a_verdict(guess: Guess, column: int) -> bool:
    """As in a column of winners: it repeats a name from its own row, or says Us or Them."""
    named, cells = guess.having(*NAMES)[:_MOST_TO_COMPARE], guess.table.cells
    if not named:
        return False
    if _are_labels(guess, column) and not _are_labels(guess, named[0]):
        return True
    rows = zip(cells[column], *(cells[other] for other in named), strict=True)
    return mostly([any(cell in name for name in names) for cell, *names in rows if cell])


def _are_labels(guess: Guess, column: int) -> bool:
    return mostly([len(cell) == 1 or heading(cell).is_known for cell in guess.table.filled[column]])


def _drop_team_names(guess: Guess) -> None:
    named = guess.having(*NAMES)
    teams = [c for c in named if guess.titles[c].is_team and not guess.holds_pairs(c)]
    has_a_first = any(not guess.titles[c].is_partner for c in named if c not in teams)
    if has_a_first and len(named) >= 2 * len(teams):
        guess.take(Role.IGNORE, teams)


def _by_contents(guess: Guess, column: int, wordy_columns: int) -> Role | None:
    people, named = guess.people([column]), guess.having(*NAMES)
    different = set(people)
    if not named:
        is_an_answer = len(different) < 3 < len(people)
        is_a_series = mostly([heading(cell).over_numbers for cell in guess.table.filled[column]])
        return None if is_an_answer or is_a_series else Role.PLAYER
    if guess.titles[column].over_numbers or _is_a_verdict(guess, column):
        return None
    is_full = 3 * len(guess.table.filled[column]) > 2 * len(guess.table.filled[named[0]])
    in_pairs = guess.holds_pairs(column) and guess.holds_pairs(named[0])
    if is_full and (in_pairs or 2 * len(different & {*guess.people(named)}) > len(different)):
        return Role.PLAYER
    if guess.titles[named[0]].over_names or not is_full or 2 * len(different) <= len(people):
        return None
    if wordy_columns >= 4:
        return Role.PLAYER
    one_word = mostly([" " not in name for name in guess.people([named[-1], column])])
    return Role.LAST_NAME if one_word and column == named[-1] + 1 else None


def _find_by_number(guess: Guess) -> None:
    for column in guess.unknown(Holds.NUMBER, Holds.TWO_NUMBERS):
        title = guess.titles[column]
        if not title.over_numbers and (title.is_about_people or guess.holds_pairs(column)):
            guess.take(title.over_names or Role.PLAYER, [column])
    numbers = guess.unknown(Holds.NUMBER)
    if guess.having(Role.PLAYER) or not guess.table.header.cells or not numbers:
        return
    # Turned sideways, the word that was over the rounds is over the players.
    in_the_corner = guess.table.grid.sideways and guess.titles[numbers[0]].over_numbers
    numbered = [column for column in numbers if guess.titles[column].is_players_number]
    guess.take(Role.PLAYER, numbers[:1] if in_the_corner is Role.ROUND else numbered[:1])


def find_sides(guess: Guess) -> None:
    named, titles = guess.having(Role.PLAYER), guess.titles
    if guess.having(Role.PART, Role.RUNNING) and not guess.having(Role.ROUND):
        # A row is a whole card, so its partners and opponents in each round have their own.
        by_round = [c for c in named[1:] if titles[c].is_partner and titles[c].is_numbered]
        guess.take(Role.IGNORE, named[1:] if len(named) > 2 else by_round)
        guess.take(Role.IGNORE, guess.having(Role.OPPONENT, Role.AGAINST))
        return
    scores = guess.having(Role.POINTS, Role.AGAINST, Role.TOTAL) or guess.unknown(Holds.NUMBER)
    if guess.has_two_sides() or len(named) not in (2, 4) or len(scores) == len(named) == 4:
        return
    half = len(named) // 2
    is_parted = any(named[half - 1] < column < named[half] for column in scores)
    if len(named) == 4 and (is_parted or titles[named[1]].is_partner):
        guess.take(Role.OPPONENT, named[half:])
    elif len(named) == 4:
        guess.ask("It does not say who are partners and who are their opponents.", named[1:])
    elif any(titles[column].is_partner for column in named):
        return
    elif all(map(guess.holds_pairs, named)) or (is_parted and len(scores) > 1):
        guess.take(Role.OPPONENT, named[1:])
    elif len(scores) == 2 or Holds.TWO_NUMBERS in (guess.table.holds[c] for c in scores):
        guess.ask("It does not say whether the two are partners or opponents.", named[1:])
