"""The side prizes and the groups' prizes, which pass down where the plan sets a limit."""

from collections import deque
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from engine.prizes._awards import Award, divide, shares_of, step_for
from engine.prizes._plan import SIDE_PRIZES, PrizePlan
from engine.prizes._pot import Prize, PrizeList
from engine.standings import Entry, Place, Row
from engine.standings.results import Kind, Points, display_points
from engine.words import counted, listed

_FIGURES: Mapping[str, tuple[Callable[[Entry], Points], str]] = {
    "loners": (lambda entry: entry.loners, "loner"),
    # Partners set a hand together, so each has the team's figure.
    "euchres": (lambda entry: max(row.euchres for row in entry.rows), "euchre"),
    "best_round": (lambda entry: max(row.best_round for row in entry.rows), "point"),
    "booby": (lambda entry: entry.points, "point"),
}


@dataclass
class _Contest:
    name: str
    lowest: bool
    group: Collection[int] | None = None
    """A group's prize goes by place, and any other by its figure."""
    prizes: list[tuple[str, Prize]] = field(default_factory=list)
    """Those still to give, each with its label, for the best first."""
    tiers: deque[list[Entry]] = field(default_factory=deque)
    """Those still in line."""
    passed_down: bool = False
    awards: list[Award] = field(default_factory=list)


def there_throughout(row: Row) -> bool:
    missed = (Kind.ABSENT, Kind.FORFEITED, Kind.NOT_PLAYED)
    return not any(outcome.kind in missed for outcome in row.outcomes.values())


def side_awards(
    plan: PrizePlan,
    prizes: PrizeList,
    places: Sequence[Place],
    groups: Mapping[str, Collection[int]],
    barred: Collection[int] = (),
    can_be_last: Callable[[Row], bool] = there_throughout,
) -> list[Award]:
    """`places` are of a stage that everyone played, so that like is compared with like.

    The largest prize is given first, so that someone who may have only one has the best.
    """
    contests, barred = list(_contests(plan, prizes, groups)), set(barred)
    if not contests:
        return []
    ranked = [(place.rank, line) for place in places for e in place.entries for line in e.lines]
    for contest in contests:
        among = [
            (rank, entry)
            for rank, entry in ranked
            if any(row.played for row in entry.rows)
            and (not contest.lowest or all(map(can_be_last, entry.rows)))
        ]
        contest.tiers.extend(_tiers(contest, among))
    while unsettled := [contest for contest in contests if contest.prizes and contest.tiers]:
        contest = max(unsettled, key=lambda each: each.prizes[0][1].cents)
        if winners := [e for e in contest.tiers.popleft() if barred.isdisjoint(e.players)]:
            _award(contest, winners, plan.unit)
            if plan.one_side_prize:
                barred.update(player for entry in winners for player in entry.players)
        else:
            contest.passed_down = True
    return [award for contest in contests for award in contest.awards]


def _contests(
    plan: PrizePlan, prizes: PrizeList, groups: Mapping[str, Collection[int]]
) -> Iterator[_Contest]:
    by_group: dict[tuple[str, bool], _Contest] = {}
    for each, prize in zip(plan.group_prizes, prizes.groups, strict=True):
        contest = _Contest("group", each.lowest, set(groups.get(each.group, ())))
        by_group.setdefault((each.group, each.lowest), contest).prizes.append((each.label, prize))
    yield from by_group.values()
    for name, label in SIDE_PRIZES.items():
        if name in prizes.sides:
            yield _Contest(name, name == "booby", prizes=[(label, prizes.sides[name])])


def _tiers(contest: _Contest, among: Sequence[tuple[int, Entry]]) -> list[list[Entry]]:
    """Those who are level together, and the strongest claim first."""
    by_merit: dict[Points, list[Entry]] = {}
    for rank, entry in among:
        if contest.group is None:
            figure = _FIGURES[contest.name][0](entry)
            if figure or contest.lowest:
                by_merit.setdefault(figure, []).append(entry)
        elif entry.can_win and all(player in contest.group for player in entry.players):
            by_merit.setdefault(-rank, []).append(entry)
    return [by_merit[merit] for merit in sorted(by_merit, reverse=not contest.lowest)]


def _award(contest: _Contest, winners: Sequence[Entry], unit: int) -> None:
    """Those who are level share the next prizes."""
    covered, contest.prizes = contest.prizes[: len(winners)], contest.prizes[len(winners) :]
    players = [player for entry in winners for player in entry.players]
    parts = divide(sum(prize.cents for _, prize in covered), players, step_for(unit, winners))
    words = listed(dict.fromkeys(prize.words for _, prize in covered if prize.words), "or")
    label, tied = covered[0][0], len(winners) > 1
    said = [f"shared by {len(winners)}"] if tied else []
    if contest.passed_down:
        said.append("passed down")
    for entry in winners:
        note = ", ".join([_figure(contest, entry), *said])
        contest.awards.append(
            Award(contest.name, label, shares_of(entry, parts), note, words, tied)
        )


def _figure(contest: _Contest, entry: Entry) -> str:
    if contest.group is not None:
        return counted(display_points(entry.points), "point")
    figure, noun = _FIGURES[contest.name]
    return counted(display_points(figure(entry)), noun)
