"""One evening of 8 players and 3 rounds, in the shapes that clubs keep."""

import csv
import io
from itertools import zip_longest
from pathlib import Path

import pytest

from engine.presets import preset
from engine.standings import Scoring
from tests.exchange.workbooks import workbook
from tests.shared_data import DATA, needs_shared
from tournament.errors import RefusedError
from tournament.exchange.results import read_results, sheet_standings
from tournament.exchange.results.columns import Answers, ColumnsError, roles_from

RULES = preset("standard")
SHEETS = {p.stem: p.read_text() for p in sorted(Path(__file__).parent.glob("fixtures/sheets/*"))}
POINTS = {
    "Wes Oakly": 22,
    "Dot Finch": 22,
    "Stu Marsh": 24,
    "Pat Lowe": 23,
    "Nan Player": 20,
    "Max Deal": 20,
    "Ivy West": 24,
    "Lee Loner": 23,
}
CARDS = "Name,R1,R2,R3,Total\nWes,9,6,7,22\nDot,9,11,2,22\nStu,5,6,13,24\nPat,5,11,7,23\n"
FOUR = {"Wes": 22, "Dot": 22, "Stu": 24, "Pat": 23}


def read(data, *said, **answers):
    return read_results(data, "night.csv", RULES, Answers(roles_from(said), **answers))


def points_in(data, *said, **answers):
    sheet = read(data, *said, **answers)
    rows = sheet_standings(sheet, RULES, Scoring(sit_out=sheet.usual_sit_out))
    return {sheet.names[row.player - 1]: row.points for row in rows}


def rewritten(text, change):
    out = io.StringIO()
    csv.writer(out).writerows(change(list(csv.reader(text.splitlines()))))
    return out.getvalue()


def turned(text):
    return rewritten(text, lambda rows: zip_longest(*rows, fillvalue=""))


def expected(shape):
    by_number = {str(number): points for number, points in enumerate(POINTS.values(), 1)}
    return by_number if shape.startswith("numbers") else POINTS


@pytest.mark.parametrize("shape", SHEETS)
def test_every_shape_gives_the_same_points(shape):
    assert points_in(SHEETS[shape]) == expected(shape)


@pytest.mark.parametrize("shape", sorted(SHEETS.keys() - {"a-block-for-each-round"}))
def test_and_turned_sideways(shape):
    assert points_in(turned(SHEETS[shape])) == expected(shape)


@pytest.mark.parametrize("shape", SHEETS)
def test_and_with_a_title_a_margin_and_a_remark(shape):
    text = rewritten(SHEETS[shape], lambda rows: (["", *row] for row in rows))
    assert points_in(f"Spring euchre,,Hall 2\n\n{text}\nSee you next week\n") == expected(shape)


@needs_shared
@pytest.mark.parametrize("change", [str, turned])
@pytest.mark.parametrize("number", "12345")
def test_the_shared_sheets(number, change):
    text = next((DATA / "sheets").glob(f"{number}-*.csv")).read_text()
    lines = csv.DictReader((DATA / "sheets/expected.csv").read_text().splitlines())
    assert points_in(change(text)) == {line["player"]: int(line["points"]) for line in lines}
    assert read(change(text)).notes == ()


@pytest.mark.parametrize(
    "shape", ["winners-and-losers", "form-responses", "four-names-in-a-row", "numbers-in-pairs"]
)
def test_a_sheet_that_says_who_played_whom_gives_games(shape):
    sheet = read(SHEETS[shape])
    assert (len(sheet.rounds), len(sheet.games), sheet.cards) == (3, 6, {})


@pytest.mark.parametrize(
    "shape", ["ranked-with-extras", "points-and-loners-by-round", "form-responses"]
)
def test_loners_are_kept(shape):
    sheet = read(SHEETS[shape])
    rows = sheet_standings(sheet, RULES, Scoring())
    loners = {sheet.names[row.player - 1]: row.loners for row in rows if row.loners}
    assert loners == {"Wes Oakly": 1, "Stu Marsh": 2, "Max Deal": 1, "Lee Loner": 3}


@pytest.mark.parametrize(("change", "where"), [(str, "row 3"), (turned, "column C")])
def test_a_total_that_disagrees_is_pointed_out_and_the_rounds_count(change, where):
    text = change(CARDS.replace("2,22", "2,32"))
    assert points_in(text) == FOUR
    assert read(text).notes == (
        f"night.csv, {where}: The total for Dot is 32, but the points add up to 22, which counts.",
    )


