import csv
from fractions import Fraction

import pytest

from engine.game import Ending, Totals
from engine.hand import Hand
from engine.layout import SIX, THREE
from engine.presets import preset
from engine.seating import Seating, Table
from engine.short_tables import factor
from engine.standings import Scoring
from tests.exchange.workbooks import workbook
from tests.shared_data import DATA, needs_shared
from tournament.errors import RefusedError
from tournament.exchange.results import read_results, sheet_standings

RULES = preset("standard")
HANDS = """round,table,north,east,south,west,hand,maker,alone,result
1,1,Wes,Dot,Stu,Pat Smith,1,Wes,no,made
1,1,Wes,Dot,Stu,Pat Smith,2,Dot,yes,march
1,out,Nan,,,,,,,
2,1,Nan,Wes,Dot,Pat Smith,1,Nan,no,euchred
2,1,Nan,Wes,Dot,Pat Smith,2,EW,no,renege
2,out,Stu,,,,,,,
"""
TOTALS = """round,table,north,east,south,west,ns,ew
1,1,Wes,Dot,Stu,Pat Smith,1,4
1,out,Nan,,,,,
2,1,Nan,Wes,Dot,Pat Smith,2,2
2,out,Stu,,,,,
"""
FIRST = "table,north,east,south,west,N&S pts,E&W pts\n1,Wes,Dot,Stu,Pat Smith,1,4\nout,Nan"
SECOND = "table,north,east,south,west,ns,ew\n1,Nan,Wes,Dot,Pat Smith,2,2\nout,Stu"
POINTS = {"Wes": 3, "Dot": 6, "Stu": 3, "Pat Smith": 6, "Nan": Fraction(9, 2)}


def points_in(data, rules=RULES):
    sheet = read_results(data, "night.csv", rules)
    rows = sheet_standings(sheet, rules, Scoring())
    return {sheet.names[row.player - 1]: row.points for row in rows}


def rows_of(text):
    return [
        [int(cell) if cell.isdigit() else cell for cell in row]
        for row in csv.reader(text.splitlines())
    ]


def test_a_sheet_of_hands_keeps_its_own_seating_and_rows():
    sheet = read_results(HANDS, "night.csv", RULES)
    assert sheet.names == ("Wes", "Dot", "Stu", "Pat Smith", "Nan")
    assert sheet.rounds == (
        Seating((Table(1, (1, 2, 3, 4)),), (5,)),
        Seating((Table(1, (5, 1, 2, 4)),), (3,)),
    )
    assert sheet.games[1].hands == ((5, Hand("euchred", "N")), (6, Hand("renege", offender="E")))
    assert (sheet.hands_per_round, sheet.notes) == (2, ())


def test_a_sheet_of_totals():
    sheet = read_results(TOTALS, "night.csv", RULES)
    assert (sheet.games[0].row, sheet.games[0].totals) == (2, Totals({"NS": 1, "EW": 4}))
    assert sheet.hands_per_round is None


@pytest.mark.parametrize(
    "data",
    [
        HANDS,
        TOTALS,
        HANDS.replace("Pat Smith,2", " pat  smith ,2").replace(",Dot,yes", ",DOT,TRUE"),
        HANDS.replace("made", "Made.").replace(",no,", ",,").replace("EW", "East/West"),
        HANDS.replace("2,Dot,yes", "2,E,x").replace("EW", "Wes"),
        HANDS.replace("1,1,Wes,Dot,Stu,Pat Smith,2", ",,,,,,2"),
        "\n".join([HANDS.splitlines()[0], *HANDS.splitlines()[:0:-1]]),
        TOTALS.replace("ns,ew", "N/S,E-W score").replace("round", "Round #"),
        TOTALS.replace(",1,4", ",1.0,4E+00").replace("\n2,", "\nRound 2,").replace(",out", ",Bye"),
        "Euchre night\n\n" + TOTALS.replace("\n2,1", "\n" + TOTALS.split("\n")[0] + "\n2,1"),
        TOTALS + "Total,,,,,,3,6\n,,,,,,3,6\nThanks to the kitchen\n",
        TOTALS.replace("Nan,,,,,", "Nan,-,-,-,N/A,N/A"),
        TOTALS.replace(",", ";").encode("utf-16"),
        TOTALS.replace("\n2,1", "\nRound 1 total,,,,,,1,4\n2,1") + "3,1,,,,,,\n3,2,,,,,,",
        f"Round 1\n{FIRST}\nRound 2\n{SECOND}",
        HANDS.replace("alone", "Going alone?").replace("maker", "Who called"),
    ],
)
def test_the_same_evening_however_it_was_written(data):
    assert points_in(data) == POINTS


