import pytest

from engine.errors import MalformedError
from engine.standings.season import SeasonScoring, season_table
from engine.standings.team_season import Night, Record, team_table

EVENINGS = [{1: 40, 2: 50}, {1: 45, 2: 55, 3: 70}, {1: 35}]


def table(scoring):
    return [(row.rank, row.person, row.score) for row in season_table(EVENINGS, scoring)]


def test_total():
    assert table(SeasonScoring()) == [(1, 1, 120), (2, 2, 105), (3, 3, 70)]


def test_an_average_needs_the_minimum_attendance():
    scoring = SeasonScoring("average", minimum_evenings=2)
    assert table(scoring) == [(1, 2, 52.5), (2, 1, 40), (None, 3, 70)]
    assert season_table(EVENINGS, scoring)[-1].note == "needs 1 more evening"


def test_best_evenings():
    scoring = SeasonScoring("best", best_evenings=2)
    assert table(scoring) == [(1, 2, 105), (2, 1, 85), (3, 3, 70)]
    assert season_table(EVENINGS, scoring)[1].dropped == {2}


def test_those_level_share_a_place():
    rows = season_table([{1: 9, 2: 5, 3: 5, 4: 1}], SeasonScoring())
    assert [(row.rank, row.tied) for row in rows] == [(1, False), (2, True), (2, True), (4, False)]


def test_staying_away_does_not_win_on_fewest_points_against():
    def night(against):
        return Record(losses=4, rounds=4, against=against)

    # 2 concedes more a game than 1 but misses a night, and 3 never plays.
    away = Record(losses=4, rounds=4, away=4)
    nights = [Night({1: night(32), 2: night(40), 3: away}, 4), Night({1: night(32)}, 4)]
    assert [row.team for row in team_table(nights, ("wins", "against"), [(3, 2, 1)])] == [1, 2, 3]


def test_json():
    scoring = SeasonScoring("best", 2, 3)
    assert SeasonScoring.from_json(scoring.to_json()) == scoring
    with pytest.raises(MalformedError, match="evenings that count"):
        SeasonScoring.from_json({"best_evenings": 0})
