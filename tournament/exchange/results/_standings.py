"""A results sheet's standings, as the event made from it would have them."""

from collections import Counter

from engine.game import MAX_HANDS, Ending, Game
from engine.layout import Layout
from engine.ledger import Ledger, Record
from engine.ledger.actions import Action, Stop
from engine.rules import Rules
from engine.standings import Row, Scoring, places, rank, rows_of
from engine.standings.outcomes import RoundPlay, StagePlay
from engine.standings.results import GameResult
from engine.tally import game_result
from engine.totals.own_cards import Evening, Round, read_cards
from tournament.exchange.results._sheet import ResultsSheet, SheetGame


def sheet_standings(sheet: ResultsSheet, rules: Rules, scoring: Scoring) -> tuple[Row, ...]:
    """Every game with anything in it counts as finished, however many hands it has."""
    if sheet.cards:
        return rows_of(places(_from_cards(sheet, rules), scoring))
    begun = {game.round for game in sheet.games if game.is_settled}
    played = [_result(game, rules, sheet.layout) for game in sheet.games if game.round in begun]
    sit_outs = {number: sheet.rounds[number - 1].out for number in begun}
    return rank(range(1, len(sheet.names) + 1), played, sit_outs, scoring)


def _result(entry: SheetGame, rules: Rules, full: Layout) -> GameResult:
    actions: list[Action] = [hand for _, hand in entry.hands]
    if entry.is_settled:
        actions.append(entry.outcome or Stop())
    start = Game(rules, entry.table.layout, Ending(hands=MAX_HANDS))
    game = Ledger.replay(start, (Record(str(n), each) for n, each in enumerate(actions))).game
    return game_result(game, entry.round, entry.table.players, full)


def _from_cards(sheet: ResultsSheet, rules: Rules) -> StagePlay:
    players = frozenset(sheet.cards)
    evening = Evening([Round(sheet.ending, unseated=players)] * len(sheet.rounds), rules)
    reading = read_cards(evening, sheet.cards)
    rounds = [
        RoundPlay(
            number,
            sat_out=reading.sat_out.get(number, ()),
            unseated=players.difference(reading.away.get(number, ())),
            points=reading.points.get(number, {}),
        )
        for number in range(1, len(sheet.rounds) + 1)
    ]
    loners = {n: card.loners for n, card in sheet.cards.items() if card.loners is not None}
    extras = Counter(sheet.extras)
    for player in loners.keys() - reading.totals.keys():
        extras[player] += loners[player] * rules.points.loner_bonus
    return StagePlay(
        sorted(players), rounds, totals=reading.totals, loners=loners, adjustments=extras
    )
