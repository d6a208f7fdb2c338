from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import prizes
from engine.errors import MalformedError
from engine.prizes import (
    CashBook,
    GroupPrize,
    PrizePlan,
    format_money,
    parse_money,
    parse_price,
    parse_prize,
    pot_of,
)
from engine.standings import Scoring, places
from engine.standings.outcomes import RoundPlay, StagePlay
from engine.standings.results import GameResult, SeatResult
from engine.words import ordinal


def standings(*points, absent=(), teams=()):
    """Player 1 has the first score, and so on. Player 2 made a loner."""
    seats = tuple(
        SeatResult(player, str(player), score, 0, loners=int(player == 2))
        for player, score in enumerate(points, 1)
    )
    players = [*range(1, len(points) + 1), *absent]
    rounds = [RoundPlay(1, [GameResult(1, seats, True)])]
    return places(StagePlay(players, rounds, teams=teams), Scoring())


def award(plan, ranked, players, groups=None):
    return prizes.award(
        plan, pot_of(plan, CashBook(), [plan.entry_fee] * players), ranked, ranked, groups or {}
    )


def test_tied_players_pool_their_prizes():
    payout = award(PrizePlan(places=(700, 600, 400)), standings(9, 9, 5, 1), 4)
    assert payout.by_player() == {1: 650, 2: 650, 3: 400}
    assert payout.awards[0].note == "1st and 2nd prizes pooled, shared by 2"
    assert (payout.awards[2].label, payout.left_over) == ("3rd place", -1700)


def test_a_tie_that_runs_past_the_last_prize():
    payout = award(PrizePlan(places=(500, 100)), standings(9, 5, 5, 5), 4)
    assert payout.by_player() == {1: 500, 2: 34, 3: 33, 4: 33}


def test_shares_are_of_what_the_house_and_side_prizes_leave():
    plan = PrizePlan(500, 20, (60, 40), "percent", {"loners": 600})
    payout = award(plan, standings(9, 8, 7, 6), 4)
    assert (payout.source.takings, payout.source.house, payout.pot, payout.left_over) == (
        2000,
        400,
        1600,
        0,
    )
    assert payout.by_player() == {1: 600, 2: 1000}


def test_side_prizes():
    plan = PrizePlan(side_prizes={"booby": 0, "euchres": 5, "best_round": 5, "loners": 5})
    payout = award(plan, standings(9, 8, 3, absent=[5]), 5)
    assert [(each.prize, *each.players, each.note) for each in payout.awards] == [
        ("loners", 2, "1 loner"),
        ("best_round", 1, "9 points"),
        ("booby", 3, "3 points"),
    ]


def test_fixed_partners_take_one_place():
    payout = award(PrizePlan(places=(800, 400)), standings(9, 9, 5, 5, teams=[(1, 2), (3, 4)]), 4)
    assert payout.by_player() == {1: 400, 2: 400, 3: 200, 4: 200}


def test_the_default_has_no_money():
    assert award(PrizePlan(), standings(9, 5), 2).awards == ()


@given(
    st.lists(st.integers(1, 4), min_size=3, max_size=9), st.integers(100, 999), st.integers(0, 50)
)
def test_the_whole_pot_is_paid_to_the_cent(points, fee, house):
    plan = PrizePlan(fee, house, (50, 33, 17), "percent", {"booby": 101})
    payout = award(plan, standings(*points), len(points))
    assert sum(payout.by_player().values()) + payout.source.house == fee * len(points)
    assert PrizePlan.from_json(plan.to_json()) == plan


@given(
    st.lists(st.integers(1, 6), min_size=5, max_size=9), st.lists(st.integers(0, 99), max_size=5)
)
def test_nobody_is_paid_more_than_someone_above(points, amounts):
    ranked = standings(*points, teams=[(1, 2)])
    paid = award(PrizePlan(places=tuple(amounts[: len(points) - 1])), ranked, 9).by_player()
    by_place = [[paid.get(row.player, 0) for row in place.rows] for place in ranked]
    assert all(min(above) >= max(below) for above, below in pairwise(by_place))
    assert sum(paid.values()) == sum(amounts[: len(points) - 1])


@pytest.mark.parametrize(
    "data",
    [
        {"entry_fee": 5.5},
        {"house_percent": 101},
        {"places": [60, 50], "places_in": "percent"},
        {"places": 5},
        {"side_prizes": {"door": 5}},
        {"side_prizes": []},
        {"currency": 1},
    ],
)
def test_a_bad_plan_is_refused(data):
    with pytest.raises(MalformedError):
        PrizePlan.from_json(data)


@pytest.mark.parametrize(
    ("text", "cents"),
    [("", 0), ("5", 500), (" $ 7.5", 750), ("7,50 €", 750), (".25", 25), ("$1,200.05", 120005)],
)
def test_parse_money(text, cents):
    assert parse_money(text) == parse_money(format_money(cents)) == cents


@pytest.mark.parametrize(
    "text", ["five", "-5", "1.234", "1,2,3", "9" * 12, "1e3", "2.5¢", "10000¢"]
)
def test_what_is_not_an_amount_is_refused(text):
    with pytest.raises(MalformedError):
        parse_money(text)


