"""A club's own chart, followed exactly while the head count fits it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from engine.errors import ImpossibleError, MalformedError
from engine.layout import Layout, fits_beside
from engine.movements._words import in_rounds
from engine.movements.in_advance._round_builder import RoundBuilder
from engine.seating import Draw, DrawRequest, Seating
from engine.words import counted


def draw(request: DrawRequest) -> Draw:
    chart = [_for_game(seating, request.format.layout) for seating in request.format.chart]
    _check(chart, request.format.layout)
    lines = {line for seating in chart for line in seating.present}
    has_short = any(t.layout != request.format.layout for seating in chart for t in seating.tables)
    builder = RoundBuilder(replace(request, format=replace(request.format, short_tables=has_short)))
    refitted: list[int] = []
    bent: list[int] = []

    def seat(number: int) -> Seating:
        present = set(request.attendance[number - 1])
        seating = _filled(chart[(number - 1) % len(chart)], lines, present)
        seating = _renumbered(seating, request.wishes.fixed_tables)
        if len(present) != len(lines):
            refitted.append(number)
            seating = builder.fit(number, seating)
        granted = builder.grant_wishes(number, seating)
        if granted.seated != seating.seated:
            bent.append(number)
        return granted

    rounds = builder.walk(seat)
    return Draw(rounds, tuple(_warnings(request, len(lines), refitted, bent)))


def _for_game(seating: Seating, layout: Layout) -> Seating:
    """A chart for tables of four serves any game for four."""
    tables = (
        replace(table, layout=layout) if len(table.players) == len(layout.seats) else table
        for table in seating.tables
    )
    return replace(seating, tables=tuple(tables))


def _check(chart: Sequence[Seating], layout: Layout) -> None:
    if not chart:
        raise ImpossibleError("no_chart", "Load your club’s chart, or choose another movement.")
    for number, seating in enumerate(chart, 1):
        fault = seating.fault() if seating.tables else "there are no tables"
        for table in seating.tables:
            if not fits_beside(table.layout, layout):
                fault = f"table {table.number} is for another game ({table.layout.label.lower()})"
        if fault:
            raise MalformedError(
                "bad_chart", f"In round {number} of the chart, {fault}. Mend it and load it again."
            )


def _filled(charted: Seating, lines: set[int], present: set[int]) -> Seating:
    """Each player follows the line with their number; one who has none takes a vacant line."""
    tables = sorted(charted.tables, key=lambda table: table.number)
    whole = Seating(tuple(tables), tuple(lines.difference(charted.seated)))
    vacant, unlisted = sorted(lines - present), sorted(present - lines)
    return whole.with_stand_ins(dict(zip(vacant, unlisted, strict=False)))


def _renumbered(seating: Seating, fixed: Mapping[int, int]) -> Seating:
    """Bring each game to its player who cannot move, which changes nobody's company."""
    games = {table.number: table for table in seating.tables}
    placed = {}
    for table in seating.tables:
        for player in table.players:
            if player in fixed and fixed[player] not in placed and table.number in games:
                placed[fixed[player]] = games.pop(table.number)
    vacated = (t.number for t in seating.tables if t.number not in games.keys() | placed.keys())
    for number, table in games.items():
        placed[next(vacated) if number in placed else number] = table
    return replace(seating, tables=tuple(replace(placed[n], number=n) for n in sorted(placed)))


def _warnings(
    request: DrawRequest, lines: int, refitted: list[int], bent: list[int]
) -> Iterator[str]:
    length = len(request.format.chart)
    if len(request.attendance) > length:
        yield (
            f"The chart has {counted(length, 'round')}, so it starts again in round {length + 1} "
            "and partners will repeat."
        )
    if refitted:
        yield (
            f"The chart is for {counted(lines, 'player')}, but the head count differs "
            f"{in_rounds(refitted)}. Seats were adjusted to fit, so partners may repeat."
        )
    if bent:
        yield f"To grant people’s wishes, some seats differ from the chart {in_rounds(bent)}."
