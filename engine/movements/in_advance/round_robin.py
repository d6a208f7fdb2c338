"""Fixed teams meet each other in turn, within one event or as a night of a league."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from math import inf

from engine.errors import ImpossibleError
from engine.movements._match_ups import BYE, MatchUps, Pairing, cycle, pairing, with_teams
from engine.movements._room import table_numbers
from engine.movements._table_changes import keep_moving
from engine.movements._teams import Team, facing, teams_of
from engine.movements._words import in_rounds, people
from engine.seating import UNDRAWN, Draw, DrawRequest, League, Seating, Table


def draw(request: DrawRequest) -> Draw:
    stage = _Stage(request)
    rounds = {}
    for number in range(1, len(request.attendance) + 1):
        rounds[number] = request.kept[number] if number in request.kept else stage.seat(number)
        stage.record(number, rounds[number])
    untold = [n for n in rounds if n not in request.kept and n not in request.printed]
    rounds = keep_moving(rounds, untold, request.wishes.fixed_tables)
    return Draw(tuple(rounds.values()), tuple(stage.warnings()))


def divisions_of(request: DrawRequest) -> tuple[tuple[Team, ...], ...]:
    """The teams of a round robin, division by division."""
    teams = _by_id(request, teams_of(request))
    divisions = _league(request, teams).divisions
    return tuple(tuple(teams[team] for team in each if team in teams) for each in divisions)


def _by_id(request: DrawRequest, teams: Sequence[Team]) -> dict[int, Team]:
    """A team that was given no id takes the next one, so that ids are usually 1, 2, 3."""
    format = request.format
    found: dict[int, Team] = {}
    given = {row[0]: row[1] for row in format.team_ids}
    known = [team for each in format.league.divisions for team in each] if given else []
    unused = count(max((*known, *given.values()), default=0) + 1)
    for team in teams:
        ids = (given[player] for player in team if player in given and given[player] not in found)
        found[next(ids, None) or next(unused)] = team
    return found


def _league(request: DrawRequest, teams: dict[int, Team]) -> League:
    league, wanted = request.format.league, request.format.divisions
    if league.divisions or wanted == 1:
        return with_teams(league, teams)
    if len(teams) < 2 * wanted and not (request.kept or request.mending):
        raise ImpossibleError(
            "too_few_teams",
            f"{wanted} divisions need {2 * wanted} teams, and you have {len(teams)}. "
            "Choose fewer divisions.",
        )
    # Seeds are dealt out and back, so that the divisions are as strong as each other.
    snake = [*range(wanted), *reversed(range(wanted))]
    dealt = [(snake[seed % len(snake)], team) for seed, team in enumerate(teams)]
    divisions = (tuple(team for at, team in dealt if at == each) for each in range(wanted))
    return replace(league, divisions=tuple(divisions))


class _Stage:
    def __init__(self, request: DrawRequest) -> None:
        self._request = request
        self._teams = _by_id(request, teams_of(request))
        self._team_of = {player: id_ for id_, team in self._teams.items() for player in team}
        fixed = request.wishes.fixed_tables
        self._home = {team: fixed[p] for p, team in self._team_of.items() if p in fixed}
        self._match_ups = MatchUps(_league(request, self._teams), self._neither_can_move)
        self._first_deals: Counter[int] = Counter()
        self._early_repeats: list[int] = []
        self._stranded: dict[int, list[int]] = {}

    def seat(self, number: int) -> Seating:
        present = set(self._request.attendance[number - 1])
        ready, told = self._ready(number), self._told(number)
        for player in sorted(present):
            if self._team_of.get(player) not in ready:
                self._stranded.setdefault(player, []).append(number)
        if self._request.cards_final and told:
            pairings = self._as_printed(number, ready, told)
        else:
            pairings = self._match_ups.pairings(ready)
        games = [game for game in pairings if BYE not in game]
        if number <= self._cycle() and any(self._match_ups.met[game] for game in games):
            self._early_repeats.append(number)
        tables = tuple(
            replace(told[game], number=n) if game in told else self._table(n, game)
            for n, game in sorted(self._numbered(number, games).items())
        )
        return Seating(tables, tuple(sorted(present.difference(Seating(tables).seated))))

    def record(self, number: int, seating: Seating) -> None:
        idle, games = self._ready(number), []
        for table in seating.tables:
            teams = [self._team_of[p] for p in table.players[:2] if p in self._team_of]
            idle.difference_update(teams)
            self._first_deals.update(teams[:1])
            if len(teams) == 2:
                games.append(pairing(*teams))
        self._match_ups.record([*games, *((BYE, team) for team in idle)])

    def warnings(self) -> Iterator[str]:
        # Over a season, return games are expected.
        if not self._request.format.league.rounds:
            last = self._cycle()
            if len(self._request.attendance) > last:
                yield f"The teams have all met by round {last}, so later rounds are return games."
            if self._early_repeats:
                yield f"Some teams meet for a second time {in_rounds(self._early_repeats)}."
        for player, numbers in self._stranded.items():
            who = people(self._request, [player])
            yield f"{who} has no full team {in_rounds(numbers)}, and sits out."

    def _cycle(self) -> int:
        return max(cycle(len(division)) for division in self._match_ups.divisions)

    def _neither_can_move(self, one: int, other: int) -> bool:
        return one in self._home and self._home.get(other, self._home[one]) != self._home[one]

    def _ready(self, number: int) -> set[int]:
        present = set(self._request.attendance[number - 1])
        return {id_ for id_, team in self._teams.items() if present.issuperset(team)}

    def _told(self, number: int) -> dict[Pairing, Table]:
        """The printed games that are still between two of the teams."""
        told = {}
        for table in self._request.printed.get(number, UNDRAWN).tables:
            teams = [self._team_of.get(player, BYE) for player in table.players]
            if table.layout == self._request.format.layout and teams[2:] == teams[:-2]:
                told[pairing(*teams[:2])] = table
        return told

    def _as_printed(
        self, number: int, ready: set[int], told: dict[Pairing, Table]
    ) -> list[Pairing]:
        """Printed games stand, but each team that is new to the field may break one up."""
        pairings = []
        printed = self._request.printed
        # A team whose members came one at a time has been printed, but only as sitting out.
        seated = {
            p for n in range(number - 1, number + 2) if n in printed for p in printed[n].seated
        }
        new = ready - {self._team_of.get(player) for player in seated}
        for division in self._match_ups.divisions:
            here = ready.intersection(division)
            cost = self._match_ups.costs(division, here)
            standing = [game for game in told if here.issuperset(game)]
            rest = self._match_ups.pair_off(division, here.difference(*standing))
            for team in sorted(new & here):
                [own] = [game for game in rest if team in game]
                other = own[0] if own[1] == team else own[1]
                trades = [
                    (cost(one) + cost(two) - cost(own) - cost(game), game, one, two)
                    for game in standing
                    for one, two in (
                        (pairing(team, stays), pairing(other, goes))
                        for stays, goes in (game, game[::-1])
                    )
                ]
                if trades and (best := min(trades))[0] < 0:
                    standing.remove(best[1])
                    rest = [*(game for game in rest if game != own), *best[2:]]
            pairings += standing + rest
        return pairings

    def _numbered(self, number: int, games: list[Pairing]) -> dict[int, Pairing]:
        """A game goes to a team that cannot move, or else stays where its teams were told."""
        printed = self._request.printed.get(number, UNDRAWN).tables
        told = {self._team_of.get(p, BYE): table.number for table in printed for p in table.players}
        placed: dict[int, Pairing] = {}

        def place(waiting: list[Pairing], tables: dict[int, int], most: float) -> list[Pairing]:
            left = []
            for game in waiting:
                open_ = [
                    tables[team]
                    for team in game
                    if team in tables and tables[team] <= most and tables[team] not in placed
                ]
                if open_:
                    placed[open_[0]] = game
                else:
                    left.append(game)
            return left

        roaming = place(games, self._home, inf)
        # Unless the cards are final, the last tables close first.
        last = inf if self._request.cards_final else len(games)
        moving = place(roaming, told, last)
        free = table_numbers(len(moving), (), taken=placed)
        return placed | dict(zip(free, moving, strict=True))

    def _table(self, number: int, game: Pairing) -> Table:
        dealing, other = sorted(game, key=self._first_deals.__getitem__)
        first = self._teams[dealing]
        turn = self._first_deals[dealing] % len(first)
        players = facing(first[turn:] + first[:turn], self._teams[other])
        return Table(number, players, self._request.format.layout)
