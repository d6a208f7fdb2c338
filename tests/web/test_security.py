import socket
import sqlite3
from dataclasses import replace
from io import BytesIO

import pytest
from flask import request
from sqlalchemy import select
from sqlalchemy.exc import OperationalError

from tests.evenings import make_event
from tournament import limits
from tournament.app import create_app
from tournament.db import db
from tournament.errors import RefusedError
from tournament.models.accounts import Account
from tournament.queries.events import event_view
from tournament.storage.opening import close_database
from tournament.web.common.access import captain, public, signed_in
from tournament.web.common.bodies import accepts

FORM = "application/x-www-form-urlencoded"


@pytest.fixture
def hosted(config, monkeypatch):
    """Makes an app from settings in the environment, with a route that tells who is asking."""
    apps = []

    def make(public_url=None, **settings):
        for name, value in settings.items():
            monkeypatch.setenv(f"HEADTABLE_TRUSTED_{name.upper()}", value)
        apps.append(app := create_app(replace(config, public_url=public_url)))
        app.add_url_rule("/me", "me", public(lambda: f"{request.scheme} {request.remote_addr}"))
        return app.test_client()

    yield make
    for app in apps:
        close_database(app)


@pytest.mark.parametrize("path", ["/sign-in", "/nowhere", "/api/v1/events", "/static/favicon.svg"])
def test_every_reply_has_the_safety_headers(client, path):
    headers = client.get(path, buffered=True).headers
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert headers["Referrer-Policy"] == "no-referrer"
    assert headers["X-Content-Type-Options"] == "nosniff"


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_the_cookie_lasts_and_is_secure_only_under_https(client, account, scheme):
    headers = client.get("/sign-in", base_url=f"{scheme}://localhost").headers
    assert all(part in headers["Set-Cookie"] for part in ("HttpOnly", "SameSite=Lax", "Expires"))
    assert ("Secure" in headers["Set-Cookie"]) == (scheme == "https")
    assert ("Strict-Transport-Security" in headers) == (scheme == "https")


def test_it_answers_only_to_its_own_names(hosted, monkeypatch):
    monkeypatch.setattr(socket, "gethostname", lambda: "Hall-Laptop")
    client = hosted("https://play.example", hosts="Euchre.example, .league.example")

    def status(host, path="/me"):
        return client.get(path, environ_overrides={"HTTP_HOST": host}).status_code

    own = ("localhost:80", "10.0.0.2:8024", "[::1]:8024", "hall-laptop", "HALL-LAPTOP.local.:8024")
    for host in (*own, "euchre.example", "a.league.example", "league.example", "play.example"):
        assert status(host) == 200, host
    for host in ("evil.example", "hall-laptop.evil.example", "xleague.example", "10.0.0.2.example"):
        assert status(host) == 403, host
    assert status("web:8000", "/healthz") == 200


@pytest.mark.parametrize(
    ("setting", "seen"),
    [
        ("", "http 10.0.0.5"),
        ("0", "http 10.0.0.5"),
        ("1", "https 203.0.113.2"),
        ("2", "https 203.0.113.1"),
        ("::1, 10.0.0.0/24", "https 203.0.113.2"),
        ("10.0.0.6", "http 10.0.0.5"),
    ],
)
def test_only_a_trusted_proxy_says_who_is_asking(hosted, setting, seen):
    headers = {"X-Forwarded-For": "203.0.113.1, 203.0.113.2", "X-Forwarded-Proto": "https"}
    peer = {"REMOTE_ADDR": "10.0.0.5"}
    assert hosted(proxies=setting).get("/me", headers=headers, environ_base=peer).text == seen


def test_a_mistyped_proxy_setting_is_explained(hosted):
    with pytest.raises(RefusedError, match="HEADTABLE_TRUSTED_PROXIES"):
        hosted(proxies="nginx")


@pytest.mark.own_app
def test_a_bug_is_logged_without_the_code(app, client, caplog):
    app.testing = False
    app.add_url_rule("/api/v1/broken/<code>", "broken", captain(lambda code: 1 / 0))
    code = event_view(make_event()).codes[1]
    response = client.get(f"/api/v1/broken/{code}")
    assert (response.status_code, response.json["error"]["code"]) == (500, "bug")
    assert "ZeroDivisionError" in caplog.text
    assert code not in caplog.text


