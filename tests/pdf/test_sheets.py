import io
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from PIL import Image

from engine.layout import BUCK_FOUR, SIX, THREE, TWO, seat_label
from engine.seating import Format, Seating, Table
from tests.pdf.evenings import AWKWARD, LONG, SITE, bracket, evening, seatings
from tests.pdf_reading import (
    layout_faults,
    page_images,
    page_sizes,
    page_texts,
    pdf_text,
    qr_codes,
)
from tournament.errors import NotFoundError, RefusedError
from tournament.pdf import render
from tournament.pdf.sheets import SHEETS
from tournament.reports.paper import HandLine, Score
from tournament.reports.paper.numbered import numbered_evening
from tournament.reports.paper.options import PrintOptions

SINGLE = [sheet for sheet in SHEETS if sheet not in ("pack", "blank-set")]
NAMED = [sheet for sheet in SINGLE if "sign" not in sheet and sheet != "house-rules"]
TWO_ROUNDS = [
    Seating((Table(1, (1, 2, 3, 4)), Table(2, (5, 6, 7, 8))), (9,)),
    Seating((Table(1, (9, 2, 5, 7)), Table(2, (4, 6, 1, 3))), (8,)),
]


def blank_set(rounds, format=None, **options):
    return printed("blank-set", numbered_evening(rounds, format), **options)


def printed(sheet, of=None, **options):
    return render(sheet, of or evening(chart=TWO_ROUNDS), PrintOptions(**options))


@pytest.mark.parametrize("sheet", NAMED)
def test_awkward_names_come_back_intact(sheet):
    text = pdf_text(printed(sheet))
    assert "Łukasz Nguyễn" in text
    assert "<b>&" in text


@pytest.mark.parametrize(("paper", "large"), [("letter", False), ("a4", True)])
@pytest.mark.parametrize("sheet", SINGLE)
def test_the_longest_words_stay_on_the_page_and_apart(sheet, paper, large):
    crowded = replace(
        evening(5, 2, names=LONG + AWKWARD),
        title=LONG[0],
        club=LONG[1],
        house_rules=(LONG[0],) * 12,
        own_rules=(LONG[0] * 5,) * 20,
        sponsors=LONG * 3,
        venue=LONG[0],
    )
    pdf = printed(sheet, crowded, paper=paper, large_print=large, player_qr=True)
    assert layout_faults(pdf) == []
    pages = page_texts(pdf)
    assert all("Draw 7" in page for page in pages)
    size = {"letter": [612, 792], "a4": [595, 842]}[paper]
    assert all(sorted(page) == size for page in page_sizes(pdf))
    if sheet in NAMED:
        letters = "".join(filter(str.isalpha, "".join(pages)))
        assert LONG[0].replace(" ", "").replace("-", "") in letters


@pytest.mark.parametrize("layout", [TWO, THREE, SIX, BUCK_FOUR], ids=lambda layout: layout.name)
def test_every_shape_of_table(layout):
    small = evening(len(layout.seats) + 1, 2, layout=layout)
    assert layout_faults(printed("pack", small)) == []
    card = page_texts(printed("scorecards", small, round=1))[0]
    for seat, number in zip(layout.seats, small.rounds[0].seating.tables[0].players, strict=True):
        assert f"{seat_label(seat)} {number} {small.names[number]}" in card


def test_a_tally_card_gives_table_seat_partner_and_the_points_so_far():
    text = pdf_text(printed("tally-cards", players=frozenset({1, 9})))
    assert "1 N Zoë (Dot) O’Dvořák\\ 23 1 2 S Ada Bower" in text
    assert "Sit out" in text
    assert "<b>&" not in text
    assert "23" not in pdf_text(printed("tally-cards", blank=True))


def test_a_tally_card_names_its_number_and_is_totalled_once_every_round_is_in():
    one = frozenset({1})
    assert "Player" in pdf_text(printed("tally-cards", players=one))
    over = evening(chart=TWO_ROUNDS, played=2)
    assert pdf_text(printed("tally-cards", over, players=one)).count("46") == 1
    assert pdf_text(printed("tally-cards", players=one)).count("23") == 1


def test_partners_who_share_a_name_are_told_apart():
    twins = evening(chart=TWO_ROUNDS, names=("Pat Smith", "Lee", "Pat Smith"))
    assert "Pat Smith (3)" in pdf_text(printed("tally-cards", twins))


