"""A form that outlives its sign-in or its cookie loses nothing, and is never replayed by itself."""

from html.parser import HTMLParser
from io import BytesIO

import pytest

from tests.clients import PASSWORD
from tests.evenings import make_event
from tournament.queries.events import event_view

TYPED = {"names": 'Łukasz "Ace" Nguyễn\r\n<b>&Bob'}
OURS = {"Sec-Fetch-Site": "same-origin"}


class Form(HTMLParser):
    """The address and hidden fields of a page's last form."""

    def __init__(self, response):
        super().__init__()
        self.action, self.fields = None, {}
        self.feed(response.text)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self.action, self.fields = attrs.get("action"), {}
        elif attrs.get("type") == "hidden":
            self.fields[attrs["name"]] = attrs["value"]

    def send(self, client, **typed):
        return client.post(self.action, data=self.fields | typed)


@pytest.fixture
def event_id(account):
    return make_event()


@pytest.fixture
def door(event_id):
    return f"/desk/{event_id}/players"


def added(event_id):
    return list(event_view(event_id).names.values())[8:]


@pytest.mark.parametrize("cookie", ["kept", "gone"])
def test_signing_in_offers_the_form_again(client, event_id, door, cookie):
    if cookie == "kept":
        refused = client.submit(door, TYPED)
    else:
        refused = client.post(door, data=TYPED | {"csrf_token": "old"}, headers=OURS)
    assert refused.status_code == 401
    mistyped = Form(refused).send(client, password="not it")
    offer = Form(mistyped).send(client, password=PASSWORD)
    assert added(event_id) == []
    assert Form(offer).send(client).status_code == 303
    assert added(event_id) == ['Łukasz "Ace" Nguyễn', "<b>&Bob"]


def test_a_page_from_before_the_present_cookie_is_offered_again(organizer, event_id, door):
    refused = organizer.post(door, data=TYPED | {"csrf_token": "old"}, headers=OURS)
    assert (refused.status_code, added(event_id)) == (400, [])
    Form(refused).send(organizer)
    assert len(added(event_id)) == 2


@pytest.mark.parametrize("role", ["client", "organizer"])
def test_a_form_of_unknown_origin_can_only_be_copied(request, role, door):
    ticks = {"names_shown": "c0ffee", "names_line_c0ffee": "y"}
    refused = request.getfixturevalue(role).post(door, data=TYPED | ticks)
    assert "c0ffee" not in refused.text
    assert "&lt;b&gt;&amp;Bob" in refused.text
    assert Form(refused).action is None
    assert "Set-Cookie" not in refused.headers


@pytest.mark.parametrize("site", ["cross-site", "same-site"])
def test_another_sites_form_is_not_even_shown(client, organizer, door, site):
    for each, status in ((client, 303), (organizer, 400)):
        refused = each.post(door, data=TYPED, headers={"Sec-Fetch-Site": site})
        assert refused.status_code == status
        assert "Bob" not in refused.text


def test_a_password_is_never_shown(client, account):
    typed = {"current": PASSWORD, "password": PASSWORD}
    assert PASSWORD not in client.submit("/account/password", typed, follow_redirects=True).text


def test_a_form_is_not_offered_again_without_its_file(client, door):
    refused = client.submit(door, TYPED | {"file": (BytesIO(b"Ada"), "list.csv")})
    assert "Bob" in refused.text
    assert Form(refused).action is None


@pytest.mark.parametrize(
    "packed", ["[", "7", '["//elsewhere", []]', '["/desk", [["a", 1]]]', '["/\\ud800", []]']
)
def test_a_damaged_form_does_not_stop_a_sign_in(client, account, packed):
    assert client.submit("/sign-in", {"password": PASSWORD, "unsent": packed}).location == "/desk"
