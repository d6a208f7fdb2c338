from contextlib import contextmanager
from pathlib import Path
from re import findall

import pytest
from flask import template_rendered

from engine.game import Ending, Totals
from tests.evenings import WHO, finish_round, from_desk, from_table, make_event
from tests.hall import POLL, rows, wait
from tests.statements import statements_run
from tournament.queries.events import event_view
from tournament.services import rounds
from tournament.services.ending import end_event

PAGES = ("", "/seats", "/seats?by=name", "/bracket", "/rules", "/players/1", "/board")


@contextmanager
def work_done(app):
    """Collects each statement that is run and each template that is rendered."""
    with (
        statements_run() as done,
        template_rendered.connected_to(lambda *_, **__: done.append("render"), app),
    ):
        yield done


def poll_again(client, path, reply):
    return client.get(path, headers=POLL | {"If-None-Match": reply.headers["ETag"]})


def test_an_unchanged_poll_is_one_read_and_a_changed_one_is_a_fragment(app, client):
    event_id = make_event()
    rounds.start_round(event_id, 1, WHO)
    for path in (f"/e/{event_id}{end}" for end in PAGES):
        reply = client.get(path, headers=POLL)
        assert "data-live" in reply.text
        assert "<html" not in reply.text
        with work_done(app) as done:
            assert poll_again(client, path, reply).status_code == 304
        assert [line.split()[0] for line in done] == ["SELECT"]
        from_table(event_id, 1, 1)
        assert poll_again(client, path, reply).status_code == 200


def test_a_poll_notices_what_changes_without_a_write(client, monkeypatch):
    event_id = make_event(ending=Ending(minutes=20))
    rounds.start_round(event_id, 1, WHO)
    path = f"/e/{event_id}"
    reply = client.get(path, headers=POLL)
    client.submit(f"{path}/players/2")
    reply = poll_again(client, path, reply)
    assert "You" in rows(reply.text)[2]
    wait(monkeypatch, minutes=20)
    assert "The bell has rung" in poll_again(client, path, reply).text


def test_phones_that_are_alike_share_one_rendering(app):
    event_id = make_event()
    with work_done(app) as done:
        replies = {app.test_client().get(f"/e/{event_id}", headers=POLL).text for _ in range(3)}
    assert (len(replies), done.count("render")) == (1, 1)


def test_a_crowd_sees_each_score_at_once(client):
    event_id = make_event(204, 1, "random")
    rounds.start_round(event_id, 1, WHO)
    from_table(event_id, 1, 1)
    path = f"/e/{event_id}"
    reply = client.get(path, headers=POLL)
    from_table(event_id, 1, 2)
    assert poll_again(client, path, reply).status_code == 200


def test_a_crowd_gets_lighter_pages_until_the_end_and_the_rest_by_asking(client):
    event_id = make_event(204, 1, "random")
    rounds.start_round(event_id, 1, WHO)
    finish_round(event_id, 1)
    standings, own = f"/e/{event_id}", f"/e/{event_id}/players/1"
    page = client.get(standings).text
    assert (len(rows(page)), "Ranked by" in page) == (25, False)
    (link,) = findall('href="([^"]+)#notes"', page)
    assert "Ranked by" in client.get(link, headers=POLL).text
    page = client.get(own).text
    assert "Place by round" not in page
    (link,) = findall('href="([^"]+)#pictures"', page)
    assert "Place by round" in client.get(link, headers=POLL).text
    end_event(event_id, WHO)
    assert len(rows(client.get(standings).text)) == 50
    assert "Place by round" in client.get(own).text


@pytest.mark.parametrize(("players", "waiting", "playing"), [(8, 3, 3), (204, 3, 10), (752, 6, 20)])
def test_a_phone_asks_less_often_in_a_crowd(app, client, players, waiting, playing):
    def pace(end="", phone=client):
        path = f"/e/{event_id}{end}"
        replies = [reply := phone.get(path, headers=POLL), poll_again(phone, path, reply)]
        (seconds,) = {reply.headers["X-Poll-Seconds"] for reply in replies}
        return int(seconds)

    event_id = make_event(players, 1, "random")
    client.submit(f"/e/{event_id}/players/1")
    assert pace() == waiting
    rounds.start_round(event_id, 1, WHO)
    assert (pace(), pace(phone=app.test_client())) == (playing, waiting)
    own = event_view(event_id).round(1).game_by_player[1]
    from_desk(event_id, 1, own.table, Totals({"NS": 9, "EW": 5}))
    assert pace() == waiting
    end_event(event_id, WHO)
    assert (pace(), pace("/board")) == (30, 3)


@pytest.mark.parametrize("movement", ["random", "knockout"])
def test_the_largest_event_costs_a_phone_under_100_kb_and_one_read(app, client, movement):
    names = [f"Player {number} ".ljust(100, "x") for number in range(2000)]
    event_id = make_event(names, 1, movement)
    rounds.start_round(event_id, 1, WHO)
    from_table(event_id, 1, 1)
    client.submit(f"/e/{event_id}/players/1999")
    for end in PAGES:
        with work_done(app) as done:
            page = client.get(f"/e/{event_id}{end}")
        assets = findall('"/static/v[0-9a-f]+/([^"?]+)', page.text)
        weight = len(page.data) + sum(Path(app.static_folder, a).stat().st_size for a in assets)
        assert weight < 100_000, end
        assert len(done) - done.count("render") <= 2, (end, done)
