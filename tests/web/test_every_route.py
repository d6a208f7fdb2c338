"""Walks the whole URL map, so a new route is covered as soon as it is added."""

from contextlib import suppress
from functools import wraps
from io import BytesIO
from itertools import count

import pytest
from flask import request

from tests.clients import some_path
from tests.evenings import WHO, finish_round, from_table, make_event
from tournament.errors import NotFoundError
from tournament.models.accounts import HELPER, ORGANIZER
from tournament.queries.events import event_view
from tournament.services.access import invitations, tokens
from tournament.services.rounds import start_round
from tournament.web.common.access import Access, access_of, table_for

ORGANIZERS = {"owner", "co-organizer"}
STAFF = ORGANIZERS | {"helper"}
ACCOUNTS = STAFF | {"other organizer", "other event's helper"}
CAPTAINS = {"captain", "other table's captain"}
LET_IN = {
    Access.PUBLIC: ACCOUNTS | CAPTAINS | {"anonymous"},
    Access.CAPTAIN: CAPTAINS,
    Access.SIGNED_IN: ACCOUNTS,
    Access.ANY_ORGANIZER: {"owner", "other organizer"},
    Access.DESK_STAFF: STAFF,
    Access.ORGANIZER_ONLY: ORGANIZERS,
    Access.INSTALLATION_OWNER: {"owner"},
}
_addresses = (f"10.0.{n // 250}.{n % 250}" for n in count())


def _event_in_play():
    event_id = make_event(9, 3)
    finish_round(event_id, 1)
    start_round(event_id, 2, WHO)
    from_table(event_id, 2, 1)
    return event_view(event_id)


@pytest.fixture
def event(account):
    return _event_in_play()


@pytest.fixture
def roles(app, event, account, make_account):
    """By role, a client that carries all of that role's proofs."""

    def member(name, role, event_id):
        newcomer = make_account(name, organizer=False)
        path = invitations.invite(account, role, event_id)
        invitations.accept_as(path.removeprefix(invitations.LINK_PREFIX), newcomer)
        return newcomer

    accounts = {
        "owner": account,
        "co-organizer": member("Co", ORGANIZER, event.id),
        "helper": member("Helper", HELPER, event.id),
        "other organizer": make_account("Other"),
        "other event's helper": member("Elsewhere", HELPER, make_event()),
    }
    clients = {role: app.test_client() for role in sorted(LET_IN[Access.PUBLIC])}
    for role, each in accounts.items():
        clients[role].sign_in(each).use_token(tokens.create_api_token(each, role))
    for client in clients.values():
        client.environ_base["HTTP_X_CSRFTOKEN"] = client.csrf_token()
    return clients


def _routes(app):
    for rule in app.url_map.iter_rules():
        if rule.endpoint != "static":
            for method in sorted(rule.methods - {"HEAD", "OPTIONS"}):
                yield rule, method, access_of(app.view_functions[rule.endpoint])


def _path(rule, event, code, other=1):
    return some_path(rule, {"event_id": event.id, "code": code, "sheet": "round-sheet"}, other)


def _code(role, event):
    return {"captain": event.codes[1], "other table's captain": event.codes[2]}.get(role, "WRONG")


def _stub(view):
    @wraps(view)
    def reached(**arguments):
        code = request.view_args.get("code")
        return f"reached {table_for(code).table}" if code else "reached"

    return reached


@pytest.mark.own_app
def test_every_route_as_every_role(app, event, roles):
    routes = list(_routes(app))
    assert [rule.rule for rule, _, access in routes if access is None] == []
    app.view_functions.update({name: _stub(view) for name, view in app.view_functions.items()})
    for rule, method, access in routes:
        for role, client in roles.items():
            path = _path(rule, event, _code(role, event))
            response = client.at(next(_addresses)).open(path, method=method)
            case = f"{method} {rule.rule} as {role}"
            if role in LET_IN[access]:
                table = {"captain": " 1", "other table's captain": " 2"}.get(role)
                assert response.text == "reached" + (table if access is Access.CAPTAIN else ""), (
                    case
                )
            elif access is Access.CAPTAIN:
                assert response.status_code == 404, case
            elif role in ACCOUNTS:
                assert response.status_code == 403, case
            elif path.startswith("/api/"):
                assert response.status_code == 401, case
            else:
                assert response.location.startswith("/sign-in"), case


def test_each_mark_suits_its_address(app):
    """The walk takes a mark at its word. This says which marks an address may have."""
    for rule, method, access in _routes(app):
        is_api = rule.rule.startswith("/api/")
        private = rule.rule.startswith(("/desk", "/account")) or (is_api and method != "GET")
        if "code" in rule.arguments:
            allowed = {Access.CAPTAIN}
        elif not private:
            allowed = set(Access) - {Access.CAPTAIN}
        elif "event_id" in rule.arguments:
            allowed = {Access.DESK_STAFF, Access.ORGANIZER_ONLY}
        elif rule.rule.startswith(("/desk/backups", "/desk/phones")):
            allowed = {Access.INSTALLATION_OWNER}
        elif rule.rule.startswith("/account") or rule.rule.rstrip("/") in (
            "/desk",
            "/desk/deleted",
        ):
            allowed = {Access.SIGNED_IN, Access.INSTALLATION_OWNER}
        else:
            allowed = {Access.ANY_ORGANIZER, Access.INSTALLATION_OWNER}
        assert access in allowed, f"{method} {rule.rule}"


@pytest.mark.own_app
def test_an_unmarked_route_fails_shut(app, client):
    app.add_url_rule("/forgotten", "forgotten", lambda: "secret")
    with pytest.raises(TypeError, match="needs a mark"):
        client.get("/forgotten")


def test_every_page_that_writes_needs_a_csrf_token(app, event, organizer):
    for rule, method, _ in _routes(app):
        if method != "GET" and not rule.rule.startswith("/api/"):
            response = organizer.open(_path(rule, event, event.codes[1]), method=method)
            assert response.status_code == 400, rule.rule


def test_nothing_shows_a_code_to_someone_who_lacks_it(app, event, roles):
    for rule, method, access in _routes(app):
        for role in ("anonymous", "captain", "other organizer"):
            if method == "GET" and role in LET_IN[access]:
                response = roles[role].get(_path(rule, event, _code(role, event)), buffered=True)
                assert response.status_code < 500, rule.rule
                assert event.codes[2].encode() not in response.data.upper(), rule.rule


@pytest.mark.parametrize("other", [1, 999_999_999])
def test_nonsense_sent_to_any_route_is_never_a_server_error(app, event, account, other):
    names = (
        "name",
        "names",
        "round",
        "table",
        "page",
        "player",
        "number",
        "op_id",
        "after",
        "next",
    )
    nonsense = dict.fromkeys(names, "9" * 30 if other == 1 else "a\0\u202e²")
    client = app.test_client().use_token(tokens.create_api_token(account, "Tests"))
    client.environ_base["HTTP_X_CSRFTOKEN"] = client.sign_in(account).csrf_token()
    for rule, method, _ in _routes(app):
        if rule.endpoint == "account.sign_out":
            continue
        form = {**nonsense, "file": (BytesIO(b"\xff\0"), "x.csv")} if method != "GET" else None
        path = _path(rule, event, event.codes[1], other)
        response = client.open(path, method=method, query_string=nonsense, data=form, buffered=True)
        assert response.status_code < 500, f"{method} {rule.rule}"
        event = _still_there(event) or _event_in_play()


def _still_there(event):
    with suppress(NotFoundError):
        return event_view(event.id)
