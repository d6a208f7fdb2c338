from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import MalformedError
from engine.standings import (
    SIT_OUT_POLICIES,
    TIE_BREAKS,
    Scoring,
    after_playoff,
    rank_by_round,
    rows_of,
)
from engine.standings import places as ranked
from engine.standings.outcomes import RoundPlay, StagePlay
from engine.standings.results import GameResult, SeatResult, display_points


def game(number, first, ours, second, theirs, finished=True, loner=None):
    seats = [SeatResult(each, "NS", ours, theirs, loners=int(each == loner)) for each in first]
    seats += [SeatResult(each, "EW", theirs, ours) for each in second]
    winner = None if ours == theirs or not finished else "NS" if ours > theirs else "EW"
    return GameResult(number, tuple(seats), finished, winner)


def stage(players, games, out, cuts=None, **more):
    numbers = sorted({*out, *(each.round for each in games)})
    rounds = [RoundPlay(n, [g for g in games if g.round == n], out.get(n, ())) for n in numbers]
    return StagePlay(players, rounds, cuts=cuts or {}, **{"over": False} | more)


def rank(players, games, out, scoring, cuts=None, **more):
    return rows_of(ranked(stage(players, games, out, cuts, **more), scoring))


def places(rows):
    return [(row.rank, row.player) for row in rows]


def test_ties_share_a_rank():
    rows = rank([1, 2, 3, 4], [game(1, (3, 4), 9, (1, 2), 5)], {}, Scoring())
    assert places(rows) == [(1, 3), (1, 4), (3, 1), (3, 2)]
    assert (rows[0].tied, rows[0].note) == (True, "tied on points")


@pytest.mark.parametrize(
    ("policy", "credit"),
    [("round_average", Fraction(13, 2)), ("own_average", 10), ("fixed", 7), ("nothing", 0)],
)
def test_sit_outs_take_averages_from_finished_games_only(policy, credit):
    games = [
        game(1, [1], 9, [2], 4),
        game(1, [3], 1, [4], 0, finished=False),
        game(2, [5], 10, [1], 2),
        game(3, [5], 1, [2], 0, finished=False),
    ]
    (row,) = rank([5], games, {1: [5]}, Scoring(sit_out=policy, sit_out_points=7))
    assert row.by_round == {1: credit, 2: 10, 3: 1}
    assert (row.points, row.sat_out, row.games, row.best_round) == (11 + credit, (1,), 1, 10)


@pytest.mark.parametrize("policy", ["round_average", "own_average"])
def test_an_average_of_no_games_is_nothing_yet(policy):
    assert rank([1], [], {1: [1]}, Scoring(sit_out=policy))[0].points == 0


LEVEL_ON_POINTS = [
    game(1, [1], 6, [8], 5),
    game(2, [1], 6, [2], 3),
    game(1, [2], 9, [9], 10, loner=2),
]


@pytest.mark.parametrize(
    ("tie_break", "winner", "note"),
    [
        ("wins", 1, "ahead on games won, 2 to 0"),
        ("difference", 1, "ahead on point difference, 4 to -4"),
        ("share", 1, "ahead on share of points, 60% to 42.86%"),
        ("against", 1, "ahead on points against, 8 to 16"),
        ("loners", 2, "ahead on lone marches, 1 to 0"),
        ("best_round", 2, "ahead on best round, 9 to 6"),
        ("head_to_head", 1, "ahead head to head, +1 to -1 in wins less losses"),
        ("cut", 2, "ahead on a cut of the cards"),
    ],
)
def test_each_tie_break_explains_itself(tie_break, winner, note):
    first, second = rank(
        [1, 2], LEVEL_ON_POINTS, {}, Scoring(tie_breaks=(tie_break,)), {1: 9, 2: 14}
    )
    assert (first.player, first.note, first.tied) == (winner, note, False)
    assert (second.rank, second.note.split()[0]) == (2, "behind")


