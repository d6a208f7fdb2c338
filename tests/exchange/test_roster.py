import textwrap

import pytest

from tests.shared_data import DATA, needs_shared
from tournament.errors import RefusedError, TooLargeError
from tournament.exchange.roster import WhichColumnError, read_roster

THREE = ("Wes Oakly", "Dot Finch", "Stu Marsh")

LISTS_OF_THREE = [
    # As typed
    "Wes Oakly\nDot Finch\nStu Marsh",
    "  Wes   Oakly \r\n\r\n\tDot\xa0Finch\rStu Marsh\u200b\n",
    "1. Wes Oakly\n2) Dot Finch\n3 - Stu Marsh\n4.\n5.",
    "1 Wes Oakly\n2 Dot Finch\n3 Stu Marsh",
    "#1 Wes Oakly\n#2 Dot Finch\n(3) Stu Marsh",
    "1.Wes Oakly\n2.Dot Finch\nStu Marsh",
    "Wes Oakly\n2. Dot Finch\n3. Stu Marsh",
    "1.\tWes Oakly\n2.\tDot Finch\n3.\tStu Marsh",
    "a)\tWes Oakly\nb)\tDot Finch\nc)\tStu Marsh",
    "o\tWes Oakly\no\tDot Finch\no\tStu Marsh",
    "-Wes Oakly\n-Dot Finch\n-Stu Marsh",
    "- [x] Wes Oakly\n- [ ] Dot Finch\n☐ Stu Marsh",
    "> Wes Oakly\n> Dot Finch\n> Stu Marsh",
    "1. Wes Oakly 2. Dot Finch 3. Stu Marsh",
    "Wes Oakly, Dot Finch, Stu Marsh",
    "Wes Oakly,Dot Finch,Stu Marsh,",
    "Wes Oakly, Dot Finch and Stu Marsh",
    "Wes Oakly, Dot Finch, and Stu Marsh.",
    "Players: Wes Oakly, Dot Finch, Stu Marsh",
    "Euchre on Friday\nWes Oakly, Dot Finch, Stu Marsh",
    "Wes Oakly; Dot Finch; Stu Marsh",
    "Oakly, Wes; Finch, Dot; Marsh, Stu",
    "Wes Oakly\tDot Finch\tStu Marsh",
    "Wes Oakly, Dot Finch,\nStu Marsh",
    "Wes Oakly,\nDot Finch,\nStu Marsh",
    "Wes Oakly <w@example.com>, Dot Finch <d@example.com>, Stu Marsh <s@example.com>",
    '"Oakly, Wes" <w@example.com>; "Finch, Dot" <d@example.com>; Stu Marsh <s@example.com>',
    "Wes Oakly w@example.com\nDot Finch (555) 010-0111\nStu Marsh - 555-0112",
    "Wes Oakly, 555-0110\nDot Finch, d@example.com\nStu Marsh",
    "Wes Oakly (paid)\nDot Finch - bringing chili\nStu Marsh $5",
    "Wes Oakly, paid\nDot Finch, bringing chili\nStu Marsh",
    "Wes Oakly\nLee Gone (cancelled)\nDot Finch\nStu Marsh\nAnn Away - can't come",
    "Wes Oakly\nLee Gone, cancelled\nDot Finch\nStu Marsh",
    "Wes Oakly, Elmira\nDot Finch\nStu Marsh",
    "Oakly, Wes\nFinch, Dot\nMarsh, Stu",
    "Oakly, Wes\nDot Finch\nMarsh, Stu",
    "1. Oakly, Wes\n2. Finch, Dot\n3. Marsh, Stu",
    "Oakly, Wes, 555-0110\nFinch, Dot, 555-0111\nMarsh, Stu",
    '"Oakly, Wes"\n"Finch, Dot"\n"Marsh, Stu"',
    "Euchre Night, March 7\n\nWes Oakly\nDot Finch\nStu Marsh\n\nTotal: 3",
    "St Anne's Hall\n1. Wes Oakly\n2. Dot Finch\n3. Stu Marsh\n3 players",
    "Hi all,\nHere is who we have so far:\nWes Oakly\nDot Finch\nStu Marsh\nSent from my phone",
    "Players\n-------\nWes Oakly\nDot Finch\nStu Marsh\n\nWaiting list:\nLee Late",
    "Table 1\nWes Oakly\nDot Finch\nTable 2\nStu Marsh",
    "Name\nOakly, Wes\nFinch, Dot\nMarsh, Stu",
    "Last, First\nOakly, Wes\nFinch, Dot\nMarsh, Stu",
    "St. Mary's Parish\nEuchre Night\nNovember 14, 2026\n\nWes Oakly\nDot Finch\nStu Marsh",
    "Lakeside Lodge\n\nWes Oakly\nDot Finch\nStu Marsh\n3 so far",
    "Saturday, March 7\nWes Oakly\nDot Finch\nStu Marsh",
    "Wes Oakly\nDot Finch\nPlayers\nStu Marsh",
    "Wes Oakly 555-0110 paid\nDot Finch +1\nStu Marsh ✓",
    "Wes Oakly / Dot Finch / Stu Marsh",
    "Wes Oakly    Dot Finch    Stu Marsh",
    "Wes Oakly      Dot Finch\nStu Marsh",
    "Wes Oakly ......... 555-0110\nDot Finch ______\nStu Marsh pd",
    "Wes Oakly (3/7)\nDot Finch (3/7)\nStu Marsh (3/8)\nAl - cancelled 3/8\nCy - void 3/9",
    "Name: Wes Oakly\nPhone: 555-0110\nName: Dot Finch\nName: Stu Marsh",
    "Player 1: Wes Oakly\nPlayer 2: Dot Finch\nPlayer 3: Stu Marsh",
    "1. Name: Wes Oakly\n2. Captain: Dot Finch\n3. Guest: Stu Marsh",
    "Table 1: Wes Oakly, Dot Finch\nTable 2: Stu Marsh",
    "Hi Dave\nWes Oakly\nDot Finch\nStu Marsh\nHope that helps.\nMarge\nGet Outlook for iOS",
    "Morning Dave\n\nWes Oakly\nDot Finch\nStu Marsh\n\nMarge",
    "Dave,\n\nSo far we have Wes Oakly, Dot Finch and Stu Marsh coming. See you there!",
    "Good to see you. The ones I know of are Wes Oakly, Dot Finch, Stu\nMarsh."
    "\n\nBest wishes\nAl Bee",
    "Wes Oakly & Dot Finch\nStu Marsh",
    "Dave - here they are.\nWes Oakly\nDot Finch\nStu Marsh\n\nKind Regards\nAl Bee",
    "Wes Oakly\nDot Finch\nStu Marsh\n\nAl\n\n"
    "On Tue, Dec 1, 2026 at 3:04 PM Dave Kitty <d@example.com> wrote:\n> Who is coming?",
    "Hi Marge,\nWes Oakly\nDot Finch\nStu Marsh\n\nThanks,\nAl",
    "From: Al Bee\nTo: Marge\nSubject: list\n\nWes Oakly\nDot Finch\nStu Marsh",
    "Thanks!\nWes Oakly\nDot Finch\nStu Marsh",
    # Columns with no header
    "Wes Oakly,Member\nDot Finch,Guest\nStu Marsh,Member",
    "Wes,Oakly,555-0110,Elmira\nDot,Finch,555-0111,Ayr\nStu,Marsh,555-0112,Paris",
    "Wes,Oakly\nDot,Finch\nStu,Marsh",
    "1,Wes Oakly,555-0110,yes\n2,Dot Finch,555-0111,no\n3,Stu Marsh,,yes",
    "w@example.com\tWes\tOakly\nd@example.com\tDot\tFinch\ns@example.com\tStu\tMarsh",
    "Wes Oakly;Elmira;7,50\nDot Finch;Ayr;7,50\nStu Marsh;Paris;7,50",
    "Wes Oakly, Elmira\nDot Finch, Ayr\nStu Marsh, Paris",
    "Lodge night,,\n,,\n1,Wes Oakly,5\n2,Dot Finch,5\n3,Stu Marsh,5\n,Total,15",
    "Wes Oakly,\nDot Finch,555-0111\nStu Marsh,555-0112",
    # Headers
    "Name,,Phone\nWes,Oakly,555-0110\nDot,Finch,\nStu,Marsh,",
    "Name,,Phone\nLast,First,\nOakly,Wes,555-0110\nFinch,Dot,\nMarsh,Stu,",
    "Billing First Name,Billing Last Name,Item\nWes,Oakly,Pass\nDot,Finch,Pass\nStu,Marsh,Pass",
    "Name,Wes Oakly,Dot Finch,Stu Marsh\nPaid,y,n,y",
    "Name,RSVP\nWes Oakly,Yes\nDot Finch,Yes\nLee Gone,Regrets\nStu Marsh,Yes",
    "Name        Paid\nWes Oakly   yes\nDot Finch   no\nStu Marsh   no",
    "Timestamp,Who is playing?\n1/2/26,Wes Oakly\n1/2/26,Dot Finch\n1/3/26,Stu Marsh",
    "NAME:\nWes Oakly\nDot Finch\nStu Marsh",
    "sep=;\nname;fee\nWes Oakly;5\nDot Finch;5\nStu Marsh;5",
    "last_name,first_name\nOakly,Wes\nFinch,Dot\nMarsh,Stu",
    "Surname|GivenName\nOakly|Wes\nFinch|Dot\nMarsh|Stu",
    "| Name | Paid |\n|---|---|\n| Wes Oakly | y |\n| Dot Finch | |\n| Stu Marsh | y |",
    "Name,Surname\nWes,Oakly\nDot,Finch\nStu,Marsh",
    "Nom;Prénom\nOakly;Wes\nFinch;Dot\nMarsh;Stu",
    "Name;Vorname;Ort\nOakly;Wes;Ulm\nFinch;Dot;Kiel\nMarsh;Stu;Bonn",
    "Nombre,Apellidos\nWes,Oakly\nDot,Finch\nStu,Marsh",
    "Imię i nazwisko;Miasto\nWes Oakly;Stary Las\nDot Finch;Nowy Las\nStu Marsh;Las",
    "Jina,Simu\nWes Oakly,555-0110\nDot Finch,555-0111\nStu Marsh,555-0112",
    "First name,Name\nWes,Wes Oakly\nDot,Dot Finch\nStu,Stu Marsh",
    "Team name,Player name,Emergency contact name\n"
    "A,Wes Oakly,Al B\nA,Dot Finch,Cy D\nB,Stu Marsh,Ed F",
    "Timestamp,What should we call you? (name)\n"
    "1/2/26,Wes Oakly\n1/2/26,Dot Finch\n1/3/26,Stu Marsh",
    "Buyer First Name,Buyer Last Name,Attendee First Name,Attendee Last Name\n"
    "Al,Bee,Wes,Oakly\nAl,Bee,Dot,Finch\nAl,Bee,Stu,Marsh",
    "Player #,Player\n1,Wes Oakly\n2,Dot Finch\n3,Stu Marsh",
    "Player,Name\n1,Wes Oakly\n2,Dot Finch\n3,Stu Marsh",
    "Name,Partner's name\nWes Oakly,Al Bee\nDot Finch,\nStu Marsh,Cy Dee",
    "Team,Player 1,Player 2\nAces,Wes Oakly,Dot Finch\nJacks,Stu Marsh,",
    "#,Name,,#,Name\n1,Wes Oakly,,2,Dot Finch\n3,Stu Marsh,,4,",
    "Name,Phone\nOakly, Wes,555-0110\nDot Finch,555-0111\nStu Marsh",
    "Name, Phone\nWes Oakly, 555-0110\nDot Finch\nStu Marsh",
    "Players,\n,\nName,Paid\nWes Oakly,5\nDot Finch,5\nName,Paid\nStu Marsh,5\nTOTAL,15",
    "Contact,Al Bee\nDate,March 7\n\nName,Paid\nWes Oakly,5\nDot Finch,5\nStu Marsh,5",
    "Name,Status\nWes Oakly,Going\nLee Gone,Refunded\nDot Finch,\nAl B,Not Attending\nStu Marsh,",
    "Name,Are you coming?,Paid\nWes Oakly,Yes,No\nLee Gone,No,No\nDot Finch,,\nStu Marsh,Yes,",
    "Name,Cancelled\nWes Oakly,\nLee Gone,x\nDot Finch,no\nStu Marsh,",
    "Name,Paid\nWes Oakly,y\nDot Finch,y\nStu Marsh,y\nTBD,\n,\nWait list,\nLee Late,",
    "<table><tr><th>Name<th>Fee<tr><td><b>Wes</b> Oakly<td>5<tr><td>Dot&nbsp;Finch"
    "<tr><td>Stu Marsh</table>",
]


