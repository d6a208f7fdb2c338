"""Which teams meet in a round: by the circle method, mended around any change to the field."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from functools import cache
from itertools import starmap

from engine.seating import League

Pairing = tuple[int, int]
"""Two teams' ids, the lower first, or `BYE` and one."""

BYE = -1

_TURNS_TRIED = 48
_LONGEST_CHAIN = 6
_STEPS_A_CHAIN = 200

# What a pairing costs.
_AGAIN_TONIGHT = 1
_MEETING = 4
_EARLY_BYE = 10_000
_BARRED = 10_000_000


def pairing(one: int, other: int) -> Pairing:
    return (one, other) if one < other else (other, one)


def with_teams(league: League, teams: Iterable[int]) -> League:
    """The league after each team that is new to it has joined its smallest division."""
    divisions = [list(division) for division in league.divisions or [()]]
    for team in sorted(set(teams).difference(*divisions)):
        min(divisions, key=len).append(team)
    return replace(league, divisions=tuple(map(tuple, divisions)))


def cycle(teams: int) -> int:
    """The rounds in which so many teams all meet."""
    return max(1, teams - 1 + teams % 2)


class MatchUps:
    """One night of a league. Ask for each round's pairings, and record what is played."""

    def __init__(
        self, league: League, barred: Callable[[int, int], bool] = lambda one, other: False
    ) -> None:
        self.divisions = league.divisions
        self.met = Counter({pairing(one, other): times for one, other, times in league.meetings})
        self.met.update({(BYE, team): times for team, times in league.byes})
        self._barred = barred
        self._round = league.rounds
        self._tonight: Counter[Pairing] = Counter()
        self._attended: Counter[int] = Counter()
        for (one, other), times in self.met.items():
            self._attended.update({one: times, other: times})

    def record(self, pairings: Collection[Pairing]) -> None:
        self.met.update(pairings)
        self._tonight.update(pairings)
        self._attended.update(team for each in pairings for team in each)
        self._round += 1

    def league(self) -> League:
        met = sorted(self.met.items())
        return League(
            self.divisions,
            tuple((one, other, times) for (one, other), times in met if one != BYE),
            tuple((team, times) for (one, team), times in met if one == BYE),
            self._round,
        )

    def pairings(self, ready: Collection[int]) -> list[Pairing]:
        return [each for division in self.divisions for each in self.pair_off(division, ready)]

    def pair_off(self, division: Sequence[int], ready: Collection[int]) -> list[Pairing]:
        """The circle's next turn, or a cheaper one, with opponents traded wherever that helps."""
        here = {team for team in division if team in ready}
        cost, turns = self.costs(division, here), cycle(len(division))
        options = []
        for ahead in range(min(turns, _TURNS_TRIED)):
            pairings = _turn(division, (self._round + ahead) % turns, here)
            options.append((sum(map(cost, pairings)), ahead, pairings))
            if not options[-1][0]:
                return pairings
        return _Trades(min(options)[-1], cost).improved()

    def costs(self, division: Sequence[int], here: Collection[int]) -> Callable[[Pairing], int]:
        # A team that was away is credited with the byes that it would have had.
        byes = {
            team: self.met[BYE, team] + (self._round - self._attended[team]) // len(division)
            for team in here
        }
        fewest = min(byes.values(), default=0)

        @cache
        def cost(game: Pairing) -> int:
            again = _AGAIN_TONIGHT * self._tonight[game]
            if game[0] == BYE:
                return _EARLY_BYE * (byes[game[1]] - fewest) + again
            return _MEETING * self.met[game] ** 2 + again + _BARRED * self._barred(*game)

        return cost


def _turn(division: Sequence[int], turn: int, here: set[int]) -> list[Pairing]:
    """Teams whose opponents in the circle are away play each other."""
    ring, places = cycle(len(division)), [*division, BYE, BYE]
    circle = [(turn, ring)]
    circle += [((turn + gap) % ring, (turn - gap) % ring) for gap in range(1, ring // 2 + 1)]
    games = (pairing(places[one], places[other]) for one, other in circle)
    pairings = list(filter(here.issuperset, games))
    unmatched = sorted(here.difference(*pairings))
    if len(here) % 2:
        unmatched.insert(0, BYE)
    return pairings + list(zip(unmatched[::2], unmatched[1::2], strict=True))


class _Trades:
    """Passes opponents along chains of games for as long as some chain costs less."""

    def __init__(self, pairings: list[Pairing], cost: Callable[[Pairing], int]) -> None:
        self._cost = cost
        self._opponent = {one: other for game in pairings for one, other in (game, game[::-1])}
        self._choices: dict[int, list[tuple[int, int]]] = {}
        self._steps = 0

    def improved(self) -> list[Pairing]:
        while sum(map(self._trade, self._opponent)):
            pass
        return list(dict.fromkeys(starmap(pairing, self._opponent.items())))

    def _trade(self, team: int) -> bool:
        self._steps = _STEPS_A_CHAIN
        opponent = self._opponent
        saved = self._cost(pairing(team, opponent[team]))
        if not saved or not (chain := self._extend([opponent[team], team], saved)):
            return False
        for one, other in zip(chain[1::2], [*chain[2::2], chain[0]], strict=True):
            opponent[one], opponent[other] = other, one
        return True

    def _extend(self, chain: list[int], saved: int) -> list[int] | None:
        """`chain` lists the games broken up. Its last team needs an opponent, as does its first."""
        if len(chain) > 2 and saved > self._cost(pairing(chain[-1], chain[0])):
            return chain
        for price, other in self._cheapest(chain[-1]) if len(chain) < 2 * _LONGEST_CHAIN else ():
            if price >= saved or self._steps <= 0:
                break
            if other not in chain:
                self._steps -= 1
                game = other, self._opponent[other]
                freed = self._cost(pairing(*game))
                if found := self._extend([*chain, *game], saved - price + freed):
                    return found
        return None

    def _cheapest(self, team: int) -> list[tuple[int, int]]:
        if team not in self._choices:
            others = (other for other in self._opponent if other != team)
            self._choices[team] = sorted((self._cost(pairing(team, o)), o) for o in others)
        return self._choices[team]
