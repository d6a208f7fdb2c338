import errno
import io
import os
import re
import time
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image
from sqlalchemy.orm import Session

from engine.game import Ending, Totals
from engine.hand import Hand
from engine.prizes import PrizePlan
from engine.seating import Format
from tests.evenings import WHO, finish_round, from_desk, from_table, make_event, names
from tests.pdf_reading import layout_faults, page_sizes, page_texts, pdf_text, qr_codes
from tournament.app import create_app
from tournament.pdf.sheets import SHEETS
from tournament.queries.club.print_settings import club_logo, club_name
from tournament.queries.events import event_view
from tournament.queries.seating.cards import cards_to_reprint
from tournament.queries.seating.signs import signs_to_reprint
from tournament.services import events, roster, rounds, stages
from tournament.services.ending import end_event
from tournament.services.settings import set_setting
from tournament.storage.opening import close_database
from tournament.web.printing import _jobs, _orders

EIGHT = ["Łukasz Nguyễn", "<b>&", "Ada Bower", "Gus Deal", "Dot Kitty", "Ezra Spade", "Flo", "Ivy"]


@pytest.fixture
def event(account):
    return make_event(EIGHT, 3)


@pytest.fixture
def fetch(api):
    def get(event_id, sheet, **query):
        reply = api.get(f"/api/v1/events/{event_id}/print/{sheet}.pdf", query_string=query)
        assert (reply.status_code, reply.mimetype) == (200, "application/pdf"), reply.text
        return reply.data

    return get


@pytest.fixture
def every_job_is_long(monkeypatch):
    monkeypatch.setattr(_orders, "_SHORT_JOB", -1)


def press(organizer, event_id, sheet, **choices):
    form = {"paper": "letter", "sheet": sheet, **choices}
    return organizer.submit(f"/desk/{event_id}/print", form, follow_redirects=True)


def wait_for(client, path):
    deadline = time.monotonic() + 60
    while "Refresh" in (reply := client.get(path, buffered=True)).headers:
        assert "<progress" in reply.text
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return reply


@pytest.mark.parametrize(
    "sheet", ["tally-cards", "scorecards", "round-sheet", "wall-chart", "results"]
)
def test_the_api_prints_each_sheet(event, fetch, sheet):
    pdf = fetch(event, sheet, paper="a4")
    assert sorted(page_sizes(pdf)[0]) == [595, 842]
    text = pdf_text(pdf)
    assert all(name in text for name in EIGHT)
    assert f"Draw {event_view(event).draw_number}" in text


@pytest.mark.parametrize(
    ("path", "status", "words"),
    [
        ("menu.pdf", 404, "tally-cards"),
        ("results.pdf?paper=legal", 422, "letter or a4"),
        ("scorecards.pdf?round=4", 404, "no round 4"),
        ("scorecards.pdf?round=0", 404, "no round 0"),
        ("scorecards.pdf?round=two", 422, "whole number"),
        ("results.pdf?large_print=perhaps", 422, "1 or 0"),
        ("tally-cards.pdf?players=Ada", 422, "by number"),
        ("tally-cards.pdf?players=99", 404, "Check the players"),
        ("tally-cards.pdf?players=changed", 422, "still right"),
        ("bracket.pdf", 404, "knockout"),
        ("certificates.pdf", 404, "Nobody has won"),
    ],
)
def test_bad_requests_are_explained(event, api, path, status, words):
    reply = api.get(f"/api/v1/events/{event}/print/{path}")
    assert reply.status_code == status
    assert words in reply.json["error"]["message"]


def test_printed_codes_open_the_right_pages(event, fetch, client):
    events.change_details(event, WHO, signup_open=True)
    [[table]] = qr_codes(fetch(event, "table-signs", tables="2"))
    assert table == f"http://localhost/t/{event_view(event).codes[2]}"
    [[player]] = qr_codes(fetch(event, "tally-cards", players="3", player_qr="1"))
    assert re.search("<h1>[^<]*Ada Bower", client.get(player).text)
    [[public]], [[sign_up]] = (qr_codes(fetch(event, s)) for s in ("event-sign", "sign-up-sign"))
    typed = re.search(r"or go to (\S+)", pdf_text(fetch(event, "table-signs")))[1]
    for link in (table, public, sign_up, f"http://{typed}"):
        assert client.get(link, follow_redirects=True).status_code == 200