@pytest.mark.parametrize("text", LISTS_OF_THREE)
def test_the_same_three_people_however_they_were_listed(text):
    assert read_roster(text, "list").names == THREE


@pytest.mark.parametrize(
    "name",
    [
        "Gary Player",
        "Joe Friday",
        "Euchre Queen",
        "Christopher Guest",
        "Ann Page",
        "Mary List",
        "Bill Cash",
        "Count Basil",
        "June May",
        "Pat Church",
        "Church",
        "Cash",
        "50 Cent",
        "Mark 2",
        "Player 1",
        "J. T. Oakly",
        "Wes Oakly, Jr.",
        "Pat (the elder)",
        "Pat Smith (2)",
        '"Dutch" Marsh',
        '"Dutch Marsh',
        "=Ace",
        "-Ace",
        "@dot",
        "<b>&",
        "李明",
        "X",
        "Nan",
    ],
)
@pytest.mark.parametrize("header", ["", "Name\n"])
def test_a_name_is_kept_as_typed_wherever_it_stands(header, name):
    for names in ([name, *THREE], [*THREE, name]):
        assert read_roster(header + "\n".join(names), "list").names == tuple(names)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Oakly, Wes, Jr.\nFinch Sr., Dot", ["Wes Oakly Jr.", "Dot Finch Sr."]),
        (
            "van der Molt, Piet\nDe La Roble, Mary Ann",
            ["Piet van der Molt", "Mary Ann De La Roble"],
        ),
        ("Wes Oakly, Jr., Dot Finch, Stu Marsh", ["Wes Oakly, Jr.", "Dot Finch", "Stu Marsh"]),
        (
            "First,Middle,Last,Suffix\nWes,T.,Oakly,III\nDot,,Finch,",
            ["Wes T. Oakly III", "Dot Finch"],
        ),
        ("Wes Oakly, Dot Finch", ["Wes Oakly", "Dot Finch"]),
        ("A, B, C, D, X, Y", list("ABCDXY")),
        ("Wes, Dot, Stu\nAl, Cy", ["Wes", "Dot", "Stu", "Al", "Cy"]),
        ("Player 1, Player 2, Player 3", ["Player 1", "Player 2", "Player 3"]),
        ("First name,Paid\nWes,y\nDot,n", ["Wes", "Dot"]),
        ("1 Jan Oakly 555-0110\n2 Mary Finch (3/7)\n3 June", ["Jan Oakly", "Mary Finch", "June"]),
        ("Oakly, Wes\nRey Sol, Ana Luz\nFinch, Dot", ["Wes Oakly", "Ana Luz Rey Sol", "Dot Finch"]),
        ("Wes, Cash, Dot, Stu", ["Wes", "Cash", "Dot", "Stu"]),
        ("Wes", ["Wes"]),
        ("Name\nWes\n\nDot\nStu\nAl", ["Wes", "Dot", "Stu", "Al"]),
        ("Wes\nLee (cancelled)\nDot\nStu\nAl", ["Wes", "Dot", "Stu", "Al"]),
        ("wes oakly\ndot finch\nstu", ["wes oakly", "dot finch", "stu"]),
        ("Bob & Sue\nWes and Dot\nStu / Al", ["Bob", "Sue", "Wes", "Dot", "Stu", "Al"]),
        ("Name\nWes", ["Wes"]),
    ],
)
def test_other_lists(text, names):
    assert list(read_roster(text, "list").names) == names