@pytest.mark.parametrize("path", ["/healthz", "/api/v1/events/any", "/account"])
def test_a_failing_database_is_a_503_that_says_so(organizer, monkeypatch, path):
    cause = sqlite3.OperationalError("database is locked")
    cause.sqlite_errorcode = sqlite3.SQLITE_BUSY

    def fail(*_):
        raise OperationalError("SELECT", None, cause)

    monkeypatch.setattr(db.engine.dialect, "do_execute", fail)
    response = organizer.get(path)
    assert response.status_code == 503
    assert "The database is locked" in response.text


@pytest.mark.own_app
class TestBodies:
    @pytest.fixture(autouse=True)
    def _routes(self, app):
        def echo():
            return {"form": request.form, "args": request.args}

        def look_up():
            query = select(Account).filter_by(id=int(request.args["id"]))
            return {"found": db.session.scalar(query) is not None}

        app.add_url_rule("/desk-form", "a", signed_in(lambda: echo()), methods=["POST"])
        app.add_url_rule("/open-form", "b", public(lambda: echo()), methods=["POST"])
        big = accepts(12 * limits.MEGABYTE)(signed_in(lambda: echo()))
        app.add_url_rule("/big", "c", big, methods=["POST"])
        app.add_url_rule("/look-up", "d", public(look_up))

    @pytest.mark.parametrize("kind", [FORM, "multipart/form-data"])
    def test_the_largest_real_forms_fit(self, organizer, kind):
        names = {"names": "\r\n".join(["🂡" * limits.NAME_LENGTH] * limits.PLAYERS)}
        totals = {f"table-{table}-{field}": "10" for table in range(500) for field in range(10)}
        for form in (names, totals):
            echoed = organizer.submit("/desk-form", form, content_type=kind).json["form"]
            assert echoed.items() >= form.items()

    @pytest.mark.parametrize(
        ("path", "size", "limit"),
        [("/desk-form", limits.FORM_BYTES, "4 MB"), ("/open-form", 256 * 1024, "256 KB")],
    )
    def test_a_form_past_its_limit_is_told_the_limit(self, organizer, path, size, limit):
        response = organizer.submit(path, {"text": "x" * size})
        assert response.status_code == 413
        assert limit in response.text

    def test_a_flood_of_fields_is_refused(self, organizer):
        flood = "a&" * limits.FORM_FIELDS
        assert organizer.post("/desk-form", data=flood, content_type=FORM).status_code == 413

    @pytest.mark.parametrize(
        ("path", "megabytes", "status"),
        [("/desk-form", 5, 200), ("/desk-form", 6, 413), ("/big", 12, 200), ("/open-form", 1, 413)],
    )
    def test_each_route_has_its_upload_limit(self, organizer, path, megabytes, status):
        upload = {"file": (BytesIO(b"x" * megabytes * limits.MEGABYTE), "list.csv")}
        assert organizer.submit(path, upload).status_code == status

    def test_a_chunked_body_has_the_same_limit(self, api):
        chunked = {"wsgi.input_terminated": True, "HTTP_TRANSFER_ENCODING": "chunked"}
        body = b"{}" + b" " * limits.JSON_BYTES
        assert api.post("/api/v1/events", data=body, environ_overrides=chunked).status_code == 413

    def test_what_a_database_cannot_store_never_reaches_a_view(self, client):
        token = client.csrf_token()
        echoed = client.post(
            "/open-form",
            data=f"csrf_token={token}&name=a%00b&half=%ed%a0%80",
            content_type=FORM,
            environ_overrides={"QUERY_STRING": "q=c%00d&raw=\xff"},
        ).json
        assert (echoed["form"]["name"], echoed["args"]["q"]) == ("ab", "cd")
        assert echoed["form"]["half"].encode()

    @pytest.mark.parametrize("part", ["a%00b", "%ed%a0%80", "9" * 5000, "٣"])
    def test_an_odd_address_is_not_found(self, api, part):
        event_id = make_event()
        for path in (f"events/{part}", f"tables/{part}", f"events/{event_id}/rounds/{part}"):
            assert api.get(f"/api/v1/{path}").status_code == 404

    def test_a_number_that_no_form_bounded_is_refused(self, client):
        assert client.get("/look-up", query_string={"id": 10**30}).status_code == 422