def test_a_blank_scores_nothing_unless_asked_and_a_no_show_is_left_out():
    text = CARDS + "Lee,4,out,3,7\nIvy,,,,0\n"
    assert points_in(text) == FOUR | {"Lee": 7}
    assert read(text).notes == (
        "night.csv, row 7: left out “Ivy”, with no score.",
        "Lee has no score in round 2.",
    )
    rows = sheet_standings(read(text), RULES, Scoring(sit_out="fixed", sit_out_points=5))
    assert rows[-1].points == 12


def test_bonuses_and_penalties_count():
    text = "Name,R1,R2,Bonus,Penalty,Total\nWes,9,6,2,,17\nDot,9,3,,-2,10\nStu,5,6,,,11"
    assert (points_in(text), read(text).notes) == ({"Wes": 17, "Dot": 10, "Stu": 11}, ())


def test_totals_typed_in_an_email():
    text = "Results\n1. Stu - 24\n2. Pat: 23\n3. Wes 22\n4. Dot 22\nSee you Friday"
    assert points_in(text) == FOUR


def test_a_year_in_the_title_and_a_team_that_sounds_like_a_footer():
    text = "Euchre,2026\nTeam,Total\nAverage Joes,9\nMax,12\nAverage,10.5"
    assert points_in(text) == {"Average Joes": 9, "Max": 12}


def test_numbers_both_ways_are_asked_about():
    text = "Round,1,2,3,4\n1,9,9,5,5\n2,6,11,6,11"
    with pytest.raises(ColumnsError, match="which column has the players"):
        read(text)
    assert points_in(text, sideways=True) == {"1": 15, "2": 20, "3": 11, "4": 16}


@pytest.mark.parametrize(
    "text",
    [
        "Name,R1 For,R1 Against,R2 For,R2 Against;Wes,9,5,6,10;Dot,9,5,2,4;Stu,5,9,6,1",
        "Name,G1,G1 sets,G2,G2 sets;Wes,9,1,6,2;Dot,9,1,2,0;Stu,5,2,6,1",
        "Name,R1 H1,R1 H2,R1 total,R2 H1,R2 H2,R2 total;Wes,4,5,9,2,4,6;Dot,4,5,9,2,0,2;"
        "Stu,1,4,5,2,4,6",
        "Name,Game I,Game II,Total;Wes,9,6,=B2+C2;Dot,9,2,=B3+C3;Stu,5,6,=B4+C4",
        "Name,G1,G2,Total,Season total;Wes,9,6,15,90;Dot,9,2,11,71;Stu,5,6,11,80",
        "1,Wes,15;2,Dot,11;2,Stu,11",
        "1st,Wes,15;T-2,Dot,11;T-2,Stu,11",
        "Name,Sub name,Total;Wes,Ann,15;Dot,,11;Stu,,11;Players,3;Pot,15;Checked by,Pat",
        "Name,Round,Points;Wes,1,9;,2,6;Wes Total,,15;Dot,1,9;,2,2;Dot Total,,11;Stu,1,5;,2,6",
    ],
)
def test_what_stands_beside_the_points_is_not_added_in(text):
    assert points_in(text.replace(";", "\n")) == {"Wes": 15, "Dot": 11, "Stu": 11}


@pytest.mark.parametrize("winners", ["Al/Jo Jo/Sally", "Al Sally", "1 2", "NS EW", "Us Them"])
def test_the_winners_score_may_come_first(winners):
    first, second = winners.split()
    text = (
        f"Team 1,Team 2,Winner,Score\nAl/Jo,Sally/Joan,{first},9-5\nAl/Joan,Jo/Sally,{second},4-3"
    )
    assert points_in(text, "C=winner") == {"Al": 12, "Jo": 13, "Joan": 8, "Sally": 9}


def test_a_winner_whose_name_holds_the_losers():
    text = "Home,Away,Winner,Score\nAces,Aces High,Aces High,10-5\nAl,Sally,Sally,10-3"
    assert points_in(text) == {"Aces": 5, "Aces High": 10, "Al": 3, "Sally": 10}
    assert (
        "row 3: The winner is unclear" in read(text.replace("y,Sally", "y,?"), "C=winner").notes[0]
    )


