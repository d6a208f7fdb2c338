"""`headtable standings`: a results sheet, ranked."""

import json
import unicodedata
from collections.abc import Sequence

import click

from engine.presets import PRESETS
from engine.standings import (
    MAX_SIT_OUT_POINTS,
    RANK_BY,
    SIT_OUT_POLICIES,
    TIE_BREAKS,
    Row,
    Scoring,
)
from engine.standings.results import display_points
from tournament.cli._input import read_input
from tournament.exchange.house_rules import house_rules
from tournament.exchange.results import ResultsSheet, read_results, sheet_standings
from tournament.exchange.results.columns import Answers, ColumnsError, Role, roles_from
from tournament.exchange.writers import Sheet, to_csv

_Line = dict[str, str | int | float]


@click.command(context_settings={"show_default": True})
@click.argument("file")
@click.option(
    "--sit-out-points",
    type=click.IntRange(0, MAX_SIT_OUT_POINTS),
    help="A fixed score for sitting out.",
)
@click.option(
    "--sit-out",
    type=click.Choice([policy for policy in SIT_OUT_POLICIES if policy != "fixed"]),
    help="What sitting out scores otherwise.  [default: round_average; on cards, nothing]",
)
@click.option("--preset", "preset_name", type=click.Choice(list(PRESETS)), default="standard")
@click.option("--rules", "changes", default="{}", help="House rules on top of it, as JSON.")
@click.option("--rank-by", type=click.Choice(list(RANK_BY)), default="points")
@click.option(
    "--tie-break",
    "tie_breaks",
    type=click.Choice([name for name in TIE_BREAKS if name != "cut"]),
    multiple=True,
    help="Repeat it to apply several in order.",
)
@click.option(
    "--column",
    "columns",
    metavar="COLUMN=KIND",
    multiple=True,
    help=f"What a column holds, if that is unclear, as in B=player or C-H=part: {', '.join(Role)}.",
)
@click.option("--sideways/--upright", default=None, help="Whether players run along the top.")
@click.option("--sheet", "sheet_name", help="Which of a workbook's sheets to read.")
@click.option("--format", "form", type=click.Choice(["text", "json", "csv"]), default="text")
def command(
    file: str,
    sit_out_points: int | None,
    sit_out: str | None,
    preset_name: str,
    changes: str,
    rank_by: str,
    tie_breaks: tuple[str, ...],
    columns: tuple[str, ...],
    sideways: bool | None,
    sheet_name: str | None,
    form: str,
) -> None:
    """Rank the results sheet FILE, however it is laid out. FILE may be - for standard input."""
    if sit_out and sit_out_points is not None:
        raise click.UsageError("Give --sit-out or --sit-out-points, not both.")
    rules = house_rules(preset_name, changes)
    answers = Answers(roles_from(columns), sideways, sheet_name or "")
    try:
        sheet = read_results(*read_input(file), rules, answers)
    except ColumnsError as question:
        advice = question.advice("--column {}", '--sheet "{}"', "--sideways", "--upright")
        raise click.ClickException("\n".join([question.message, *advice])) from None
    if sheet.cards and rank_by == "wins":
        raise click.ClickException(f"{file}: It does not say who won, so leave out --rank-by wins.")
    policy = "fixed" if sit_out_points is not None else sit_out or sheet.usual_sit_out
    scoring = Scoring(rank_by, tie_breaks, policy, sit_out_points or 0)
    lines = _lines(sheet, sheet_standings(sheet, rules, scoring))
    for note in sheet.notes:
        click.echo(note, err=True)
    if form == "json":
        click.echo(json.dumps(lines, ensure_ascii=False, indent=2))
    elif form == "csv":
        table = Sheet("Standings", list(lines[0]), [list(line.values()) for line in lines])
        click.echo(to_csv(table, for_excel=False), nl=False)
    else:
        click.echo(_as_text(lines))


def _lines(sheet: ResultsSheet, rows: Sequence[Row]) -> list[_Line]:
    from_hands = sheet.hands_per_round is not None
    with_loners = from_hands or any(row.loners for row in rows)
    lines = []
    for row in rows:
        line: _Line = {
            "rank": row.rank,
            "player": sheet.names[row.player - 1],
            "points": display_points(row.points),
            "wins": row.wins,
            "sit_outs": len(row.sat_out),
        }
        if sheet.cards:
            del line["wins"]
        if with_loners:
            line["loners"] = row.loners
        if from_hands:
            line |= {"loners_called": row.loners_called, "calls": row.calls}
        lines.append(line | {"note": row.note})
    return lines


def _as_text(lines: Sequence[_Line]) -> str:
    """Plain columns that are never wrapped or cut, so that the output can be piped."""
    columns = []
    for key in lines[0]:
        cells = [key.replace("_", " ").capitalize(), *(str(line[key]) for line in lines)]
        if key == "points" and any("." in cell for cell in cells):
            cells[1:] = (f"{line[key]:.2f}" for line in lines)
        width, left = max(map(_width, cells)), isinstance(lines[0][key], str)
        justify = str.ljust if left else str.rjust
        columns.append([justify(cell, width - _width(cell) + len(cell)) for cell in cells])
    return "\n".join("  ".join(cells).rstrip() for cells in zip(*columns, strict=True))


def _width(text: str) -> int:
    return len(text) + sum(unicodedata.east_asian_width(each) in "WF" for each in text)
