import random
from dataclasses import replace

import pytest

from engine.game import Ending
from engine.movements import draw
from engine.rules import Rules
from engine.seating import DrawRequest, Table
from engine.totals.own_cards import Card, Evening, Round, read_cards

# 1 and 3 are partners in the first round, 1 and 2 in the second.
ROUNDS = [Round(tables=[Table(1, (1, 2, 3, 4))]), Round(tables=[Table(1, (1, 3, 2, 4))])]
CARDS = {1: Card((9, 6), 15), 2: Card((5, 6), 11), 3: Card((9, 7), 16), 4: Card((5, 7), 12)}
SCORES = {(1, 1): {"NS": 9, "EW": 5}, (2, 1): {"NS": 6, "EW": 7}}


def read(changes=None, rounds=ROUNDS, **evening):
    cards = {n: card for n, card in (CARDS | (changes or {})).items() if card}
    return read_cards(Evening(rounds, **evening), cards)


def asked(reading):
    return [(question.round, question.players) for question in reading.questions]


def test_cards_that_agree_decide_the_games():
    reading = read()
    assert (reading.scores, reading.missing, reading.questions) == (SCORES, {}, [])


def test_a_missing_card_is_worked_out_from_its_partners():
    reading = read({1: None})
    assert (reading.scores, reading.missing, reading.questions) == (SCORES, {}, [])


def test_two_partners_missing_leave_one_side_unknown():
    reading = read({1: None, 3: None})
    assert reading.missing == {1: 1, 3: 1}
    assert (reading.points, list(reading.scores)) == ({1: {2: 5, 4: 5}}, [(2, 1)])


def test_the_card_that_does_not_add_up_is_named_and_its_partner_counts():
    reading = read({3: Card((8, 7), 16)}, names={3: "Ann"})
    assert reading.scores == SCORES
    assert [question.message for question in reading.questions] == [
        "In round 1, card 1 says 9 and card 3 (Ann) says 8, but they were partners. Card 3 is"
        " probably wrong: with 9 it adds up to its total of 16. For now 9 counts."
    ]
    assert asked(reading) == [(1, (3,))]


def test_without_totals_the_rules_can_still_tell():
    reading = read({1: Card((90, 6)), 3: Card((9, 7))})
    assert (asked(reading), reading.scores) == ([(1, (1,))], SCORES)


def test_with_nothing_to_go_on_both_are_asked_until_one_is_vouched_for():
    cards = {1: Card((9, 6)), 3: Card((8, 7))}
    assert asked(read(cards)) == [(1, (1, 3))]
    reading = read(cards | {1: Card((9, 6), vouched=True)})
    assert (reading.questions, reading.scores) == ([], SCORES)


def test_a_wrong_total_is_asked_about_and_the_rounds_count():
    reading = read({1: Card((9, 6), 51)})
    assert (asked(reading), reading.scores, reading.totals) == ([(None, (1,))], SCORES, {})


def test_a_score_that_cannot_happen_asks_the_whole_table():
    low = {1: Card((2, 6)), 2: Card((1, 6)), 3: Card((2, 7)), 4: Card((1, 7))}
    [question] = read(low).questions
    assert sorted(question.players) == [1, 2, 3, 4]
    assert "must add up to at least 8" in question.message


def test_a_lone_card_is_mended_by_its_own_total():
    reading = read({1: Card((99, 6), 15), 3: None})
    assert (asked(reading), reading.scores) == ([(1, (1,))], SCORES)


def test_the_table_outweighs_its_cards():
    rounds = [replace(ROUNDS[0], reported={1: {"NS": 9, "EW": 4}}), ROUNDS[1]]
    reading = read(rounds=rounds)
    assert (asked(reading), list(reading.scores)) == ([(1, (2,)), (1, (4,))], [(2, 1)])


@pytest.mark.parametrize(("total", "questions"), [(15, []), (16, [(None, (1,))])])
def test_a_bare_total_is_held_against_the_partners_cards(total, questions):
    reading = read({1: Card(total=total)})
    assert (asked(reading), reading.totals) == (questions, {})