def test_scorecards_show_hands_totals_and_loners(event, fetch):
    rounds.start_round(event, 1, WHO)
    from_table(event, 1, 1, Hand("redeal"))
    from_table(event, 1, 1, Hand("march", "E", alone=True))
    from_desk(event, 1, 2, Totals({"NS": 11, "EW": 3}, {"S": 1}))
    view = event_view(event)
    east = view.seat_names(view.game(1, 1))["E"].split()[0]
    first = pdf_text(fetch(event, "scorecards", round=1, tables="1"))
    assert "– North 1 North 2 East" in first
    assert f"Misdeal {east} went alone and took all five 4" in first
    assert "Initials N S E W 11 3 1" in pdf_text(fetch(event, "scorecards", round=1, tables="2"))
    assert "Misdeal" not in pdf_text(fetch(event, "scorecards", blank=1))


def test_cards_and_chart_carry_points_but_a_card_waits_for_the_game_to_end(account, fetch):
    event = make_event(5, 3)
    finish_round(event, 1, ns=9, ew=6)
    rounds.start_round(event, 2, WHO)
    from_table(event, 2, 1, Hand("march", "N"))
    view = event_view(event)
    [rested] = view.round(1).out
    seat = next(s for s, number in view.game(2, 1).seats.items() if number == rested)
    card = pdf_text(fetch(event, "tally-cards", players=rested))
    assert re.search(r"Sit out 7\.5 1 \w+ Player \d\d (1 \w|–)", card)
    second = 2 if seat in "NS" else 0
    line = f"Player {rested:02} out 7.5 1 {seat} {second} "
    assert re.search(rf"{line}(1 \w|out) {7.5 + second}", pdf_text(fetch(event, "wall-chart")))


def test_results_pool_tied_prizes_and_leave_out_unplayed_rounds(account, fetch):
    plan = PrizePlan(entry_fee=500, places=(700, 600, 400), side_prizes={"booby": 0})
    event = make_event(4, 3, prizes=plan)
    finish_round(event, 1)
    assert "Results so far" in pdf_text(fetch(event, "results"))
    end_event(event, WHO)
    text = pdf_text(fetch(event, "results"))
    assert "Final results" in text
    assert text.count("$6.50") == text.count("1st place (tie)") == text.count("T-3") == 2
    assert re.search(r"Notes .*\$3\b", text)
    assert "Booby" not in pdf_text(fetch(event, "certificates"))
    assert "R1 Total" in pdf_text(fetch(event, "wall-chart"))


def test_the_first_three_get_certificates_where_there_are_no_prizes(event, fetch):
    finish_round(event, 1)
    pages = page_texts(fetch(event, "certificates"))
    assert len(pages) == 4
    assert all("1st place (tie)" in page and "9 points" in page for page in pages)


@pytest.mark.parametrize(
    ("players", "format_", "words"),
    [
        (9, Format("ladder"), "Round 2 · Table 2"),
        (7, Format(short_tables=True), "Three-handed: Three or four tricks score 1, all five 3"),
        (10, Format("knockout", double_elimination=True, best_of=3), "Loser of"),
    ],
)
def test_other_formats_print_a_whole_pack(account, fetch, players, format_, words):
    pack = fetch(make_event(players, 2, format_, ending=Ending(None, target=5)), "pack")
    assert words in pdf_text(pack)
    assert "First to 5" in pdf_text(pack)
    assert layout_faults(pack, range(min(8, len(page_sizes(pack))))) == []


def test_a_bracket_names_its_teams_and_winners(account, fetch):
    event = make_event(6, 2, "knockout", ending=Ending(None))
    finish_round(event, 1, ns=10)
    text = pdf_text(fetch(event, "bracket"))
    assert text.count("Player 01 & Player 02") == 2
    assert "Bye" in text
    assert text.count("✓") == 1


