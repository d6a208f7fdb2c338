"""An event's standings, seating and hands as spreadsheets."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from engine.game import Basis, PlayedHand
from engine.layout import FOUR, Layout
from tournament import limits
from tournament.exchange.tables.cells import means_blank
from tournament.exchange.tables.seat_rows import SEATS, seat_columns, seat_figures, side_points
from tournament.exchange.writers import Cell, Sheet
from tournament.names import name_key
from tournament.queries.own_cards import card_reading
from tournament.queries.view import EventView, GameView, RoundView
from tournament.reports.standings import results
from tournament.reports.standings.counting import counted_rounds

_Cells = dict[str, Cell]

_FIGURES = ("points", "wins", "games", "against", "loners", "loners_called", "calls", "euchred")
_OF_BOTH = ("loners", "loners_called", "calls", "euchred")
_SEATING = ("round", "table", *SEATS[:4])
_SEATING_IF_USED = (*SEATS[4:], "layout")
_HANDS = (*_SEATING, "hand", "maker", "alone", "result", "ns", "ew")
_HANDS_IF_USED = (
    *_SEATING_IF_USED,
    "trump",
    "lone_defender",
    "offender",
    *(f"{seat}_{figure}" for figure in ("points", "loners", "tricks") for seat in SEATS),
)


def standings_sheet(view: EventView) -> Sheet:
    """In a partners' event a row is a team, and its name is in a last column."""
    rounds, in_teams = results(view).rounds, view.team_size > 1
    header = ("rank", "number", "player", *_FIGURES, "sit_outs", *(f"round_{n}" for n in rounds))
    rows: list[tuple[Cell, ...]] = []
    for _, line in results(view).lines:
        row, team = line.rows[0], view.team_of.get(line.players[0])
        figures = {figure: getattr(row, figure) for figure in _FIGURES}
        if line.rows[1:]:
            figures["points"] = line.points
            figures |= {each: sum(getattr(r, each) for r in line.rows) for each in _OF_BOTH}
        rows.append(
            (
                row.rank,
                view.card_numbers.get(row.player),
                " & ".join(view.names[player] for player in line.players),
                *figures.values(),
                len(row.sat_out),
                *map(row.by_round.get, rounds),
                row.note,
                *([team.own_name if team else ""] if in_teams else []),
            )
        )
    return Sheet("Standings", (*header, "note", "team") if in_teams else (*header, "note"), rows)


def seating_sheet(view: EventView) -> Sheet:
    names = _distinct_names(view)
    rows: list[_Cells] = []
    for round_ in view.rounds:
        rows += [_seated(game, names) for game in round_.games.values()]
        rows += _sitting_out(round_, names)
    return _sheet("Seating", _SEATING, _SEATING_IF_USED, rows)


def hands_sheet(view: EventView) -> Sheet:
    """Everything that counts, as a results sheet that can be read back."""
    names = _distinct_names(view)
    cards = card_reading(view).scores if view.tallies else {}
    rows: list[_Cells] = []
    for round_ in counted_rounds(view):
        for game in round_.games.values():
            seated = _seated(game, names)
            on_cards = cards.get((game.round, game.table))
            scores = [_points(game.layout, on_cards)] if on_cards else _scores(game, names)
            rows += [seated | score for score in scores] or [seated]
        if not round_.stage.movement.sets_own_length:  # a bye is no sit-out
            rows += _sitting_out(round_, names)
    return _sheet("Hands", _HANDS, _HANDS_IF_USED, rows)


def _sheet(title: str, always: Sequence[str], if_used: Sequence[str], rows: list[_Cells]) -> Sheet:
    used = {name for row in rows for name, cell in row.items() if cell is not None}
    header = (*always, *(name for name in if_used if name in used))
    return Sheet(title, header, [tuple(map(row.get, header)) for row in rows])


def _distinct_names(view: EventView) -> dict[int, str]:
    """A sheet knows people by name alone, so two of one name get their numbers added."""
    names = dict(view.names)
    while True:
        times = Counter(map(name_key, names.values()))
        unclear = [n for n, name in names.items() if times[name_key(name)] > 1 or means_blank(name)]
        if not unclear:
            return names
        for number in unclear:
            suffix = f" ({number})"
            names[number] = view.names[number][: limits.NAME_LENGTH - len(suffix)] + suffix


def _seated(game: GameView, names: Mapping[int, str]) -> _Cells:
    layout = game.layout
    return {
        "round": game.round,
        "table": game.table,
        "layout": None if layout == FOUR else layout.name,
        **dict(zip(seat_columns(layout), (names[n] for n in game.players), strict=True)),
    }


def _sitting_out(round_: RoundView, names: Mapping[int, str]) -> list[_Cells]:
    return [{"round": round_.number, "table": "out", "north": names[n]} for n in round_.out]


def _scores(game: GameView, names: Mapping[int, str]) -> Iterator[_Cells]:
    by_seat = {seat: names[number] for seat, number in game.seats.items()}
    if game.game.basis is Basis.NOT_PLAYED:
        yield {"result": "not_played"}
    elif side := game.game.forfeited:
        points = _points(game.layout, game.game.score)
        yield {"result": "forfeit", "offender": by_seat[side[0]], **points}
    elif totals := game.game.totals:
        loners = _by_seat(game.layout, "loners", totals.loners or {})
        yield _points(game.layout, totals.score) | loners
    counted = 0
    for played in game.game.played:
        if not played.tie_break:
            yield {"hand": counted + 1} | _hand(game.layout, played, by_seat)
            counted = played.number or counted


def _hand(layout: Layout, played: PlayedHand, names: Mapping[str, str]) -> _Cells:
    hand = played.hand
    return {
        "maker": names.get(hand.maker or ""),
        "alone": hand.maker and ("yes" if hand.alone else "no"),
        "result": "farmers_hand" if hand.farmers_hand else hand.result,
        "trump": hand.trump,
        "lone_defender": names.get(hand.lone_defender or ""),
        "offender": names.get(hand.offender or ""),
        **_points(layout, played.outcome.sides),
        **_by_seat(layout, "tricks", hand.tricks or {}),
    }


def _points(layout: Layout, by_side: Mapping[str, int]) -> _Cells:
    return {column: by_side.get(side) for side, column in side_points(layout).items()}


def _by_seat(layout: Layout, figure: str, values: Mapping[str, int]) -> _Cells:
    return {column: values.get(seat) for seat, column in seat_figures(layout, figure).items()}