def test_a_workbook_with_a_sheet_for_each_round_and_others_beside():
    header, *rows = rows_of(HANDS)
    sheets = {"Totals": rows_of(TOTALS), "One": [header, *rows[:3]], "Two": [header, *rows[3:]]}
    assert points_in(workbook(sheets | {"Notes": [["Doors at six"]]})) == POINTS


def test_a_sheets_name_gives_its_round_and_a_sheet_that_is_passed_over_gets_a_note():
    sheets = {"Round 2": rows_of(SECOND), "Round 1": rows_of(FIRST), "Round 3": [["Tisch", 1]]}
    sheet = read_results(workbook(sheets), "night.xlsx", RULES)
    assert sheet.notes == ("night.xlsx, sheet “Round 3” is not used.",)
    assert [(game.round, game.totals.score["EW"]) for game in sheet.games] == [(1, 4), (2, 2)]


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (HANDS.replace("alone", "By self"), "row 2: Column “By self” is not used"),
        (HANDS.replace("alone", "By self"), "no hand counts as a loner"),
        (TOTALS.replace(",1,4", ",1,0,4"), "row 2: Column I (no heading) is not used"),
        (TOTALS.replace("Nan,,,,,", "Nan,,,,7,"), "row 3: The points for sitting out are not used"),
        (HANDS.replace("result", "result,ns").replace("made", "made,3"), "beside hands are not"),
        (TOTALS + "3,1,Wes,Dot,Stu,Nan,3,2\n4,1,Wes,Dot,Stu,Nan,33,2", "table 1 has 35 points"),
    ],
    ids=lambda value: "" if "\n" in value else value,
)
def test_nothing_that_could_change_the_score_is_passed_over_in_silence(text, note):
    assert note in " ".join(read_results(text, "night.csv", RULES).notes)


def test_every_kind_of_hand():
    text = """round,table,north,east,south,west,hand,maker,alone,result,trump,lone_defender,offender
    1,1,A,B,C,D,1,A,,swept,hearts,,
    1,1,A,B,C,D,2,,,redeal,,,
    1,1,A,B,C,D,2,A,,euchred,S,B,
    1,1,A,B,C,D,3,A,yes,renege,,,D"""
    sheet = read_results(text, "night.csv", preset("big_sweep"))
    assert [entry.hand for entry in sheet.games[0].hands] == [
        Hand("swept", "N", trump="H"),
        Hand("redeal"),
        Hand("euchred", "N", trump="S", lone_defender="E"),
        Hand("renege", "N", True, offender="W"),
    ]
    assert sheet.hands_per_round == 3
    assert points_in(text, preset("big_sweep")) == {"A": 2, "B": 7, "C": 2, "D": 7}


def test_a_thrown_in_hand_needs_rules_that_allow_it():
    text = HANDS.replace("Wes,no,made", ",,thrown in")
    assert points_in(text, preset("casual"))["Wes"] == 2
    with pytest.raises(RefusedError, match="row 2: We are playing stick the dealer"):
        points_in(text)


def test_other_tables_and_both_forms_in_one_sheet():
    text = """round,table,layout,north,east,south,west,maker,result,ns,ew,north_loners
    1,1,,A,B,C,D,,,9,5,1
    1,2,three,E,F,G,,E,march,,,"""
    sheet = read_results(text, "night.csv", RULES)
    assert sheet.games[0].totals == Totals({"NS": 9, "EW": 5}, {"N": 1})
    assert points_in(text)["E"] == 3 * factor(RULES, THREE, Ending())
    six = "round,table,layout,north,east,south,west,fifth,sixth,ns,ew\n1,1,six,A,B,C,D,E,F,9,6"
    assert read_results(six, "night.csv", RULES).layout == SIX
    assert points_in(six) == {"A": 9, "C": 9, "E": 9, "B": 6, "D": 6, "F": 6}


def test_buck():
    text = """round,table,layout,north,east,south,maker,result,north_tricks,east_tricks,south_tricks
    1,1,buck_three,A,B,C,A,tricks,4,1,"""
    assert points_in(text) == {"A": 4, "B": 1, "C": 0}


