"""With `cards_final`, people come and go and the other cards stay right."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from engine.layout import BUCK_THREE, FOUR, SIX, THREE, TWO
from engine.movements import change_lines, draw, seat_changes
from engine.seating import Seating, Table, TableRange, Wishes
from tests.engine.movements.evening import Evening, partnerships, request_for


def started(movement, players, rounds=8, played=1, **options):
    evening = Evening(replace(request_for(movement, players, rounds, **options), cards_final=True))
    for number in range(1, played + 1):
        evening.begin((number, 1))
    return evening


def change(evening, first, *, come=(), go=()):
    """Returns, by round, the changes to the places of people who were there before."""
    before = dict(enumerate(evening.rounds, 1))
    for at in range(first - 1, len(evening.attendance)):
        evening.attendance[at] = tuple(sorted({*evening.attendance[at], *come} - {*go}))
    evening.redraw()
    changes = seat_changes(before, dict(enumerate(evening.rounds, 1)))
    return {n: [c for c in changes if c.round == n and c.was] for n in before}


def repeats(evening):
    pairs = [pair for pair in partnerships(evening.rounds) if len(pair) == 2]
    return len(pairs) - len(set(pairs))


def play_with_changes(movement, seed):
    chance = random.Random(seed)
    rounds, players = chance.randint(4, 12), chance.randint(20, 50)
    options = chance.choice(
        [{}, {}, {"short_tables": True}, {"table_range": TableRange(5, 12, rounds)}]
    )
    if movement == "chart":
        options = {"chart": draw(request_for("mixer", players, rounds)).rounds}
    evening = started(movement, players, rounds, seed=seed, **options)
    first, allowed = 2, repeats(evening)
    for _ in range(6):
        if first < rounds and chance.random() < 0.3:
            evening.begin((first, evening.rounds[first - 1].tables[0].number))
            first += 1
        go = chance.sample(evening.attendance[-1], chance.choice([0, 0, 1, 1, 2]))
        come = range(players + 1, players + 1 + chance.choice([0, 0, 1, 1, 3]))
        players += len(come)
        before = evening.rounds
        for number, changes in change(evening, first, come=come, go=go).items():
            moved = [each for each in changes if each.other_table]
            # Those who were to sit out must all get up when enough come to make a new table.
            if len(evening.rounds[number - 1].tables) > len(before[number - 1].tables):
                moved = [each for each in moved if each.was.table]
            assert len(moved) <= len(come) + len(go)
        assert repeats(evening) <= allowed
        allowed = repeats(evening)


@pytest.mark.parametrize(
    "movement", ["mixer", "random", "compass", "two_colours", "opposite_ways", "chart"]
)
def test_one_other_table_changes_for_each_who_came_or_went_and_no_partner_repeats(movement):
    for seed in range(8):
        play_with_changes(movement, seed)


@pytest.mark.parametrize("players", [19, 23])
def test_no_partner_repeats_in_a_room_with_few_left_to_meet(players):
    evening = started("mixer", players, 12, played=2, seed=players)
    change(evening, 3, come=[60, 61, 62])
    assert repeats(evening) == 0


def test_a_leaver_from_full_tables_moves_nobody():
    evening = started("mixer", 40)
    changes = change(evening, 2, go=[7])
    assert not any(each.other_table for found in changes.values() for each in found)
    assert all([t.layout for t in s.tables].count(THREE) == 1 for s in evening.rounds[1:])


def test_a_leavers_seat_goes_to_somebody_sitting_out():
    evening = started("mixer", 37)
    change(evening, 2, go=[7])
    assert all(len(s.tables) == 9 and len(s.seated) == 36 for s in evening.rounds[1:])
    assert repeats(evening) == 0


@pytest.mark.parametrize("players", [36, 37, 38])
def test_a_newcomer_takes_a_different_persons_seat_each_round(players):
    evening = started("mixer", players)
    changes = change(evening, 2, come=[50])
    bumped = [each for found in changes.values() for each in found if each.other_table]
    assert len({each.player for each in bumped}) == len(bumped) == 7
    assert all(each.now.table is None for each in bumped)
    assert max(Counter(p for seating in evening.rounds for p in seating.out).values()) == 1


@pytest.mark.parametrize("players", [37, 40])
def test_three_walk_ins_change_at_most_three_other_places(players):
    evening = started("mixer", players)
    changes = change(evening, 2, come=[51, 52, 53])
    assert all(sum(each.other_table for each in found) <= 3 for found in changes.values())
    assert {len(seating.out) for seating in evening.rounds[1:]} == {(players + 3) % 4}
    assert repeats(evening) == 0


def test_sit_outs_stay_even_when_everyone_needs_one():
    evening = started("mixer", 12, rounds=9)
    change(evening, 2, come=[13, 14])
    sit_outs = Counter(player for seating in evening.rounds for player in seating.out)
    assert {sit_outs[player] for player in range(1, 15)} == {1, 2}


def test_somebody_who_comes_back_has_their_own_seat_again():
    evening = started("mixer", 24)
    before = evening.rounds
    change(evening, 2, go=[7])
    change(evening, 2, come=[7])
    assert [[{*t.players} for t in s.tables] for s in evening.rounds] == [
        [{*t.players} for t in s.tables] for s in before
    ]
    assert repeats(evening) == 0


def test_wishes_hold_through_changes():
    wishes = Wishes({3: 2, 25: 1}, never_partners=tuple((25, p) for p in range(5, 12)))
    evening = started("mixer", 24, wishes=wishes)
    change(evening, 2, come=[25])
    assert evening.warnings == ()
    assert all(25 in seating.tables[0].players for seating in evening.rounds[1:])


@pytest.mark.parametrize("layout", [TWO, THREE, SIX])
def test_other_games_have_no_short_tables(layout):
    evening = started("mixer", 18, rounds=4, layout=layout)
    for step in ({"go": [1]}, {"go": [2, 3]}, {"come": [19, 20]}, {"go": [4]}):
        change(evening, 2, **step)
        assert {table.layout for table in evening.tables.values()} == {layout}


def test_the_room_can_empty_and_fill_again():
    evening = started("mixer", 9, rounds=4)
    for player in range(1, 10):
        change(evening, 2, go=[player])
    change(evening, 2, come=range(1, 10))
    assert [len(seating.seated) for seating in evening.rounds] == [8] * 4


def test_the_lines_for_the_desk():
    first, second = Table(1, (1, 2, 3, 4)), Table(2, (5, 6, 7, 8))
    before = dict.fromkeys((1, 2, 3), Seating((first, second)))
    after = {
        1: before[1],
        2: Seating((Table(1, (1, 9, 4, 3)), second), (2,)),
        3: Seating((first, Table(2, (5, 6, 8), THREE))),
    }
    assert change_lines(before, after, "No. {}".format) == (
        "Round 2: No. 9 (East) goes to table 1. "
        "At table 1, No. 4 sits South and No. 3 sits West. No. 2 sits out.",
        "Round 3: Table 2 plays three-handed.",
    )


def test_cards_printed_for_another_game_are_not_kept():
    printed = draw(request_for("random", 12, 2, layout=BUCK_THREE)).rounds
    request = request_for("random", 12, 2)
    drawn = draw(replace(request, printed=dict(enumerate(printed, 1)), cards_final=True))
    assert {table.layout for seating in drawn.rounds for table in seating.tables} == {FOUR}
