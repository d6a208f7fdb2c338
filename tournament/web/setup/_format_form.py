"""How people move, at what kind of table, and for how many rounds."""

import json
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from werkzeug.datastructures import FileStorage, MultiDict
from wtforms import (
    BooleanField,
    Field,
    FileField,
    Form,
    HiddenField,
    RadioField,
    SelectField,
    StringField,
)

from engine.errors import EngineError
from engine.game import Ending
from engine.layout import FOUR, LAYOUTS, SIX, Layout, seat_label
from engine.movements import MOVEMENTS, SIGN_LABELS, Movement
from engine.planning import suggested_rounds
from engine.seating import MAX_DIVISIONS, MAX_RANGE_TABLES, Format, Seating, Signs, TableRange
from tournament import limits
from tournament.exchange.chart import PARTNERS, partnered, read_chart
from tournament.services.stages import StagePlan
from tournament.web.common.actions import attempt
from tournament.web.common.fields import WholeField, choices, chosen, refuse, typed

_LONGEST_STEP = 99
_SEED_DIGITS = 18
_LAYOUT_NOTES = {
    "four": "Two against two: the usual game.",
    "three": "The maker plays against the other two.",
    "two": "One against one.",
    "six": "Two teams of three.",
    "buck_four": "No partners. Scores count down.",
    "buck_three": "No partners. Scores count down.",
}
_DEALERS = {"": "North, or seat 1"} | {
    seat: seat_label(seat) for seat in (*FOUR.seats[1:], *SIX.seats[1:])
}