@pytest.mark.parametrize(
    "text",
    [
        "Home,Away,Score;Team 1,Team 2,10-5;Team 3,Team 4,10-3",
        "Round,Table,Home,Score,Away,Score;Round 1,Table 1,Team 1,10,Team 2,5;"
        "Round 1,Table 2,Team 3,10,Team 4,3",
    ],
)
def test_a_game_between_numbered_teams_is_no_header(text):
    points = {"Team 1": 10, "Team 2": 5, "Team 3": 10, "Team 4": 3}
    assert points_in(text.replace(";", "\n")) == points


def test_opponents_with_no_score_are_pointed_out():
    text = "Round,Team 1,Score,Team 2,Score\n1,A & B,9,C & D,\n1,E & F,3,G & H,4"
    assert read(text).notes == ("night.csv, row 2: left out “C & D”, with no score.",)


def test_a_note_numbers_rounds_as_the_sheet_does():
    assert read("Name,R1,R2,R3\nWes,9,,7\nStu,5,,").notes == ("Stu has no score in round 3.",)


def test_a_round_of_endless_digits_is_only_a_label():
    assert points_in(f"Round,Name,Pts\n{'9' * 5000},A,1\n1,B,2\n2,A,3\n2,B,4") == {"A": 4, "B": 6}


@pytest.mark.parametrize(
    "shape", ["teams-with-players", "four-names-in-a-row", "ranked-with-extras", "form-responses"]
)
def test_columns_in_the_opposite_order(shape):
    assert points_in(rewritten(SHEETS[shape], lambda rows: (row[::-1] for row in rows))) == POINTS


@pytest.mark.parametrize("order", [(3, 2, 1), (2, 3, 1)])
@pytest.mark.parametrize("shape", ["running-totals", "cards"])
def test_numbered_rounds_keep_their_numbers_in_any_order(shape, order):
    text = SHEETS.get(shape, CARDS)
    shuffled = rewritten(text, lambda rows: ([row[n] for n in (0, *order, 4)] for row in rows))
    assert read(shuffled).cards[1].rounds == (9, 6, 7)


@pytest.mark.parametrize(
    "rounds",
    [
        "1st,2nd,3rd",
        "1ST,2ND,3RD",
        "1st Rd,2nd Rd,3rd Rd",
        "Mar 2nd,Mar 9th,Mar 23rd",
        "Game 1,2,3",
    ],
)
def test_every_round_counts_however_it_is_headed(rounds):
    assert points_in(f"Name,{rounds}\nWes,9,6,7\nDot,9,11,2\nStu,5,6,13\nPat,5,11,7\n") == FOUR


def test_days_of_the_month_are_not_numbers_of_rounds():
    text = "Name,20 Mar,27 Mar,3 Apr\nWes,9,6,7\nDot,9,11,2\nStu,5,6,13\nPat,5,11,7\n"
    assert read(text).cards[1].rounds == (9, 6, 7)


def test_each_score_belongs_to_the_team_beside_it():
    text = "Score,Team 2,Score,Team 1\n5,Stu & Pat,9,Wes & Dot"
    assert points_in(text) == {"Wes": 9, "Dot": 9, "Stu": 5, "Pat": 5}


def test_a_total_fills_in_a_blank_round():
    text = CARDS.replace("9,11,2", "9,,2")
    assert points_in(text) == FOUR
    assert "Dot has a blank round, which is taken as 11" in read(text).notes[0]


def test_one_long_name_among_single_ones_is_not_a_pair():
    assert "Mary Ann Van Oak" in points_in(CARDS.replace("Wes", '"Van Oak, Mary Ann"'))


def test_fixed_partners_share_a_row():
    text = "Team,Player 1,Player 2,G1,G2\nBowers,Wes,Dot,9,6\nAces,Stu,Pat,5,7"
    assert points_in(text) == {"Wes": 15, "Dot": 15, "Stu": 12, "Pat": 12}


def test_teams_known_only_by_name():
    text = "Week,Home,Away,Home pts,Away pts\n1,Bowers,Aces,10,4\n2,Aces,Bowers,10,7"
    assert points_in(text) == {"Bowers": 17, "Aces": 14}


