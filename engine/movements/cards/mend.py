"""Keeps the cards in people's hands right when somebody comes or goes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache

from engine.layout import FOUR, THREE, fits_beside
from engine.movements._movement import Movement
from engine.movements._room import grant_wishes
from engine.movements._seeded_random import SeededRandom
from engine.movements._teams import second_color
from engine.movements._words import in_rounds
from engine.movements.cards._partnerships import REPEAT, Partnerships
from engine.movements.cards._round import Claims, RoundMender
from engine.seating import Draw, DrawRequest, Seating, Table

Bumps = Mapping[int, Mapping[int, int]]
"""By round and newcomer, the player whose seat a printed bump card gives."""

_RETRIES = 6


def mend(request: DrawRequest, movement: Movement, bumps: Bumps | None = None) -> Draw:
    """The printed rounds, fitted to those who attend. The movement draws any others."""
    numbers = range(1, len(request.attendance) + 1)
    printed = {
        number: seating
        for number, seating in request.printed.items()
        if number in numbers and number not in request.kept and _is_usable(request, seating)
    }
    stage = _Stage(replace(request, printed=printed), movement, bumps or {})
    rounds = {**request.kept, **stage.mend()}
    warnings = tuple(stage.warnings())
    if all(number in rounds for number in numbers):
        return Draw(tuple(rounds[number] for number in numbers), warnings)
    rest = movement.seat(replace(request, kept=rounds, printed={}))
    return Draw(rest.rounds, (*warnings, *rest.warnings))


def _is_usable(request: DrawRequest, seating: Seating) -> bool:
    full = request.format.layout
    return bool(seating.tables) and all(fits_beside(t.layout, full) for t in seating.tables)


class _Stage:
    def __init__(self, request: DrawRequest, movement: Movement, bumps: Bumps) -> None:
        self._request = request
        self._bumps = bumps
        self._avoids_repeats = movement.avoids_repeats
        rounds = {**request.kept, **request.printed}
        colors = second_color(request) if movement.two_groups else None
        self._partnerships = Partnerships(rounds, request.printed, request.wishes.never, colors)
        self._out: dict[int, tuple[int, ...]] = {}
        self._turns: dict[int, set[int]] = defaultdict(set)
        """By player, the rounds in which they sit out or play at a short table."""
        self._arrival: dict[int, int] = {}
        self._bumped: dict[int, set[int]] = defaultdict(set)
        for number, seating in sorted(rounds.items()):
            self._set(number, seating)
        for number, present in enumerate(request.attendance, 1):
            self._arrival = dict.fromkeys(present, number) | self._arrival

    def mend(self) -> dict[int, Seating]:
        request, partnerships = self._request, self._partnerships
        changed = [
            number
            for number, seating in sorted(request.printed.items())
            if seating.present != set(request.attendance[number - 1])
        ]
        for number in changed:
            self._mend_round(number, 0)
        for number in request.printed:
            self._grant_wishes(number)
        repeating = [n for n in sorted(request.printed) if partnerships.avoid_repeats(n)]
        for number in filter(changed.__contains__, repeating):
            self._try_other_people(number)
        return {number: self._seating(number) for number in request.printed}

    def warnings(self) -> Iterator[str]:
        format, partnerships = self._request.format, self._partnerships
        games = [(n, t) for n in self._request.printed for t in partnerships.tables[n].values()]
        short = sorted({n for n, table in games if table.layout != format.layout})
        if short and not format.short_tables:
            yield f"So that the cards stay right, some tables play short-handed {in_rounds(short)}."
        repeating = sorted({n for n, table in games if partnerships.cost(n, table) >= REPEAT})
        if repeating and self._avoids_repeats:
            yield f"So that the cards stay right, some partners repeat {in_rounds(repeating)}."

    def _try_other_people(self, number: int) -> None:
        first, partnerships = self._seating(number), self._partnerships
        for attempt in range(1, _RETRIES + 1):
            if not partnerships.avoid_repeats(number):
                return
            self._mend_round(number, attempt)
            self._grant_wishes(number)
        if partnerships.avoid_repeats(number):
            self._set(number, first)
            if partnerships.avoid_repeats(number) and not partnerships.had_repeats:
                self._play_three_handed(number)

    def _play_three_handed(self, number: int) -> None:
        """Where no change of sides avoids a repeat, somebody new to the table stays out."""
        was = {p: t.number for t in self._request.printed[number].tables for p in t.players}
        seating, tables = self._seating(number), []
        out = list(seating.out)
        for table in seating.tables:
            incomers = [player for player in table.players if was.get(player) != table.number]
            repeats = self._partnerships.cost(number, table) >= REPEAT
            if repeats and incomers and table.layout == FOUR and len(out) < len(THREE.seats):
                out.append(min(incomers, key=lambda player: len(self._turns[player])))
                rest = tuple(player for player in table.players if player != out[-1])
                table = Table(table.number, rest, THREE)
            tables.append(table)
        self._set(number, Seating(tuple(tables), tuple(sorted(out))))

    def _mend_round(self, number: int, attempt: int) -> None:
        request = self._request
        present = request.attendance[number - 1]
        self._forget_turns(number)
        rng = SeededRandom(request.seed, "mend", number, len(present), attempt)
        # A late arrival is credited with the turns that everyone had had by then.
        credit = {n: self._fewest_turns(n, present) for n in {self._arrival[p] for p in present}}

        @cache
        def turn(player: int) -> tuple[float, ...]:
            turns, arrival = self._turns[player], self._arrival[player]
            total = len(turns) + credit[arrival] + 0.5 * (arrival > 1)
            if attempt > 1:
                total += attempt * rng.fraction() / 2
            running = not turns.isdisjoint((number - 1, number + 1))
            so_far = sum(each < number for each in turns)
            just_come = arrival == number > 1
            return total + just_come, len(self._bumped[player]), running, so_far, rng.fraction()

        for player in present:
            self._bumped[player].discard(number)
        claims = Claims(turn, self._bumps.get(number, {}))
        seating = RoundMender(request, number, self._partnerships, claims).mend(
            more_bumps=attempt > _RETRIES // 2
        )
        was = {p: t.number for t in request.printed[number].tables for p in t.players}
        for table in seating.tables:
            for player in table.players:
                if was.get(player, table.number) != table.number:
                    self._bumped[player].add(number)
        self._set(number, seating)

    def _fewest_turns(self, before: int, present: Iterable[int]) -> int:
        earlier = (player for player in present if self._arrival[player] < before)
        return min((sum(n < before for n in self._turns[p]) for p in earlier), default=0)

    def _grant_wishes(self, number: int) -> None:
        seating = self._seating(number)
        wishes = replace(self._request.wishes, never_partners=())
        tables = grant_wishes(list(seating.tables), wishes, first_round=number == 1)
        if tables != list(seating.tables):
            self._set(number, replace(seating, tables=tuple(tables)))

    def _seating(self, number: int) -> Seating:
        tables = sorted(self._partnerships.tables[number].items())
        return Seating(tuple(table for _, table in tables), self._out[number])

    def _set(self, number: int, seating: Seating) -> None:
        if number in self._out:
            self._forget_turns(number)
        self._partnerships.set_round(number, seating.tables)
        self._out[number] = seating.out
        for player in self._taking_turns(seating):
            self._turns[player].add(number)

    def _forget_turns(self, number: int) -> None:
        for player in self._taking_turns(self._seating(number)):
            self._turns[player].discard(number)

    def _taking_turns(self, seating: Seating) -> list[int]:
        format = self._request.format
        short = seating.at_short_tables(format.layout) if format.short_tables else []
        return [*seating.out, *short]