def test_words():
    assert [format_money(650), format_money(-120000, "£")] == ["$6.50", "-£1,200"]
    assert [ordinal(n) for n in (1, 2, 4, 12, 23, 111)] == [
        "1st",
        "2nd",
        "4th",
        "12th",
        "23rd",
        "111th",
    ]


def won(payout):
    return [(each.label, each.players, each.cents, each.words) for each in payout.awards]


def test_a_prize_in_words_is_not_evened_out_with_the_money_below():
    plan = PrizePlan(places=(0, 1000), place_words=("a ham",))
    assert won(award(plan, standings(9, 5), 2)) == [
        ("1st place", (1,), 0, "a ham"),
        ("2nd place", (2,), 1000, ""),
    ]
    first, second = award(plan, standings(9, 9), 2).awards
    assert (first.cents, second.cents, second.words) == (500, 500, "a ham")
    assert second.tied


def test_a_team_wins_a_side_prize_together():
    plan = PrizePlan(places=(900,), side_prizes={"loners": 500, "booby": 300}, whole_dollars=True)
    assert won(award(plan, standings(9, 9, 5, 5, teams=[(1, 2), (3, 4)]), 4)) == [
        ("1st place", (1, 2), 900, ""),
        ("Most loners", (1, 2), 500, ""),
        ("Last place", (3, 4), 300, ""),
    ]


def test_a_group_has_a_first_a_second_and_a_last_and_they_pass_down():
    ladies = (
        GroupPrize("High", "L", 500),
        GroupPrize("Second", "L", 200),
        GroupPrize("Low", "L", 100, lowest=True),
    )
    ranked, groups = standings(9, 8, 7, 6, 5, 4), {"L": (1, 3, 4, 5)}
    plan = PrizePlan(places=(900,), group_prizes=ladies)
    assert award(plan, ranked, 6, groups).by_player() == {1: 1400, 3: 200, 5: 100}
    payout = award(replace(plan, side_prizes_for="unplaced"), ranked, 6, groups)
    assert payout.by_player() == {1: 900, 3: 500, 4: 200, 5: 100}
    assert payout.awards[1].note == "7 points, passed down"


def test_a_groups_second_prize_bars_nobody_from_a_larger_one():
    ladies = (GroupPrize("High", "L", 500), GroupPrize("Second", "L", 100))
    plan = PrizePlan(side_prizes={"best_round": 300}, group_prizes=ladies, one_side_prize=True)
    payout = award(plan, standings(9, 8, 7), 3, {"L": (1, 2, 3)})
    assert payout.by_player() == {1: 500, 2: 300, 3: 100}


def test_someone_who_may_have_one_side_prize_keeps_the_larger():
    plan = PrizePlan(side_prizes={"loners": 100, "best_round": 500}, one_side_prize=True)
    assert award(plan, standings(5, 9, 7), 3).by_player() == {2: 500}
    plan = replace(plan, side_prizes={"loners": 500, "best_round": 100})
    assert award(plan, standings(5, 9, 7), 3).by_player() == {2: 500, 3: 100}


def test_amounts_follow_the_turnout_in_whole_dollars():
    plan = PrizePlan(places=(25000, 15000, 5000), set_for=100, whole_dollars=True)
    assert award(plan, standings(9, 8, 7), 37).by_player() == {1: 9300, 2: 5600, 3: 1900}
    assert award(plan, standings(9, 9, 7), 37).by_player() == {1: 7400, 2: 7400, 3: 1900}


@pytest.mark.parametrize(
    ("text", "prize"),
    [
        ("$1,200", (120000, "", False)),
        ("2nd place: 20 dollars", (2000, "", False)),
        ("30 % + a trophy", (30, "a trophy", True)),
        ("$20 and a ham", (2000, "a ham", False)),
        ("a ham and $20", (2000, "a ham", False)),
        ("$25 gift card", (0, "$25 gift card", False)),
        ("2 pies", (0, "2 pies", False)),
        ("First pick of the table", (0, "First pick of the table", False)),
        ("50¢", (50, "", False)),
        ("50c", (50, "", False)),
        ("25 cents and a button", (25, "a button", False)),
        ("$20 CAD", (2000, "", False)),
        ("US$20", (2000, "", False)),
        ("2 cakes", (0, "2 cakes", False)),
        ("a pie each", (0, "a pie each", False)),
    ],
)
def test_a_prize_as_it_is_typed(text, prize):
    assert parse_prize(text) == prize


@pytest.mark.parametrize("text", ["$50, $30, $20", "50 30 20", "-5", "12.5%", "1.234", "x" * 200])
def test_what_is_not_one_prize_is_refused(text):
    with pytest.raises(MalformedError):
        parse_prize(text)


@pytest.mark.parametrize("text", ["$20 each", "20 per player", "a ham and $5 apiece", "$5 ea."])
def test_cash_for_each_partner_is_not_taken_for_words(text):
    with pytest.raises(MalformedError, match="whole prize"):
        parse_prize(text)


@pytest.mark.parametrize(
    ("text", "price"),
    [
        ("Ahead 20", ("Ahead", 2000)),
        ("$7.50 at the door", ("at the door", 750)),
        ("Under 12: 5", ("Under 12", 500)),
        ("Over 65 $4", ("Over 65", 400)),
        ("Children free", ("Children", 0)),
    ],
)
def test_a_price_as_it_is_typed(text, price):
    assert parse_price(text) == price