def test_notes_say_what_was_left_out_or_is_worth_a_look():
    roster = read_roster(
        "Name,Qty,Status\nWes Oakly,2,\nLee Gone,1,Cancelled\nwes oakly,1,\nBob & Sue,1,", "list"
    )
    assert roster.notes[1:] == (
        "Row 2: check “Wes Oakly”, as the row books 2 places, and names one.",
        "Row 3: left out “Lee Gone”, as the row says “Cancelled”.",
        "Row 4: check “wes oakly”, as the same name is in row 2.",
    )


@pytest.mark.parametrize(
    "text", [text for text in LISTS_OF_THREE if "," not in text and "<" not in text]
)
def test_no_typed_line_is_dropped_unseen(text):
    seen = {entry.row for entry in read_roster(text, "list").entries}
    lines = enumerate(text.splitlines(), 1)
    assert {row for row, line in lines if "Oakly" in line or "Marge" in line} <= seen


@pytest.mark.parametrize("top", ["Going (3)", "Friday Night Euchre"])
def test_a_line_unlike_the_rest_is_asked_about(top):
    first, *rest = read_roster(f"{top}\nWes Oakly\nDot Finch\nStu Marsh", "list").entries
    assert [bool(entry.doubt) for entry in (first, *rest)] == [True, False, False, False]