@pytest.mark.parametrize(
    "text",
    [
        "Round,Team 1,Score,Team 2,Score,Sitting out\n1,Wes & Dot,9,Stu & Pat,5,Lee",
        "Round,Team 1,Score,Team 2,Score\n1,Wes & Dot,9,Stu & Pat,5\n1,Lee,,BYE,",
    ],
)
def test_sitting_out_beside_games(text):
    assert points_in(text) == {"Wes": 9, "Dot": 9, "Stu": 5, "Pat": 5, "Lee": 7}


def test_partners_who_disagree_are_pointed_out():
    text = "Round,Player,Partner,Points\n1,Wes,Dot,9\n1,Dot,Wes,8\n2,Wes,Dot,1\n2,Dot,Wes,1"
    assert points_in(text) == {"Wes": 10, "Dot": 9}
    assert "has Wes & Dot on 9, but row 3 has Dot & Wes on 8" in read(text).notes[0]


@pytest.mark.parametrize(
    ("text", "doubt", "said", "points"),
    [
        ("Name,X,Y\nWes,9,3\nDot,5,7", "which figures", ["C=total"], {"Wes": 3, "Dot": 7}),
        (
            "Name,R1,R2,Final\nWes,9,3,8\nDot,5,7,6",
            "one more",
            ["final=part"],
            {"Wes": 20, "Dot": 18},
        ),
        *(
            (f"Name,{rounds}\nWes,9,3,8\nDot,5,7,6", "one more", [said], {"Wes": 20, "Dot": 18})
            for rounds, said in [
                ("R1,R2,Final round", "D=part"),
                ("Game 1,Gmae 2,Game 3", "C=part"),
            ]
        ),
        (
            "Name,R1,R2,Total\nWes,9,3,9\nDot,7,5,7",
            "most totals",
            ["B-C=ignore"],
            {"Wes": 9, "Dot": 7},
        ),
        (
            "Name,R1,R2,R3\nWes,9,15,22\nDot,9,20,22\nStu,5,11,24\nPat,5,16,23",
            "running totals",
            ["B-D=running"],
            FOUR,
        ),
        (
            "Round,P1,P2,P3,P4,Score 1,Score 2\n1,Wes,Dot,Stu,Pat,9,5",
            "who are partners",
            ["C=opponent", "E=opponent"],
            {"Wes": 9, "Stu": 9, "Dot": 5, "Pat": 5},
        ),
        ("7,22\n9,20\n4,18", "the players", ["A=player"], {"7": 22, "9": 20, "4": 18}),
    ],
)
def test_what_cannot_be_told_is_asked(text, doubt, said, points):
    with pytest.raises(ColumnsError, match=doubt):
        read(text)
    assert points_in(text, *said) == points


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CARDS.replace("Dot,9", "Dot,9.5"), "row 3: Column “R1” must hold a whole .* “9.5”"),
        (CARDS.replace("Dot,9", "Dot,l0"), "row 3: Column “R1” must hold"),
        (
            "Round,Name,Pts\n?,A,1\n1,B,2\n2,A,3\n2,B,4",
            "row 2: Column “Round” must hold the number",
        ),
        (CARDS.replace("Pat", "wes"), "row 5: “wes” is in row 2 as well"),
        ("No,Name,R1\n1,Wes,4\n2,,7\n3,Dot,5", "row 3: It has points, but no name"),
        (
            "Round,Team,Points,Opponents,Against\n1,A & B,9,C & D,5\n1,C & D,6,A & B,9",
            "row 3: It has this game as 9 to 6, but row 2 has 9 to 5",
        ),
        ("Name,Email\nWes,w@example.com\nDot,d@example.com", "which column has the points"),
    ],
)
def test_a_refusal_names_the_row_and_the_cause(text, message):
    with pytest.raises(RefusedError, match=f"night.csv.*{message}"):
        read(text)


def test_a_workbook_with_a_sheet_for_each_round():
    sheets = {f"Game {n}": [["Name", "Score"], ["Wes", 4 + n], ["Dot", n]] for n in (1, 2)}
    assert points_in(workbook(sheets | {"Notes": [["Doors at six"]]})) == {"Wes": 11, "Dot": 3}


def test_sheets_that_differ_are_asked_about():
    sheets = {day: [["Name", "Total"], ["Wes", len(day)], ["Dot", 1]] for day in ("May", "June")}
    with pytest.raises(ColumnsError, match="“May” and “June” have different results"):
        read(workbook(sheets))
    assert points_in(workbook(sheets), sheet="june") == {"Wes": 4, "Dot": 1}
