"""The knockout, with names in place of numbers."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from engine.movements.bracket import Column, Entry, Match
from tournament.queries.view import EventView, RoundView
from tournament.reports.paper import Bracket, BracketColumn, BracketMatch, BracketSide
from tournament.reports.standings import knockout_bracket


def brackets(view: EventView) -> tuple[Bracket, ...]:
    drawn = knockout_bracket(view)
    return tuple(
        Bracket(section.title or "Knockout", tuple(_columns(view, section.columns)))
        for section in (drawn.sections if drawn else ())
    )


def undecided_matches(view: EventView, round_: RoundView) -> int:
    """How many matches may still need a table in this round."""
    drawn = knockout_bracket(view)
    if not drawn or round_.stage.number != view.stage.number:
        return 0
    index = round_.number - view.rounds_of(round_.stage)[0].number + 1
    return sum(
        index in match.rounds and not match.bye and match.winner is None
        for section in drawn.sections
        for column in section.columns
        for match in column.matches
    )


def _columns(view: EventView, columns: Sequence[Column]) -> Iterator[BracketColumn]:
    for column, following in zip_longest(columns, columns[1:]):
        feeds = {
            entry.source: index
            for index, match in enumerate(following.matches if following else ())
            for entry in match.entries
            if not entry.as_loser
        }
        matches = []
        for match in column.matches:
            sides = tuple(_side(view, match, entry) for entry in match.entries)
            matches.append(BracketMatch(_label(match), sides, feeds.get(match.number)))
        yield BracketColumn(column.title, tuple(matches))


def _label(match: Match) -> str:
    if match.bye:
        return ""
    where = f" · Table {match.table}" if match.table else ""
    return f"{match.label}{' (if needed)' if match.if_needed else ''}{where}"


def _side(view: EventView, match: Match, entry: Entry) -> BracketSide:
    several_games = len(match.rounds) > 1 and any(each.games_won for each in match.entries)
    return BracketSide(
        name=_name(view, entry.players),
        hint=entry.placeholder,
        score=str(entry.games_won) if several_games else "",
        won=entry.won and not match.bye,
    )


def _name(view: EventView, players: Sequence[int]) -> str:
    team = view.team_of.get(players[0]) if players else None
    return f"{team.name} ({team.number})" if team else " & ".join(view.names[n] for n in players)