def test_tie_breaks_apply_in_the_order_given():
    for order, winner in ((("wins", "loners"), 1), (("loners", "wins"), 2)):
        assert rank([1, 2], LEVEL_ON_POINTS, {}, Scoring(tie_breaks=order))[0].player == winner


def test_ranking_by_wins_then_points():
    games = [game(1, [1], 5, [2], 4), game(1, [3], 9, [4], 8)]
    rows = rank([1, 2, 3, 4], games, {}, Scoring("wins", ("points",)))
    assert places(rows) == [(1, 3), (2, 1), (3, 4), (4, 2)]


@pytest.mark.parametrize("cuts", [{}, {1: 9}, {1: 9, 2: 9}])
def test_a_cut_is_asked_for_until_it_settles_the_tie(cuts):
    [place] = ranked(stage([1, 2], LEVEL_ON_POINTS, {}, cuts), Scoring(tie_breaks=("cut",)))
    assert (place.rank, place.tied, place.needs_cut) == (1, True, True)
    assert "still needed" in place.rows[0].note


def test_nothing_is_said_before_play():
    [place] = ranked(stage([1, 2], [], {}), Scoring(tie_breaks=("cut",)))
    assert (place.note, place.needs_cut) == ("", False)


def beats(*pairs):
    """Games that leave everyone level on points, each won by the first of its pair."""
    return [
        GameResult(number, (SeatResult(a, "N", 0, 0), SeatResult(b, "S", 0, 0)), True, "N")
        for number, (a, b) in enumerate(pairs, 1)
    ]


def test_head_to_head_among_several():
    scoring = Scoring(tie_breaks=("head_to_head",))
    circle = rank([1, 2, 3], beats((1, 2), (2, 3), (3, 1)), {}, scoring)
    assert [row.rank for row in circle] == [1, 1, 1]
    # 1 and 2 each win two of three, so their own game decides. So too with 3 and 4.
    league = beats((2, 1), (1, 3), (1, 4), (2, 4), (3, 2), (4, 3))
    assert places(rank([1, 2, 3, 4], league, {}, scoring)) == [(1, 2), (2, 1), (3, 4), (4, 3)]


def test_fixed_partners_are_not_tied_and_cut_once():
    games, teams = [game(1, (1, 2), 5, (3, 4), 5)], [(1, 2), (3, 4)]
    rows = rank([1, 2, 3, 4], games, {}, Scoring(tie_breaks=("cut",)), {1: 9, 4: 10}, teams=teams)
    assert places(rows) == [(1, 3), (1, 4), (2, 1), (2, 2)]
    assert not any(row.tied or "still needed" in row.note for row in rows)


def test_a_play_off_reorders_the_top():
    games = [game(1, [1], 9, [2], 8), game(1, [3], 7, [4], 7), game(1, [5], 1, [6], 1)]
    first = ranked(stage(range(1, 7), games, {}), Scoring())
    final = ranked(stage([1, 3], [game(2, [3], 5, [1], 4)], {}), Scoring())
    rows = rows_of(after_playoff(first, final, Scoring()))
    assert [row.points for row in rows[:2]] == [12, 13]
    assert places(rows) == [(1, 3), (2, 1), (3, 2), (4, 4), (5, 5), (5, 6)]
    assert [row.note for row in rows[:4]] == ["by the playoff"] * 2 + ["", ""]
    assert [row.tied for row in rows] == [False] * 4 + [True] * 2


@pytest.mark.parametrize(
    ("points", "shown"),
    [
        (7, "7"),
        (Fraction(20, 3), "6.67"),
        (Fraction(49, 8), "6.13"),
        (Fraction(-1, 8), "-0.13"),
        (Fraction(6999, 1000), "7"),
    ],
)
def test_display_points(points, shown):
    assert str(display_points(points)) == shown


