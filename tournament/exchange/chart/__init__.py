"""A club's own seating chart, by player number."""

from engine.layout import FOUR, SIX, THREE, TWO
from engine.seating import Seating, Table
from tournament import limits
from tournament.exchange.chart._bare import PARTNERS, partnered, read_bare
from tournament.exchange.chart._rounds import Chart
from tournament.exchange.chart._wide import WideChartReader
from tournament.exchange.tables import read_grids
from tournament.exchange.tables.grid import Grid, quoted
from tournament.exchange.tables.seat_rows import SEATS, fields_of, table_rows

__all__ = ["PARTNERS", "partnered", "read_chart"]

_ROWS_ABOVE_A_CHART = 30
_LAYOUT_BY_SIZE = {len(layout.seats): layout for layout in (TWO, THREE, FOUR, SIX)}


def read_chart(data: bytes | str, filename: str, partners: str = "") -> tuple[Seating, ...]:
    """The rounds of a chart with a row for each table, cells like `1-2 v 3-4`, or bare numbers.

    For bare numbers, `partners` is one of `PARTNERS`.
    """
    grids = read_grids(data, filename)
    charts = [chart for grid in grids if (chart := _read(grid, partners)).rounds]
    if not charts:
        raise grids[0].refusal(
            "no_chart",
            "There is no chart in it. Use the columns round, table, north, east, south and west, "
            "or a row for each round with four numbers to a table or cells like 1-2 v 3-4.",
        )
    seatings = {chart.seatings() for chart in charts}
    if len(seatings) > 1:
        cause = f"Sheet {quoted(charts[0].grid.sheet)} has a chart too. Save one of them by itself."
        raise charts[1].grid.refusal("several_charts", cause)
    return seatings.pop()


def _read(grid: Grid, partners: str) -> Chart:
    chart = Chart(grid)
    if fields_of(grid) >= {"round", "table", "north"}:
        _read_long(chart)
    elif bare := read_bare(grid, partners):
        return bare
    else:
        reader = WideChartReader(chart)
        for index, row in enumerate(grid.rows):
            if index > _ROWS_ABOVE_A_CHART and not chart.rounds:
                break
            reader.take(row)
    return chart


def _read_long(chart: Chart) -> None:
    for number, table, fields in table_rows(chart.grid, []):
        filled = [seat for seat in SEATS if seat in fields.values]
        players = tuple(fields.whole(seat, 1, limits.PLAYERS) for seat in filled)
        if table is None:
            chart.round(number, fields.row).sit_out(players, fields.row)
            continue
        layout = fields.layout() or _LAYOUT_BY_SIZE.get(len(players), FOUR)
        fields.seated(layout)
        chart.round(number, fields.row).seat(Table(table, players, layout), fields.row)