def test_what_may_be_a_slip_gets_a_note():
    text = TOTALS + "4,1,Wes,Dot,Stu,Pat Smth,,\n"
    assert read_results(text, "night.csv", RULES).notes == (
        "Rounds 1, 2, 4 were renumbered from 1.",
        "night.csv, row 6: round 4, table 1 has no score.",
        "“Pat Smith” and “Pat Smth” are never in the same round. "
        "If they are one person, spell the name one way.",
        "Pat Smth is in only 1 of 3 rounds. Check that the name is always spelled the same way.",
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HANDS.replace("1,Wes,no", "1,Lee,no"), "row 2: The maker, “Lee”, is not one of"),
        (HANDS.replace("1,Wes,no", "1,,no"), "row 2: Say who called"),
        (HANDS.replace("made", "won"), "row 2: The result column says “won”"),
        (HANDS.replace("no,made", "no,"), "row 2: The result column is empty"),
        (HANDS.replace("yes", "perhaps"), "row 3: The alone column says “perhaps”"),
        (HANDS.replace("2,Dot,yes", "1,Dot,yes"), "row 3: Hand 1 .* in row 2 as well"),
        (HANDS.replace("Pat Smith,2,Dot", "Lee,2,Dot"), "row 3: It has “Lee” where row 2"),
        (HANDS.replace("1,out,Nan", "1,out,wes"), "row 4: In round 1, “wes” is in row 2 as well"),
        (HANDS.replace("maker", "who"), "row 1: There is no column called maker"),
        (TOTALS.replace("Dot,Stu", "Dot,Dot"), "row 2: In round 1, “Dot” is twice in this row"),
        (TOTALS.replace("Stu,Pat Smith", "Stu,"), "row 2: The west seat cannot be empty"),
        (TOTALS.replace(",1,4", ",1,"), "row 2: The ew column .* it is empty"),
        (TOTALS.replace(",1,4", ",1.5,4"), "row 2: The ns column .* says “1.5”"),
        (TOTALS.replace(",1,4", ",-1,4"), "row 2: The ns column .* says “-1”"),
        (TOTALS.replace("\n2,1,", "\n101,1,"), "row 4: The round column .* 1 to 100"),
        (TOTALS.replace("Pat Smith,1", "Smith, Pat,1"), "row 2: It has more cells than the header"),
        (TOTALS.replace("Wes,Dot,Stu", "o" * 101 + ",Dot,Stu"), "row 2: The name that starts"),
        (TOTALS + TOTALS.splitlines()[1], "row 6: This round and table already has a score"),
        (TOTALS.replace("ns,ew", "ns,ew,ns"), "row 1: Two columns are called “ns”"),
        (TOTALS.splitlines()[0], "no results under its header"),
        ("Wes\nDot", "row 1: It has no header"),
    ],
    ids=lambda value: "" if "\n" in value else value,
)
def test_a_refusal_names_the_file_the_row_and_the_cause(text, message):
    with pytest.raises(RefusedError, match=f"night.csv.*{message}"):
        read_results(text, "night.csv", RULES)


@needs_shared
@pytest.mark.parametrize("form", ["hands", "totals"])
def test_a_real_tournament(form):
    sheet = read_results((DATA / f"eastvan/{form}.csv").read_bytes(), form, RULES)
    rows = sheet_standings(sheet, RULES, Scoring(sit_out="fixed", sit_out_points=10))
    by_name = {sheet.names[row.player - 1]: row for row in rows}
    expected = list(csv.DictReader((DATA / "eastvan/expected.csv").read_text().splitlines()))
    assert len(expected) == len(rows) == 26
    figures = ["points", "loners", "loners_called", "calls"] if form == "hands" else ["points"]
    for line in expected:
        row = by_name[line["player"]]
        assert len(row.sat_out) == int(line["sit_outs"])
        for figure in figures:
            assert line[figure] in ("", str(getattr(row, figure)))
    assert [row.rank for row in rows[:3]] == [1, 1, 3]


def test_tables_of_different_games_are_refused_by_row():
    text = "round,table,layout,north,east,south,west,ns,ew\n1,1,,A,B,C,D,9,5\n1,2,buck_three,E,F,G"
    with pytest.raises(RefusedError, match="row 3: This table is buck, three players, and others"):
        read_results(text, "night.csv", RULES)
