"""The teams of a season, recognized from one evening to the next, and who has met whom."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from engine.layout import TWO
from engine.movements import league
from engine.seating import League, Seating, Table
from engine.standings.season import SeasonScoring
from tournament.names import name_key
from tournament.queries.club.seasons import Evening
from tournament.reports.club.summaries import Regular, TeamNight, TeamShowing

_Lineup = frozenset[int | str]


def _lineup(regulars: Iterable[Regular]) -> _Lineup:
    return frozenset(each.person or name_key(each.name) for each in regulars)


def _together(regulars: Iterable[Regular]) -> str:
    return " & ".join(each.name for each in regulars)


@dataclass
class Team:
    id: int
    own_name: str = ""
    division: int | None = None
    """Of its latest evening that had divisions."""
    dropped_out: bool = False
    known_as: set[str] = field(default_factory=set)
    """Every name that it has played under, as names are matched."""
    lineups: Counter[_Lineup] = field(default_factory=Counter)
    latest: dict[_Lineup, tuple[Regular, ...]] = field(default_factory=dict)

    @property
    def usual(self) -> _Lineup:
        return self.lineups.most_common(1)[0][0]

    @property
    def regulars(self) -> tuple[Regular, ...]:
        """Those who have started for it most often, since it last changed a partner for good."""
        return self.latest[self.usual]

    @property
    def members(self) -> str:
        return _together(self.regulars)

    @property
    def name(self) -> str:
        return self.own_name or self.members


class Teams:
    """Nothing here is stored, so evenings can be corrected, added or taken out in any order."""

    def __init__(
        self, nights: Mapping[Evening, TeamNight], scoring: SeasonScoring, names: Mapping[int, str]
    ) -> None:
        self.nights = nights
        self.by_id: dict[int, Team] = {}
        self.scoring = scoring
        self.names = names
        self._dropped_out = set(map(name_key, scoring.dropped_out))
        self.chosen_divisions = {
            name_key(name): at for at, division in enumerate(scoring.divisions) for name in division
        }
        in_order_made = sorted(nights, key=lambda evening: (evening.created_at, evening.held_on))
        self.ids = {
            evening: self.enter(nights[evening].teams, copied=bool(evening.follows_id))
            for evening in in_order_made
        }
        """By evening, and by a team's number on that evening."""

    @property
    def playing(self) -> list[int]:
        return [team.id for team in self.by_id.values() if not team.dropped_out]

    @property
    def divisions(self) -> tuple[tuple[int, ...], ...]:
        """As chosen for the season, or else as last drawn. A new team joins the smallest."""
        chosen, found = self.chosen_divisions, defaultdict[int | None, list[int]](list)
        for team in self.by_id.values():
            named = (chosen[name] for name in team.known_as if name in chosen)
            drawn = None if chosen and team.division not in chosen.values() else team.division
            found[min(named, default=drawn)].append(team.id)
        new = found.pop(None, [])
        divisions = [found[at] for at in sorted(at for at in found if at is not None)] or [[]]
        for team_id in new:
            min(divisions, key=len).append(team_id)
        return tuple(tuple(sorted(division)) for division in divisions if division)

    def _recognize(self, showings: Mapping[int, TeamShowing]) -> dict[int, int]:
        found: dict[int, int] = {}
        free = dict(self.by_id)
        lineups = {number: _lineup(each.regulars) for number, each in showings.items()}
        names = {number: name_key(each.own_name) for number, each in showings.items()}
        tests: Sequence[Callable[[int, Team], object]] = (
            lambda n, team: lineups[n] in team.lineups,
            lambda n, team: names[n] in team.known_as,
            lambda n, team: self._is_known_by_one_partner(showings[n], team),
        )
        for same in tests:
            for number in sorted(showings.keys() - found):
                if team := next((team for team in free.values() if same(number, team)), None):
                    found[number] = free.pop(team.id).id
        new = sorted(showings.keys() - found)
        return found | {number: at for at, number in enumerate(new, len(self.by_id) + 1)}

    def _is_known_by_one_partner(self, showing: TeamShowing, team: Team) -> bool:
        if showing.own_name and team.own_name:  # and they differ
            return False
        if team.dropped_out and name_key(_together(showing.regulars)) not in self._dropped_out:
            return False  # a pair formed since then
        return not team.usual.isdisjoint(_lineup(showing.regulars))

    def enter(self, showings: Mapping[int, TeamShowing], *, copied: bool = False) -> dict[int, int]:
        """Take in one more evening's teams, and answer their ids by number.

        A `copied` evening began with last week's regulars, so a new one is there for good.
        """
        ids = self._recognize(showings)
        divided = any(showing.division for showing in showings.values())
        for number, team_id in ids.items():
            showing, team = showings[number], self.by_id.setdefault(team_id, Team(team_id))
            lineup = _lineup(showing.regulars)
            if copied and lineup not in team.lineups:
                team.lineups = Counter(dict.fromkeys(team.lineups, 0))
            team.lineups[lineup] += 1
            team.latest[lineup] = tuple(
                Regular(self.names.get(each.person or 0, each.name), each.person)
                for each in showing.regulars
            )
            team.own_name = showing.own_name or team.own_name
            team.division = showing.division if divided else team.division
            as_entered = _together(showing.regulars)
            team.known_as |= set(map(name_key, (team.name, team.members, as_entered)))
            team.dropped_out = not self._dropped_out.isdisjoint(team.known_as)
        return ids

    def rounds_of(self, evening: Evening) -> tuple[Seating, ...]:
        """An evening's match-ups, as the engine's leagues have them."""
        ids = self.ids[evening]
        return tuple(
            Seating(
                tuple(Table(n, (ids[a], ids[b]), TWO) for n, (a, b) in round_.tables.items()),
                tuple(ids[number] for number in round_.byes),
            )
            for round_ in self.nights[evening].schedule
        )

    def league_after(self, evenings: Iterable[Evening]) -> League:
        rounds = (seating for evening in evenings for seating in self.rounds_of(evening))
        return league.after(League(self.divisions), rounds)