def test_scoring_survives_json():
    scoring = Scoring("wins", ("points", "cut"), "fixed", 8)
    assert Scoring.from_json(scoring.to_json()) == scoring


@pytest.mark.parametrize(
    "data",
    [
        [],
        {"rank": "wins"},
        {"rank_by": ["wins"]},
        {"tie_breaks": "wins"},
        {"tie_breaks": ["wins", "wins"]},
        {"tie_breaks": ["cut", "wins"]},
        {"sit_out_points": True},
        {"sit_out_points": -1},
        {"whole_points": 1},
        {"drop_worst": 100},
        {"minimum_rounds": 0},
    ],
)
def test_bad_scoring_is_refused(data):
    with pytest.raises(MalformedError):
        Scoring.from_json(data)


def alone(*rounds):
    """For each round, the points of players 1, 2 and so on. None is absent."""
    return [
        GameResult(n, tuple(SeatResult(p, "N", x, 0) for p, x in enumerate(row, 1) if x), True)
        for n, row in enumerate(rounds, 1)
    ]


def test_by_average_with_a_minimum_of_rounds():
    games = alone((6, 8, None), (6, None, None), (9, 7, 12))
    rows = rank([1, 2, 3], games, {}, Scoring("average", minimum_rounds=2))
    assert [(row.player, row.figure) for row in rows] == [(2, Fraction(15, 2)), (1, 7), (3, 12)]
    assert rows[2].note == "here for fewer than 2 rounds"


def test_the_worst_rounds_are_dropped_and_a_missed_one_first():
    games = alone((6, 8), (5, None), (9, 8))
    rows = rank([1, 2], games, {}, Scoring(drop_worst=1))
    assert [(row.player, row.points, row.dropped) for row in rows] == [(2, 16, (2,)), (1, 15, (2,))]
    assert [row.points for row in rank([1, 2], games, {}, Scoring(drop_worst=9))] == [9, 8]


def test_whole_points_round_each_credit():
    games = [game(1, [1], 9, [2], 4), game(2, [1], 9, [2], 4)]
    out = {1: [3], 2: [3]}
    assert rank([3], games, out, Scoring())[0].points == 13
    assert rank([3], games, out, Scoring(whole_points=True))[0].by_round == {1: 7, 2: 7}


def test_sitting_out_does_not_win_on_fewest_points_against():
    games = [game(1, [1], 6, [2], 6)]
    rows = rank([1, 2, 3], games, {1: [3]}, Scoring(tie_breaks=("against", "wins")))
    assert [row.rank for row in rows] == [1, 1, 1]


SCORES = st.integers(0, 4) | st.fractions(0, 4, max_denominator=3)


@given(
    st.lists(st.tuples(st.permutations(range(1, 6)), SCORES, SCORES), min_size=1, max_size=4),
    st.sampled_from([name for name in SIT_OUT_POLICIES if name != "own_average"]),
    st.lists(st.sampled_from([name for name in TIE_BREAKS if name != "cut"]), unique=True),
)
def test_any_evening_adds_up_and_its_history_agrees(rounds, policy, tie_breaks):
    scoring = Scoring("points", tuple(tie_breaks), policy, 3)
    games = [game(n, p[:2], a, p[2:4], b) for n, (p, a, b) in enumerate(rounds, 1)]
    out = {n: p[4:] for n, (p, _, _) in enumerate(rounds, 1)}
    history = rank_by_round(ranked(stage(range(1, 6), games, out), scoring), scoring)
    for last in out:
        rows = rank(range(1, 6), games[:last], dict(list(out.items())[:last]), scoring)
        assert [row.points for row in rows] == sorted((row.points for row in rows), reverse=True)
        for row in rows:
            assert row.points == sum(row.by_round.values())
            assert row.rank == 1 + sum(r.rank < row.rank for r in rows)
            by_points = 1 + sum(r.points > row.points for r in rows)
            assert history[row.player][last] == (row.rank if last == len(out) else by_points)