def test_37_names_in_one_sentence_however_it_is_wrapped():
    names = [f"{first} {last}son" for first in ("Ann", "Mary Jo", "Bo") for last in "ABCDEFGHIJKLM"]
    names = tuple(names[:37])
    sentence = f"For Friday we have {', '.join(names[:-1])} and {names[-1]}. Hope that helps."
    for text in (sentence, textwrap.fill(sentence, 72)):
        assert read_roster(f"Hi Dave,\n\n{text}\n\nMarge", "list").names == names


@pytest.mark.parametrize(
    "text",
    [
        "Aces: Wes & Dot\n2. Stu and Al",
        "Team,Player 1,Player 2\nAces,Wes,Dot\n,Stu,Al",
        "Teams:\nAces: Wes, Dot\nStu / Al",
    ],
)
def test_a_line_can_be_a_team(text):
    teams = [(e.team, e.people) for e in read_roster(text, "list", teams=True).entries if e.ticked]
    assert teams == [("Aces", ("Wes", "Dot")), ("", ("Stu", "Al"))]


@pytest.mark.parametrize("header", ["Name,Partner\n", "Name,Guest name\n"])
def test_people_in_another_column_are_pointed_out_and_can_be_chosen(header):
    text = f"{header}Wes Oakly;Al McBee\nDot Finch;\nStu Marsh;".replace(",", ";")
    roster = read_roster(text, "list")
    assert roster.names == THREE
    assert "A,B" in [choice.key for choice in roster.alternatives]