def test_bare_totals_count_as_they_are():
    reading = read({n: Card(total=card.total) for n, card in CARDS.items()} | {4: None})
    assert (reading.totals, reading.missing) == ({1: 15, 2: 11, 3: 16}, {4: 2})


@pytest.mark.parametrize("card", [Card((None, 5), 5), Card((None, 5), 12), Card((7, 5), 12)])
def test_a_sit_out_may_be_written_in_or_left_out(card):
    rounds = [Round(out=frozenset({5})), Round(unseated=frozenset({5}))]
    reading = read_cards(Evening(rounds, sit_out_points=7), {5: card})
    assert (reading.points, reading.questions) == ({2: {5: 5}}, [])


def test_a_loner_bonus_written_into_a_round_is_no_disagreement():
    rules = Rules.from_json({"points": {"loner_bonus": 2}})
    reading = read({1: Card((11, 6), 17, loners=1)}, rules=rules)
    assert (reading.scores, reading.questions) == (SCORES, [])


def test_a_slip_is_not_taken_for_a_bonus_when_the_total_says_otherwise():
    rules = Rules(points=replace(Rules().points, loner_bonus=1))
    assert asked(read({1: Card((10, 6), 15, 1)}, rules=rules)) == [(None, (1,))]


def test_a_written_bonus_that_no_partner_shows_is_not_added_again():
    """1 and 3 each went alone in round 1, and 2 and 3 did in round 2."""
    cards = {1: Card((10, 6), 16, 1), 2: Card((5, 7), 12, 1), 3: Card((10, 8), 18, 2)}
    rules = Rules(points=replace(Rules().points, loner_bonus=1))
    assert read(cards, rules=rules).bonus_counted == {1: 1, 3: 1}
    assert read({1: Card((9, 6), 15, 1)}, rules=rules).bonus_counted == {}


def test_in_a_room_that_seats_itself_one_blank_is_a_sit_out_and_a_run_is_absence():
    rounds = [Round(unseated=frozenset(range(1, 7)))] * 3
    cards = {1: Card((None, 5, 6), 11), 2: Card((4,), 4), 3: Card((4,)), 4: Card((4, 5, 6))}
    reading = read_cards(Evening(rounds), cards)
    assert (reading.sat_out, reading.away) == ({1: {1}}, {2: {2}, 3: {2}})
    assert reading.missing == {3: 2, 5: 3, 6: 3}


def _slip(figure, dice):
    digits = str(figure)
    at, key = dice.randrange(len(digits)), str(dice.randrange(10))
    wrong = dice.choice(
        [
            digits[:at] + key + digits[at + 1 :],
            digits[:at] + key + digits[at:],
            digits[:at] + digits[at + 1 :] or key,
            digits[::-1],
        ]
    )
    return int(wrong) if int(wrong) != figure else _slip(figure, dice)


def test_single_typing_slips_are_caught_and_pinned_to_their_card():
    dice, everyone = random.Random(1), tuple(range(1, 18))
    drawn = draw(DrawRequest((everyone,) * 12)).rounds
    written = {player: [None] * 12 for player in everyone}
    for index, seating in enumerate(drawn):
        for table in seating.tables:
            score = [0, 0]
            for _ in range(8):
                score[dice.randrange(2)] += dice.choice([1, 1, 1, 2, 2, 4])
            for side, points in zip(table.sides, score, strict=True):
                for player in side:
                    written[player][index] = points
    evening = Evening([Round(Ending(), each.tables, frozenset(each.out)) for each in drawn])
    cards = {n: Card(tuple(each), sum(filter(None, each))) for n, each in written.items()}
    assert read_cards(evening, cards).questions == []
    for _ in range(400):
        player = dice.choice(everyone)
        figures = [*cards[player].rounds, cards[player].total]
        at = dice.choice([n for n, figure in enumerate(figures) if figure is not None])
        figures[at] = _slip(figures[at], dice)
        reading = read_cards(evening, cards | {player: Card(tuple(figures[:-1]), figures[-1])})
        assert asked(reading) == [(at + 1 if at < 12 else None, (player,))]
