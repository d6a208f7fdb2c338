from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from tests.clients import PASSWORD, Client
from tests.evenings import make_event
from tests.statements import statements_run
from tournament import clock
from tournament.app import create_app
from tournament.queries.events import event_view
from tournament.storage.opening import close_database
from tournament.web.common.access import captain


@pytest.fixture
def codes(app):
    return event_view(make_event()).codes


def try_code(client, code):
    return client.get(f"/api/v1/tables/{code}").status_code


def use_up(client):
    assert [try_code(client, "WRONG") for _ in range(11)] == [404] * 10 + [429]


def test_a_code_is_read_however_it_is_typed(client, codes):
    assert try_code(client, f" {codes[1][:3].lower()} - {codes[1][3:]}") == 200


def test_a_throttled_address_learns_nothing_but_keeps_the_table_it_had(app, client, codes):
    assert try_code(client, codes[1]) == 200
    use_up(client)
    assert try_code(app.test_client(), codes[1]) == 200
    assert try_code(client, codes[2]) == 429
    assert client.get(f"/api/v1/tables/{codes[2]}").headers["Retry-After"] == "60"
    assert try_code(app.test_client().at("192.168.1.7"), codes[2]) == 200


@pytest.mark.own_app
def test_a_phone_that_joined_keeps_its_table_at_a_new_address(app, client, codes):
    app.add_url_rule("/page/<code>", "page", captain(lambda code: "joined"))
    client.at("192.168.1.7").get(f"/page/{codes[1]}")
    use_up(app.test_client().at("192.168.1.8"))
    assert try_code(app.test_client().at("192.168.1.8"), codes[1]) == 429
    assert try_code(client.at("192.168.1.8"), codes[1]) == 200


def test_it_lasts_a_minute(client, codes, monkeypatch):
    use_up(client)
    later = clock.now() + timedelta(seconds=61)
    monkeypatch.setattr(clock, "now", lambda: later)
    assert try_code(client, codes[1]) == 200


def test_workers_count_together(client, config, codes):
    assert try_code(client, codes[1]) == 200
    use_up(client)
    worker = create_app(config)
    second = Client(worker, worker.response_class)
    answers = try_code(second, codes[1]), try_code(second, codes[2])
    close_database(worker)
    assert answers == (200, 429)


def test_changing_address_within_one_ipv6_network_or_by_header_does_not_help(client, codes):
    for number in range(10):
        client.environ_base["HTTP_X_FORWARDED_FOR"] = f"203.0.113.{number}"
        try_code(client.at(f"2600:1:2:3::{number}"), "WRONG")
    assert try_code(client.at("2600:1:2:3::ffff"), "WRONG") == 429


def test_a_phone_that_has_joined_costs_no_write(client, codes):
    try_code(client, codes[1])
    with statements_run() as statements:
        try_code(client, codes[1])
    assert {statement.split()[0] for statement in statements} == {"SELECT"}


def test_only_wrong_passwords_count_and_then_even_the_right_one_waits(client, account, codes):
    def attempt(password):
        return client.submit("/sign-in", {"password": password}).status_code

    assert [attempt(PASSWORD) for _ in range(3)] == [303] * 3
    assert [attempt("wrong") for _ in range(11)] == [401] * 10 + [429]
    assert attempt(PASSWORD) == 429
    assert client.get("/account").status_code == 200
    assert try_code(client, codes[1]) == 200


def test_guesses_sent_together_do_not_slip_through(app):
    def guess(_):
        with app.app_context():
            return try_code(app.test_client(), "WRONG")

    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(guess, range(24)))
    assert set(answers) == {404, 429}
    assert answers.count(404) <= 10


@pytest.mark.own_app
def test_a_phone_that_joined_moves_on_though_others_at_its_address_guess(app, client, codes):
    app.add_url_rule("/page/<code>", "page", captain(lambda code: "joined"))
    same_table = app.test_client()
    for phone in (client, same_table):
        phone.get(f"/page/{codes[1]}")
    use_up(app.test_client())
    assert try_code(client, codes[2]) == 200
    use_up(client)
    assert try_code(same_table, "WRONG") == 429