def test_choices_are_remembered(event, organizer, fetch):
    reply = press(organizer, event, "scorecards", paper="a4", large_print="y", round="2")
    assert page_sizes(reply.data) == [(842, 595)]
    assert "Round 2 · Table 2" in pdf_text(reply.data)
    page = organizer.get(f"/desk/{make_event()}/print").text
    assert re.search('value="a4"[^>]* checked', page)
    assert re.search('checked id="large_print"', page)
    assert page_sizes(fetch(event, "results", paper="letter")) == [(612, 792)]


def test_only_changed_cards_are_reprinted(event, organizer):
    press(organizer, event, "pack")
    assert "changed" not in organizer.get(f"/desk/{event}/print").text
    roster.substitute(event, 8, "New Comer", WHO)
    changed = cards_to_reprint(event_view(event))
    assert len(changed) == 4
    assert "4 tally cards have changed" in organizer.get(f"/desk/{event}/print").text
    listed = organizer.get(f"/desk/{event}/print/tally-cards.pdf?players=changed").location
    assert pdf_text(organizer.get(listed).data).count("Final total") == 4
    assert cards_to_reprint(event_view(event)) == []
    assert pdf_text(organizer.get(listed).data).count("Final total") == 4, "as after a paper jam"


def test_signs_that_a_change_made_wrong_are_listed_until_they_are_reprinted(event, fetch):
    fetch(event, "table-signs")
    roster.add_players(event, ["Late Comer"], WHO)
    assert signs_to_reprint(event_view(event)) == [1, 2]
    fetch(event, "table-signs", tables="2")
    assert signs_to_reprint(event_view(event)) == [1]


def test_the_results_carry_their_notes(event, fetch):
    finish_round(event, 1)
    end_event(event, WHO)
    text = pdf_text(fetch(event, "results"))
    assert "The results are for 1 of the 3 rounds planned." in text


def test_printing_again_changes_nothing(event, fetch):
    fetch(event, "pack")
    revision = event_view(event).revision
    fetch(event, "pack")
    assert event_view(event).revision == revision


def test_the_page_warns_of_an_old_address_until_the_signs_are_reprinted(app, event, organizer):
    press(organizer, event, "table-signs")
    app.config["HEADTABLE"] = replace(app.config["HEADTABLE"], public_url="http://localhost:81")
    press(organizer, event, "scorecards")
    assert "old address" in organizer.get(f"/desk/{event}/print").text
    press(organizer, event, "table-signs")
    assert "old address" not in organizer.get(f"/desk/{event}/print").text


def test_the_page_lists_names_that_cannot_be_printed(account, organizer):
    page = organizer.get(f"/desk/{make_event(['किरण', *EIGHT])}/print").text
    assert "letters of किरण (1) on paper" in page


def test_a_hosted_copy_keeps_its_wifi_password_from_other_clubs(
    app, event, fetch, make_account, sign_in
):
    set_setting("wifi_name", "Hall")
    set_setting("wifi_password", "left bower")
    app.config["HEADTABLE"] = replace(app.config["HEADTABLE"], public_url="http://localhost")
    assert "left bower" in pdf_text(fetch(event, "wifi-sign"))
    other = make_account("Other Club")
    theirs = events.create_event(other.id, events.EventPlan("Theirs", names(4)), WHO)
    assert "left bower" not in pdf_text(press(sign_in(other), theirs, "pack").data)


def picture(size, mode="RGBA"):
    file = io.BytesIO()
    Image.new(mode, size).save(file, "PNG")
    return file.getvalue()


