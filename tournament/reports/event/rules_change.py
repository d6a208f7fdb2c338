"""What a change of rules would do to the scores so far, before it is made."""

from dataclasses import dataclass, replace

from engine.game import Game
from engine.ledger import Ledger
from engine.rules import Rules
from engine.standings import Row
from engine.totals import check_totals
from tournament.queries.view import EventView, GameView
from tournament.reports.standings import row_by_player, standings


@dataclass(frozen=True)
class GameChange:
    before: GameView
    after: GameView
    problems: tuple[str, ...]
    """What the new rules would not have allowed."""


@dataclass(frozen=True)
class RulesChange:
    games: tuple[GameChange, ...]
    places: tuple[tuple[Row, Row], ...]
    """Before and after, for each player whose points or rank would change."""


def preview_rules(view: EventView, rules: Rules) -> RulesChange:
    changes = []
    for before in view.games():
        start = before.ledger.start
        blank = Game(rules, start.layout, start.ending, start.dealer, start.needs_winner)
        after = replace(before, ledger=Ledger.replay(blank, before.ledger.records))
        problems = set(_problems(after.game)) - set(_problems(before.game))
        if problems or after.result != before.result:
            changes.append(GameChange(before, after, tuple(sorted(problems))))
    rescored = view.with_games((change.after for change in changes), rules=rules)
    old = row_by_player(view)
    places = tuple(
        (old[row.player], row)
        for row in standings(rescored)
        if (row.rank, row.points) != (old[row.player].rank, old[row.player].points)
    )
    return RulesChange(tuple(changes), places)


def _problems(game: Game) -> tuple[str, ...]:
    if game.totals is None:
        return game.problems
    verdict = check_totals(game.rules, game.layout, game.ending, game.totals)
    return game.problems if verdict.possible else (*game.problems, verdict.reason)