def test_a_hundred_rounds_run_over_several_cards_and_charts():
    long = evening(4, 100, played=0)
    cards = page_texts(printed("tally-cards", long, players=frozenset({1})))
    assert ["Carry forward" in card for card in cards] == [True] * (len(cards) - 1) + [False]
    chart = pdf_text(printed("wall-chart", long))
    assert all(f" R{number} " in chart for number in range(1, 101))
    assert "Your own card shows" in pdf_text(printed("table-signs", long))


def test_scorecards_are_filled_or_blank():
    assert pdf_text(printed("scorecards", round=1)).count("North took all five 2") == 16
    blank = pdf_text(printed("scorecards", round=1, blank=True))
    assert "took" not in blank
    assert "1 North 2 East 3 South 4 West 5 North" in blank
    assert "Round 2" not in blank


def test_a_redeal_keeps_the_dealer_and_a_long_game_continues_on_another_card():
    base = evening(4, 1, played=0)
    hands = (HandLine("E", "Dealt again", {}, counted=False),) * 70
    round_ = replace(base.rounds[0], hands=2, scores={1: Score(hands, next_dealer="E")})
    pages = page_texts(printed("scorecards", replace(base, rounds=(round_,))))
    assert " ".join(pages).count("Dealt again") == 70
    assert "– East 1 East 2 South" in pages[-1]
    assert all("Round 1 · Table 1 Continued" in page for page in pages[1:])


def test_a_round_sheet_lists_everyone_by_table_and_by_name():
    by_table, by_name = pdf_text(printed("round-sheet", round=2)).split("By name")
    assert "2 4 Ada Bower 1 Łukasz Nguyễn 6 Clementine Kitty 3 Zoë" in by_table
    assert "Sitting out 8 Ezra Lonergan" in by_table
    assert "Łukasz Nguyễn 2 South" in by_name
    assert by_name.index("Florence") < by_name.index("Łukasz") < by_name.index("Zoë")


def test_short_tables_share_a_round_sheet_with_full_ones():
    chart = [Seating((Table(1, (1, 2, 3, 4)), Table(2, (5, 6, 7), THREE), Table(3, (8, 9), TWO)))]
    text = pdf_text(printed("round-sheet", evening(chart=chart)))
    assert text.count("By table") == 1
    assert "3 8 Ezra Lonergan 9 Florence Deal – –" in text


@pytest.mark.parametrize(
    ("sheet", "heading"),
    [
        ("wall-chart", "No. Name R1 Total"),
        ("results", "Place No. Name Points"),
        ("door-list", "Paid"),
    ],
)
def test_headings_repeat_and_nobody_is_lost_at_a_page_break(sheet, heading):
    names = [f"Guest {number:03}" for number in range(90)]
    pages = page_texts(printed(sheet, replace(evening(90, 1, names=names), awards=())))
    assert len(pages) > 1
    assert all(heading in page for page in pages)
    assert f"Page {len(pages)} of {len(pages)}" in pages[-1]
    assert all(" ".join(pages).count(name) == 1 for name in names)


def test_results_show_ties_and_prizes():
    text = pdf_text(printed("results"))
    assert "T-1 1 Łukasz Nguyễn 298" in text
    assert "T-1 2 <b>& 298" in text
    assert "1st place (tie) <b>& 298 points $6.50" in text


def test_only_winners_get_certificates():
    assert len(page_sizes(printed("certificates"))) == 2
    with pytest.raises(NotFoundError, match="Nobody has won"):
        printed("certificates", replace(evening(), certificates=()))


def test_a_sign_says_where_each_seat_goes():
    first, second = page_texts(printed("table-signs"))
    assert "Round 1 2 S Stay 2 W 2 N" in first
    assert "Sit out" in second
    assert "KQJ002" in second
    assert "Stick the dealer" in second


def test_a_move_that_never_changes_is_given_once():
    text = pdf_text(printed("table-signs", evening(chart=TWO_ROUNDS[:1] * 30)))
    assert "Each round Stay Stay Stay Stay" in text


