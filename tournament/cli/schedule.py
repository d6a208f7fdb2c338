"""`headtable schedule`: a seating chart by player number, with no event behind it."""

import csv
import json
import sys
from collections.abc import Iterator, Sequence

import click

from engine.fairness import grade
from engine.layout import LAYOUTS, Layout, seat_label
from engine.movements import MOVEMENTS, check_size, draw
from engine.seating import DrawRequest, Format, Seating, Table
from tournament.reports.paper import seated_at
from tournament.reports.paper.numbered import numbered_evening
from tournament.reports.paper.options import PAPER_SIZES, PrintOptions

# A club's own chart is already a schedule, and a room that seats itself has none.
_MOVEMENTS = [
    name
    for name, movement in MOVEMENTS.items()
    if movement.draws_seats and "chart" not in movement.options
]


@click.command(context_settings={"show_default": True})
@click.option("--players", type=int, required=True, help="How many people.")
@click.option("--rounds", type=int, required=True, help="How many rounds.")
@click.option("--seed", default=0, help="Another seed gives another chart.")
@click.option("--movement", type=click.Choice(_MOVEMENTS), default="mixer")
@click.option(
    "--format",
    "output",
    type=click.Choice(["text", "json", "csv", "pdf"]),
    default="text",
    help="pdf is the blank set, for an evening with no computer.",
)
@click.option("--layout", type=click.Choice(list(LAYOUTS)), default="four")
@click.option("--short-tables", is_flag=True, help="Tables of three and two, and no sit-outs.")
@click.option(
    "--compass-steps",
    type=(int, int, int),
    default=Format().compass_steps,
    metavar="E S W",
    help="Tables that East, South and West move in the compass movement.  [default: 1 -1 2]",
    show_default=False,
)
@click.option("--paper", type=click.Choice(list(PAPER_SIZES)), default="letter")
@click.option("--large-print", is_flag=True, help="Larger type in the PDF.")
def command(
    players: int,
    rounds: int,
    seed: int,
    movement: str,
    output: str,
    layout: str,
    short_tables: bool,
    compass_steps: tuple[int, int, int],
    paper: str,
    large_print: bool,
) -> None:
    """Print a seating chart."""
    format = Format(movement, LAYOUTS[layout], short_tables, compass_steps)
    check_size(players, rounds, format)
    if output == "pdf" and sys.stdout.isatty():
        raise click.UsageError("Send the PDF to a file: add > chart.pdf to the command.")
    drawn = _drawn(DrawRequest((tuple(range(1, players + 1)),) * rounds, format, seed))
    known = [seating for seating in drawn if seating.complete]
    if output == "pdf":
        from tournament.pdf import render
        from tournament.pdf.sheets import BLANK_SET

        options = PrintOptions(paper, large_print)
        sys.stdout.buffer.write(render(BLANK_SET, numbered_evening(drawn, format), options))
    elif output == "csv":
        _write_csv(known, format.layout)
    elif output == "json":
        _write_json(known)
    else:
        _write_text(known)


def _drawn(request: DrawRequest) -> Sequence[Seating]:
    """The rounds, as far as they can be known. What a person should know goes to stderr."""
    movement = MOVEMENTS[request.format.movement]
    drawn = draw(request)
    known = [seating for seating in drawn.rounds if seating.complete]
    notes = list(drawn.warnings)
    if request.format.short_tables and not movement.short_tables:
        notes.append(f"“{movement.label}” has no short tables, so those left over sit out.")
    if len(known) < len(drawn.rounds):
        notes.append("Results decide the later seats, so only round 1 is seated.")
    if movement.in_advance and not movement.fixed_partners:
        notes.append(grade(known).sentence)
    for note in notes:
        click.echo(note, err=True)
    return drawn.rounds


def _write_text(rounds: Sequence[Seating]) -> None:
    width = len(str(max(max((*seating.seated, *seating.out)) for seating in rounds)))
    blocks = ("\n".join(_lines(n, seating, width)) for n, seating in enumerate(rounds, 1))
    click.echo("\n\n".join(blocks))


def _lines(number: int, seating: Seating, width: int) -> Iterator[str]:
    yield f"Round {number}"
    table_width = len(str(len(seating.tables)))
    for table in seating.tables:
        sides = "  v  ".join(" & ".join(f"{p:>{width}}" for p in side) for side in table.sides)
        yield f"  Table {table.number:>{table_width}}:  {sides}  {table.label}".rstrip()
    if seating.out:
        yield f"  Sitting out: {', '.join(map(str, seating.out))}"


def _write_json(rounds: Sequence[Seating]) -> None:
    lines = (
        json.dumps({"tables": [table.players for table in seating.tables], "out": seating.out})
        for seating in rounds
    )
    click.echo("[\n  " + ",\n  ".join(lines) + "\n]")


def _write_csv(rounds: Sequence[Seating], layout: Layout) -> None:
    def cells(table: Table) -> list[int | str]:
        return [seated_at(table).get(seat, "") for seat in layout.seats]

    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(["round", "table", *(seat_label(seat).lower() for seat in layout.seats)])
    blanks = [""] * (len(layout.seats) - 1)
    for number, seating in enumerate(rounds, 1):
        writer.writerows([number, table.number, *cells(table)] for table in seating.tables)
        writer.writerows([number, "out", player, *blanks] for player in seating.out)