class FormatForm(Form):
    movements = MOVEMENTS
    layout_notes = _LAYOUT_NOTES

    rounds = WholeField("Rounds", 1, limits.ROUNDS)
    movement = RadioField(
        "How people move", choices=choices({m.name: m.label for m in MOVEMENTS.values()})
    )
    layout = RadioField(
        "The game at each table", choices=choices({t.name: t.label for t in LAYOUTS.values()})
    )
    short_tables = BooleanField("Short tables in place of sit-outs")
    east_step = WholeField("East moves", -_LONGEST_STEP, _LONGEST_STEP)
    south_step = WholeField("South moves", -_LONGEST_STEP, _LONGEST_STEP)
    west_step = WholeField("West moves", -_LONGEST_STEP, _LONGEST_STEP)
    losers_move = BooleanField("The losers move, and the winners stay")
    signs = SelectField(
        "What the signs say", choices=choices({s.value: text for s, text in SIGN_LABELS.items()})
    )
    spares_bump = BooleanField(
        "Spare players bump others",
        description="The one to three left over take other people’s seats, drawn by lot.",
    )
    divisions = WholeField("Divisions", 1, MAX_DIVISIONS, description="Teams meet their own.")
    print_ahead = BooleanField(
        "We won’t know who is coming until the door",
        description="Print numbered cards at home that suit any head count in this range.",
    )
    fewest_tables = WholeField("From this many tables", 1, MAX_RANGE_TABLES)
    most_tables = WholeField("To this many", 1, MAX_RANGE_TABLES)
    double_elimination = BooleanField(
        "Double elimination", description="A team is out only when it has lost twice."
    )
    best_of_three = BooleanField(
        "Best of three", description="A match goes to the first team to win two games."
    )
    ties_by_cut = BooleanField(
        "Settle a tied game by cutting the cards",
        description="Otherwise one extra hand decides it, and adds no points.",
    )
    chart_file = FileField(
        "Your chart",
        description="A spreadsheet with the columns round, table, north, east, south and west, "
        "or a row for each round with four numbers to a table or cells like 1-2 v 3-4.",
    )
    chart_partners = RadioField("Who are partners in this chart?", choices=choices(PARTNERS))
    chart_is_bare = HiddenField()
    chart = HiddenField()
    first_dealer = SelectField("First dealer", choices=choices(_DEALERS))
    seed = StringField(
        "Seed",
        description="The same seed gives the same seats again. Blank for a fresh draw.",
        render_kw={"inputmode": "numeric", "autocomplete": "off"},
    )

    def __init__(
        self,
        formdata: MultiDict[str, str] | None,
        files: MultiDict[str, FileStorage] | None,
        plan: StagePlan,
        *,
        show_seed: bool = False,
    ) -> None:
        self._start = start = plan.format
        tables = start.table_range
        super().__init__(
            formdata,
            rounds=plan.rounds,
            movement=start.movement,
            layout=start.layout.name,
            short_tables=start.short_tables,
            east_step=start.compass_steps[0],
            south_step=start.compass_steps[1],
            west_step=start.compass_steps[2],
            losers_move=start.losers_move,
            signs=start.signs.value,
            spares_bump=start.spares_bump,
            divisions=start.divisions,
            print_ahead=bool(tables),
            fewest_tables=tables.fewest if tables else 8,
            most_tables=tables.most if tables else 12,
            double_elimination=start.double_elimination,
            best_of_three=start.best_of > 1,
            ties_by_cut=plan.ties_by_cut,
            chart=_written(start.chart),
            first_dealer=plan.first_dealer if plan.first_dealer in _DEALERS else "",
            seed=str(plan.seed) if show_seed else "",
        )
        if files and (upload := files.get("chart_file")):
            self._load_chart(upload, plan.rounds)
        self.format = self._format()

    @property
    def kind(self) -> Movement:
        return MOVEMENTS[self.format.movement]

    @property
    def field_for_refusal(self) -> dict[str, Field]:
        return {
            "unsupported_layout": self.layout,
            "no_chart": self.chart_file,
            "bad_chart": self.chart_file,
            "bad_round_count": self.rounds,
        }

    def read(self, players: int, ending: Ending) -> StagePlan:
        """A blank number of rounds is the suggested one."""
        rounds = None if self.kind.sets_own_length else self.rounds.read()
        rounds = rounds or min(suggested_rounds(players, self.format).rounds, limits.ROUNDS)
        by_cut = self.kind.by_results and self.ties_by_cut.data
        plan = StagePlan(rounds, self.format, ending, ties_by_cut=by_cut)
        seed = self._seed()
        return replace(plan, first_dealer=self._dealer(), seed=plan.seed if seed is None else seed)

    def _format(self) -> Format:
        movement = MOVEMENTS[chosen(self.movement)]
        layout = self._layout(movement)
        # Only what this movement offers is read, so that a hidden box cannot hold up the form.
        readers: dict[str, Callable[[], Any]] = {
            "short_tables": lambda: self._short_tables(layout),
            "compass_steps": self._steps,
            "losers_move": lambda: self.losers_move.data,
            "signs": lambda: Signs(chosen(self.signs)),
            "spares_bump": lambda: self.spares_bump.data,
            "divisions": lambda: self.divisions.read() or 1,
            "table_range": self._table_range,
            "league": lambda: self._start.league,
            "team_ids": lambda: self._start.team_ids,
            "double_elimination": lambda: self.double_elimination.data,
            "best_of": lambda: 3 if self.best_of_three.data else 1,
            "chart": self._chart,
        }
        return Format(movement.name, layout, **{name: readers[name]() for name in movement.options})

    def _table_range(self) -> TableRange | None:
        if self.print_ahead.data:
            boxes = (self.fewest_tables, self.most_tables, self.rounds)
            fewest, most, rounds = (box.read(required=True) for box in boxes)
            with attempt(self.most_tables):
                return TableRange(fewest, most, rounds) if fewest and most and rounds else None
        return None

    def _layout(self, movement: Movement) -> Layout:
        layout = LAYOUTS[chosen(self.layout)]
        if layout not in movement.layouts:
            games = " or ".join(each.label.lower() for each in movement.layouts)
            refuse(
                self.layout,
                f"“{movement.label}” cannot seat this game. Play {games}, or choose another way "
                "to move.",
            )
        return layout

    def _short_tables(self, layout: Layout) -> bool:
        if self.short_tables.data and layout != FOUR:
            refuse(self.short_tables, "These go with the four-handed game only. Uncheck this.")
        return bool(self.short_tables.data) and layout == FOUR

    def _steps(self) -> tuple[int, ...]:
        steps = (self.east_step, self.south_step, self.west_step)
        return tuple(step.read(required=True) or 0 for step in steps)

    def _load_chart(self, upload: FileStorage, rounds_at_first: int) -> None:
        data, filename = upload.read(limits.UPLOAD_BYTES + 1), upload.filename or ""
        with attempt() as plain:
            read_chart(data, filename)
        with attempt(self.chart_file):
            chart = read_chart(data, filename, "alternate")
            self.chart_is_bare.data = "yes" if plain.code == "which_partners" else ""
            self.chart.data = _written(chart)
            if self.rounds.data == str(rounds_at_first):
                self.rounds.data = str(min(len(chart), limits.ROUNDS))

    def _chart(self) -> tuple[Seating, ...]:
        try:
            chart = tuple(map(Seating.from_json, json.loads(self.chart.data or "[]")))
        except (ValueError, TypeError, RecursionError, EngineError):
            chart = ()
        if not chart and not self.chart_file.errors:
            refuse(self.chart_file, "Choose the file that holds your chart.")
        if not self.chart_is_bare.data:
            return chart
        partners = self.chart_partners.data
        if partners not in PARTNERS:
            refuse(self.chart_partners, "The chart has only numbers, so choose one of these.")
            return chart
        return tuple(
            replace(each, tables=tuple(partnered(table, partners) for table in each.tables))
            for each in chart
        )

    def _dealer(self) -> str | None:
        seat, layout = chosen(self.first_dealer), self.format.layout
        if seat and seat not in layout.seats:
            seats = ", ".join(map(seat_label, layout.seats))
            refuse(self.first_dealer, f"This game has no such seat. Choose from {seats}.")
        return seat if seat in layout.seats else None

    def _seed(self) -> int | None:
        text = typed(self.seed)
        digits = text.removeprefix("-")
        if digits.isdecimal() and len(digits) <= _SEED_DIGITS:
            return int(text)
        if text:
            refuse(self.seed, f"Type a number of up to {_SEED_DIGITS} digits, or leave it blank.")
        return None


def _written(chart: tuple[Seating, ...]) -> str:
    """A browser forgets a chosen file, so the page carries the chart that was read from it."""
    rounds = [seating.to_json() for seating in chart]
    return json.dumps(rounds, separators=(",", ":")) if chart else ""
