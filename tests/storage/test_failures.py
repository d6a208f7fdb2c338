import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from sqlalchemy import event, func, select, text
from sqlalchemy.exc import OperationalError

from tests.evenings import from_table, make_event
from tournament.config import DATABASE_FILE
from tournament.db import db, writing
from tournament.errors import StorageError
from tournament.models.events import Entrant, Event
from tournament.queries.events import event_view
from tournament.queries.settings import get_setting
from tournament.services.rounds import start_round
from tournament.services.settings import set_setting

pytestmark = pytest.mark.own_app


@pytest.fixture
def event_id(app):
    event_id = make_event(players=24)
    start_round(event_id, 1, "Desk")
    return event_id


def on_every_connection(pragma):
    db.session.close()
    db.engine.dispose()
    event.listen(db.engine, "connect", lambda connection, _: connection.execute(f"PRAGMA {pragma}"))


def in_threads(app, work, items):
    def attempt(item):
        with app.app_context():
            try:
                return work(item)
            except StorageError as refusal:
                return refusal.code

    with ThreadPoolExecutor(len(items)) as pool:
        return list(pool.map(attempt, items))


def test_a_locked_database_refuses_every_waiting_writer_and_still_reads(app, config, event_id):
    on_every_connection("busy_timeout=300")
    with closing(sqlite3.connect(config.data_dir / DATABASE_FILE, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        outcomes = in_threads(app, lambda table: from_table(event_id, 1, table), range(1, 7))
        assert outcomes == ["database_locked"] * 6
        assert event_view(event_id).game(1, 1).ledger.last is None
    assert from_table(event_id, 1, 1).ledger.last


def test_writers_queue_without_help_from_sqlite(app):
    def count_up(_):
        for _ in range(10):
            with writing():
                set_setting("count", str(int(get_setting("count", "0")) + 1))

    on_every_connection("busy_timeout=0")
    assert in_threads(app, count_up, range(12)) == [None] * 12
    assert get_setting("count") == "120"


def test_a_full_database_leaves_nothing_half_written(event_id):
    on_every_connection(f"max_page_count={db.session.scalar(text('PRAGMA page_count'))}")
    with pytest.raises(StorageError, match="is full"):
        make_event(players=400, rounds=1, movement="random")
    rows = [db.session.scalar(select(func.count()).select_from(each)) for each in (Event, Entrant)]
    assert rows == [1, 24]
    on_every_connection("max_page_count=1000000")
    assert from_table(event_id, 1, 1).ledger.last


def test_a_read_only_database_says_so(event_id):
    on_every_connection("query_only=ON")
    with pytest.raises(StorageError, match="may not write"):
        from_table(event_id, 1, 1)


def test_a_bug_is_not_blamed_on_the_disk(app):
    with pytest.raises(OperationalError), writing() as session:
        session.execute(text("SELECT * FROM nowhere"))