def test_unknown_seats_leave_boxes_to_write_in():
    waiting = Seating((), complete=False)
    ladder = evening(chart=[TWO_ROUNDS[0], waiting])
    assert "Round 2 · Table 2 8 hands North South East West" in pdf_text(
        printed("scorecards", ladder)
    )
    assert "Not playing" not in pdf_text(printed("tally-cards", ladder))
    assert (
        "winners" in pdf_text(blank_set([TWO_ROUNDS[0], waiting], format=Format("ladder"))).lower()
    )
    assert "Round 2: who sits where" not in pdf_text(printed("pack", ladder))


def test_a_large_bracket_shows_every_match_once():
    names = [f"Team {number:02}" for number in range(64)]
    pdf = printed("bracket", replace(evening(), brackets=(bracket(names),)))
    text = pdf_text(pdf)
    assert all(text.count(name) == 1 for name in names)
    assert text.count("Match ") == 63
    assert layout_faults(pdf) == []


@pytest.mark.parametrize(
    ("sheet", "codes"),
    [
        ("table-signs", [f"{SITE}/t/KQJ001"]),
        ("scorecards", [f"{SITE}/t/KQJ001"] * 2 + [f"{SITE}/t/KQJ002"] * 2),
        ("tally-cards", [f"{SITE}/e/k3x9/p/{number}" for number in range(1, 5)]),
        ("wifi-sign", [r"WIFI:T:WPA;S:Hall\; upstairs;P:left\:bower;;"]),
        ("event-sign", [f"{SITE}/e/k3x9"]),
        ("sign-up-sign", [f"{SITE}/e/k3x9/sign-up"]),
    ],
)
def test_qr_codes_scan(sheet, codes):
    assert qr_codes(printed(sheet, player_qr=True), [0]) == [codes]


def test_the_pack_is_in_handing_out_order_and_reports_progress():
    heard = []
    pdf = render("pack", evening(), progress=lambda *step: heard.append(step))
    text, total = pdf_text(pdf), len(page_sizes(pdf))
    marks = ["Wi-Fi", "At the door", "House rules", "Partner", "Wall chart", "By table", "Initials"]
    assert sorted(marks, key=text.index) == marks
    assert heard == [(done, total) for done in range(1, total + 1)]


def test_the_blank_set_has_numbers_and_nothing_to_scan():
    pdf = blank_set(TWO_ROUNDS, paper="a4", large_print=False)
    text = pdf_text(pdf)
    assert "1 N No. 3 2 S No. 4" in text
    assert "Results" in text
    assert "Scan" not in text
    assert layout_faults(pdf) == []
    other = pdf_text(blank_set(list(seatings(9, 2)), paper="a4", large_print=True))
    assert text.split("Draw ")[1][:4] != other.split("Draw ")[1][:4]


def test_the_blank_set_of_a_named_evening_gives_nothing_away():
    text = pdf_text(printed("blank-set"))
    assert not any(word in text for word in ("Łukasz", "KQJ", "left:bower", "took", "298"))


def test_the_logo_is_printed():
    logo = io.BytesIO()
    Image.new("RGB", (90, 60), (0, 0, 255)).save(logo, "PNG")

    def shows_blue(sheet, data):
        [image] = page_images(printed(sheet, replace(evening(), logo=data)), [0], scale=0.5)
        return (0, 0, 255) in {colour for _, colour in image.convert("RGB").getcolors(1 << 16)}

    assert all(shows_blue(sheet, logo.getvalue()) for sheet in ("results", "tally-cards"))
    assert not shows_blue("results", b"")


def test_threads_do_not_mix_up_their_fonts():
    names = ["Łukasz", "Nguyễn", "Ωμέγα", "Жанна"]
    evenings = [evening(4, 1, names=[name]) for name in names]
    alone = [page_images(printed("results", each), scale=1)[0].tobytes() for each in evenings]
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            together = list(pool.map(lambda each: printed("results", each), evenings * 2))
    finally:
        sys.setswitchinterval(interval)
    assert [page_images(pdf, scale=1)[0].tobytes() for pdf in together] == alone * 2


def test_bad_requests_are_explained():
    with pytest.raises(RefusedError, match="letter or a4"):
        PrintOptions(paper="legal")
    with pytest.raises(NotFoundError, match="tally-cards"):
        printed("menu")
    with pytest.raises(NotFoundError, match="no round 3"):
        printed("scorecards", round=3)


def test_printing_needs_no_web_or_database():
    check = "import sys, tournament.pdf; assert not {'flask', 'sqlalchemy'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)
