"""Who plays with whom where partners are fixed."""

from collections.abc import Sequence
from itertools import combinations

from engine.errors import ImpossibleError, MalformedError
from engine.movements._words import people
from engine.seating import DrawRequest
from engine.words import counted

Team = tuple[int, ...]


def teams_of(request: DrawRequest) -> tuple[Team, ...]:
    """The teams of a round robin or a knockout, best seed first.

    Store them when play begins and pass them back as `teams`, so that no later change to the
    roster can shift them. Anybody else who attends is paired off after them, until a knockout's
    first game begins.
    """
    size = len(request.format.layout.sides[0])
    taken = _check_given(request, size)
    loose = sorted(_entrants(request) - taken)
    formed, spare = _pair_off(request, loose, size)
    # A bracket that is already made can go ahead without a latecomer.
    seeded = request.format.movement == "knockout" and request.teams
    if not (request.kept or request.mending or seeded) and set(spare) & set(request.attendance[0]):
        raise ImpossibleError(
            "no_partner",
            f"Teams have {size} players, which leaves {people(request, spare)} without a team. "
            f"Add {counted(size - len(spare), 'more player')}, take {len(spare)} off the list, "
            "or choose a movement in which partners change.",
        )
    teams = (*request.teams, *formed)
    if len(teams) < 2 and not request.kept:
        raise ImpossibleError(
            "too_few_teams", "There must be at least 2 teams in round 1. Add more players."
        )
    return teams


def second_color(request: DrawRequest) -> frozenset[int]:
    """One of two groups: the people given, or else the even numbers."""
    return request.second_colour or frozenset(p for p in _ever_there(request) if p % 2 == 0)


def facing(one: Sequence[int], other: Sequence[int]) -> tuple[int, ...]:
    """Two sides in alternate seats."""
    return tuple(player for pair in zip(one, other, strict=True) for player in pair)


def _ever_there(request: DrawRequest) -> set[int]:
    return request.everyone.union(*(seating.seated for seating in request.kept.values()))


def _entrants(request: DrawRequest) -> set[int]:
    if request.format.movement != "knockout":
        return _ever_there(request)
    if request.teams and request.kept:
        return set()
    started = request.kept[1].seated if 1 in request.kept else ()
    return {*request.attendance[0], *started}


def _check_given(request: DrawRequest, size: int) -> set[int]:
    taken: set[int] = set()
    for team in request.teams:
        if len(team) != size:
            raise MalformedError(
                "bad_team",
                f"A team in this game has {counted(size, 'player')}, "
                f"but one has {len(team)}: {people(request, team) or 'nobody'}.",
            )
        for player in team:
            if player in taken:
                raise MalformedError("bad_team", f"{request.name(player)} is in two teams.")
            taken.add(player)
    return taken


def _pair_off(request: DrawRequest, loose: list[int], size: int) -> tuple[list[Team], list[int]]:
    """Teams in order of number, except as wishes ask, and the people left over."""
    free = dict.fromkeys(loose)
    forming: list[list[int]] = []
    for couple in request.wishes.partners_first if size > 1 else ():
        if all(player in free for player in couple):
            forming.append(list(couple))
            for player in couple:
                del free[player]
    never = request.wishes.never
    teams: list[Team] = []
    spare: list[int] = []
    while forming or free:
        team = forming.pop() if forming else []
        while free and len(team) < size:
            welcome = (p for p in free if not any((p, q) in never for q in team))
            team.append(next(welcome, next(iter(free))))
            del free[team[-1]]
        if len(team) == size:
            teams.append(tuple(team))
        else:
            spare += team
    whole = len(spare) - len(spare) % size
    teams += [tuple(spare[first : first + size]) for first in range(0, whole, size)]
    _part_unwilling(teams, never)
    return sorted(tuple(sorted(team)) for team in teams), spare[whole:]


def _part_unwilling(teams: list[Team], never: frozenset[tuple[int, int]]) -> None:
    """The last people to be paired had no choice, so they trade with an earlier team."""

    def willing(team: Team) -> bool:
        return never.isdisjoint(combinations(team, 2))

    for index in range(len(teams)):
        for other in reversed(range(len(teams))):
            ours, theirs = teams[index], teams[other]
            if willing(ours):
                break
            traded = (theirs[-1], *ours[1:]), (*theirs[:-1], ours[0])
            if other != index and all(map(willing, traded)):
                teams[index], teams[other] = traded