def test_ladies_and_men_can_be_taken_together():
    text = "Ladies,Men\nDot Finch,Wes Oakly\n,Stu Marsh"
    with pytest.raises(WhichColumnError) as question:
        read_roster(text, "list")
    assert set(read_roster(text, "list", question.value.choices[-1].key).names) == set(THREE)


def test_two_columns_of_names_get_a_question_whose_answers_work():
    text = "Wes Oakly,Al Bee\nDot Finch,Cy Dee\nStu Marsh,Ed Eff"
    with pytest.raises(WhichColumnError) as question:
        read_roster(text, "list")
    first, second, both = question.value.choices
    assert (first.label, first.samples) == ("column A", THREE)
    assert read_roster(text, "list", second.key).names == ("Al Bee", "Cy Dee", "Ed Eff")
    assert len(read_roster(text, "list", both.key).names) == 6


def test_a_guess_offers_the_other_reading():
    text = "Oakly,Wes\nFinch,Dot\nMarsh,Stu"
    assert read_roster(text, "list", read_roster(text, "list").alternatives[0].key).names == THREE


def test_a_column_can_be_named_by_its_heading():
    assert read_roster("Name,Driver\nWes,Al", "list", "driver").names == ("Al",)
    with pytest.raises(WhichColumnError, match="no column of names called “Cook”"):
        read_roster("Name,Driver\nWes,Al", "list", "Cook")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n,,\n", "list: There is nothing in it"),
        ("Name,Phone\n", "list: There are no names"),
        ("First Name,Last Name,Email\n", "list: There are no names"),
        ("Timestamp,Your name,Paid\n1/2/26,,yes\n1/3/26,,no", "list: There are no names"),
        ("Name,Driver\n,Wes Oakly\n,Dot Finch", "no names under “Name”. Choose"),
        ("1,2\n3,4", "list: There are no names"),
        ("w@example.com\nd@example.com", "list: There are no names"),
        ("Wes\n" + "o" * 101, "list, row 2: .* has 101 characters"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(RefusedError, match=message):
        read_roster(text, "list")


def test_the_limit_on_players():
    assert len(read_roster("Wes\n" * 2000, "list").names) == 2000
    for text in ("Wes\n" * 2001, "Wes\n" * 20_000, "Wes, " * 2001):
        with pytest.raises(TooLargeError, match="at most 2,000 players"):
            read_roster(text, "list")


@needs_shared
def test_the_twelve_shared_lists():
    expected = sorted((DATA / "rosters").glob("*.expected.txt"))
    assert len(expected) == 12
    for path in expected:
        source = path.with_name(path.name.removesuffix(".expected.txt"))
        names = read_roster(source.read_bytes(), source.name).names
        assert list(names) == path.read_text("utf-8").splitlines()


def test_colors_copied_from_a_terminal_are_dropped():
    text = "\x1b[1;32m1. Wes Oakly\x1b[0m\n\x1b[1;32m2. Dot Finch\x1b[m\x1b[K\n"
    assert read_roster(text, "list").names == ("Wes Oakly", "Dot Finch")


def test_a_booking_for_ten_is_asked_about():
    notes = read_roster("Name,Qty\nWes Oakly,10\nDot Finch,1.0", "list").notes
    assert notes == ("Row 2: check “Wes Oakly”, as the row books 10 places, and names one.",)


def test_a_doubt_names_only_the_words_that_were_dropped():
    roster = read_roster(
        "So far we have Wes Oakly, Dot Finch, Stu Marsh and Pat Lowe coming", "list"
    )
    assert roster.names == ("Wes Oakly", "Dot Finch", "Stu Marsh", "Pat Lowe")
    assert roster.entries[0].doubt == "“So far we have coming” was taken off the line"


@pytest.mark.parametrize(
    ("remark", "comes"), [("can't do stairs", True), ("not paid", True), ("can't make it", False)]
)
def test_not_every_no_is_a_cancellation(remark, comes):
    roster = read_roster(f"Wes Oakly\nIda Stick - {remark}\nDot Finch", "list")
    assert ("Ida Stick" in roster.names) == comes
    assert remark in roster.entries[1].doubt


def test_a_table_with_no_column_of_names_makes_no_player_unasked():
    roster = read_roster("Phone,Paid\n555-0101,yes\n555-0102,no\n", "list.csv")
    assert {entry.doubt for entry in roster.entries} == {"no column looks like names"}
