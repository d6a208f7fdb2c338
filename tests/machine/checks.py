"""What must hold after every step, and costs little to check."""

from itertools import pairwise

from tests.machine.tally import DoubtfulCardError, Tally
from tournament.queries.soundness import faults, misplaced
from tournament.reports.standings import results
from tournament.services import roster, rounds, teams


def check_sound(view):
    assert faults(view) == []
    assert [fault for round_ in view.rounds for fault in misplaced(view, round_)] == []


def check_nothing_lost(before, after, service):
    """Records are only ever added, and a game with a score keeps its players."""
    games = {(game.round, game.table): game for game in after.games()}
    for was in before.games():
        if was.begun:
            now = games[was.round, was.table]
            assert now.ledger.records[: len(was.ledger.records)] == was.ledger.records
            by_hand = service in (rounds.swap_seats, teams.swap_places, roster.leave_mid_game)
            assert by_hand or now.players == was.players


def check_tally(view):
    """False if a doubtful card left only the games' scores to compare."""
    tally = Tally(view)
    for game in view.games():
        sheet, engine = tally.sheets[game.round, game.table], game.game
        theirs = engine.score, engine.finished, engine.winner
        assert theirs == (sheet.score, sheet.finished, sheet.winner), (game.round, game.table)
    try:
        tally.read_cards()
    except DoubtfulCardError:
        return False
    counted = [r.number for stage in view.stages for r in tally.rounds_that_count(stage)]
    assert list(results(view).rounds) == counted
    for stage, places in zip(view.stages, results(view).stages, strict=True):
        lines = tally.lines(stage)
        rows = {row.player: row for place in places for row in place.rows}
        assert rows.keys() == lines.keys()
        for player, line in lines.items():
            theirs = rows[player].points, rows[player].wins, rows[player].figure
            assert theirs == (line.points, line.wins, line.figure), (player, line, theirs)
        if not (stage.teams or view.scoring.minimum_rounds > 1):
            _check_order([(row.rank, lines[n].figure) for n, row in rows.items()], view)
    return True


def _check_order(ranked, view):
    # Own cards may not show who won, and then points break a tie on wins.
    ties_are_broken = view.scoring.tie_breaks or (view.scoring.rank_by == "wins" and view.tallies)
    for (rank, figure), (next_rank, next_figure) in pairwise(ranked):
        if figure == next_figure:
            assert rank == next_rank or ties_are_broken
        else:
            assert (rank < next_rank, figure > next_figure) == (True, True)


def check_places_and_prizes(view):
    found = results(view)
    assert sorted(row.player for row in found.rows) == sorted(view.players)
    if view.prizes.places_in == "percent":
        # Costs may leave the pot below zero, and then nothing is paid from it.
        assert found.payout.left_over >= min(found.payout.pot, 0)
    places = (award for award in found.payout.awards if award.prize == "place")
    paid = {player: cents for award in places for player, cents in award.shares.items()}
    shares = [
        [
            paid.get(player, 0)
            for entry in place.entries
            if entry.can_win
            for player in entry.players
        ]
        for place in found.places
    ]
    for above, below in pairwise(filter(None, shares)):
        assert min(above) + 1 >= max(below), shares  # give or take an odd cent