def test_the_club_is_named_on_paper_and_its_logo_is_kept_small(account, event, organizer, fetch):
    path = f"/desk/{event}/print/club"
    logo = (io.BytesIO(picture((1200, 600))), "logo.png")
    assert organizer.submit(path, {"club": " Bower  <Club> ", "logo": logo}).status_code == 303
    assert "Bower <Club>" in pdf_text(fetch(event, "table-signs"))
    kept = Image.open(io.BytesIO(club_logo(account.id)))
    assert (kept.size, kept.getpixel((0, 0))) == ((400, 200), (255, 255, 255))
    organizer.submit(path, {"club": "Renamed"})
    assert club_logo(account.id)
    organizer.submit(path, {"club": "", "no_logo": "y"})
    assert (club_name(account.id), club_logo(account.id)) == ("", b"")


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "PNG or JPEG file"),
        (b"<svg/>", "PNG or JPEG file"),
        (picture((300, 300))[:90], "PNG or JPEG file"),
        (picture((6000, 5000), "1"), "megapixels"),
    ],
    ids=["empty", "svg", "cut short", "huge"],
)
def test_a_bad_logo_is_refused_and_the_name_is_not_lost(event, organizer, content, words):
    form = {"club": "Bower Club", "logo": (io.BytesIO(content), "logo.png")}
    reply = organizer.submit(f"/desk/{event}/print/club", form)
    assert reply.status_code in (413, 422)
    assert words in reply.text
    assert 'value="Bower Club"' in reply.text


@pytest.mark.usefixtures("every_job_is_long")
def test_a_long_pack_shows_progress_on_any_server_process(event, organizer, config, account):
    finish_round(event, 1)
    waiting = organizer.get(f"/desk/{event}/print/pack.pdf").location
    second = create_app(config)
    second.test_client_class = type(organizer)
    with second.app_context():
        reply = wait_for(second.test_client().sign_in(account), waiting)
    close_database(second)
    assert "Łukasz Nguyễn" in pdf_text(reply.data)
    assert len(event_view(event).printed_cards) == 8
    assert "Łukasz" not in pdf_text(organizer.get(waiting.replace(event, make_event())).data)


@pytest.mark.usefixtures("every_job_is_long")
def test_a_long_job_passes_on_its_refusal(event, organizer):
    reply = wait_for(organizer, organizer.get(f"/desk/{event}/print/bracket.pdf").location)
    assert "Only a knockout" in reply.text


def test_a_job_that_falls_silent_is_given_up_and_later_cleared_away(tmp_path, monkeypatch):
    monkeypatch.setattr(_jobs.Spooled, "_run", lambda *_: None)
    job = _jobs.Spooled(tmp_path, "event")
    job.start(print)
    [progress] = tmp_path.iterdir()
    progress.write_text("0 0\n12 300\n13 3")
    assert job.status() == _jobs.Status(12, 300)
    os.utime(progress, (0, 0))
    assert job.status() is None
    _jobs.Spooled(tmp_path, "event").start(print)
    assert not progress.exists()


def test_an_event_that_nobody_has_joined_prints_its_sign_up_sign(account, organizer, fetch):
    event = make_event([], signup_open=True)
    assert "enough players" in organizer.get(f"/desk/{event}/print").text
    assert "Sign up to play" in pdf_text(fetch(event, "sign-up-sign"))
    assert {press(organizer, event, sheet).status_code for sheet in SHEETS} == {200, 404}


def test_a_play_off_and_a_dropped_round_are_printed_as_they_stand(account, fetch):
    event = make_event(10, 2)
    finish_round(event, 1)
    finish_round(event, 2)
    rounds.drop_round(event, 1, WHO)
    teams = ((1, 2), (3, 4), (5, 6), (7, 8))
    stages.add_playoff(event, stages.StagePlan(2, Format("knockout")), teams, WHO)
    text = pdf_text(fetch(event, "pack"))
    assert "Name R2 R3 R4 Total" in text
    assert "Player 07 & Player 08" in text
    assert "Round 4 · Table 1" in text
    assert "Round 4 · Table 2" not in text


@pytest.mark.usefixtures("every_job_is_long")
@pytest.mark.parametrize("too_large", ["write_text", "write_bytes"])
def test_a_full_disk_still_prints_as_asked(event, organizer, monkeypatch, too_large):
    def no_room(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, too_large, no_room)
    monkeypatch.setattr(Session, "commit", no_room)
    reply = press(organizer, event, "pack", paper="a4")
    pdf = wait_for(organizer, reply.request.url).data
    assert page_sizes(pdf)[0] == (595, 842)
    assert "Ada Bower" in pdf_text(pdf)
