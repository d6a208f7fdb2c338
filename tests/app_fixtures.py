"""An empty database for each test, an application on it, and clients in each role.

Making an application takes longer than most tests, so they share one. A test that changes it,
by adding a route for instance, is marked `own_app`.

With HEADTABLE_TEST_DATABASE_URL set, the same tests run on that PostgreSQL database, and empty it.
"""

import os
import shutil
from unittest.mock import patch

import pytest
from jinja2 import FileSystemBytecodeCache
from sqlalchemy import create_engine, false, text
from werkzeug.security import generate_password_hash

from tests.clients import PASSWORD, Client
from tournament.app import create_app
from tournament.config import DATABASE_FILE, Config
from tournament.db import Base
from tournament.models.installation import Setting
from tournament.queries.events import forget_views
from tournament.services.access import accounts, tokens
from tournament.storage._engines import database_url
from tournament.storage.opening import close_database

# The real hash is slow on purpose; the tests of signing in use it.
_QUICK_HASH = generate_password_hash(PASSWORD, "pbkdf2:sha256:1")


@pytest.fixture(scope="session")
def _shared_folder(tmp_path_factory):
    """Holds a migrated database to copy, and compiled templates."""
    folder = tmp_path_factory.mktemp("shared")
    close_database(create_app(Config.for_folder(folder)))
    return folder


@pytest.fixture(scope="session")
def _postgresql(_shared_folder):
    """An engine on a migrated schema that no parallel worker shares, or None."""
    given = os.environ.get("HEADTABLE_TEST_DATABASE_URL")
    if not given:
        yield None
        return
    schema = f"test_{os.environ.get('PYTEST_XDIST_WORKER', 'main')}"
    url = database_url(Config(_shared_folder, given))
    engine = create_engine(url.update_query_dict({"options": f"-csearch_path={schema}"}))
    with engine.begin() as connection:
        connection.execute(text(f"DROP SCHEMA IF EXISTS {schema} CASCADE"))
        connection.execute(text(f"CREATE SCHEMA {schema}"))
    close_database(create_app(Config(_shared_folder, engine.url.render_as_string(False))))
    yield engine
    engine.dispose()


def _empty_database(folder, template, postgresql):
    """Settings for it. Only the key that signs cookies is there already."""
    if postgresql is None:
        shutil.copy(template / DATABASE_FILE, folder)
        return Config.for_folder(folder)
    with postgresql.begin() as connection:
        for table in reversed(Base.metadata.sorted_tables):
            kept = Setting.key == "secret_key" if table is Setting.__table__ else false()
            connection.execute(table.delete().where(~kept))
    return Config(folder, postgresql.url.render_as_string(False))


def _testing_app(config, compiled_templates):
    app = create_app(config)
    app.testing = True
    app.test_client_class = Client
    app.jinja_env.bytecode_cache = FileSystemBytecodeCache(compiled_templates)
    return app


@pytest.fixture(scope="session")
def _shared_app(tmp_path_factory, _shared_folder, _postgresql):
    config = _empty_database(tmp_path_factory.mktemp("data"), _shared_folder, _postgresql)
    app = _testing_app(config, _shared_folder)
    close_database(app)
    return app


def _shares_app(request):
    return "app" in request.fixturenames and not request.node.get_closest_marker("own_app")


@pytest.fixture
def config(request, tmp_path_factory, _shared_folder, _postgresql):
    """Settings for an empty, migrated database."""
    if _shares_app(request):
        folder = request.getfixturevalue("_shared_app").config["HEADTABLE"].data_dir
        shutil.rmtree(folder)
        folder.mkdir(mode=0o700)
    else:
        folder = tmp_path_factory.mktemp("data")
    return _empty_database(folder, _shared_folder, _postgresql)


@pytest.fixture
def app(request, config, _shared_folder):
    """Has an application context pushed, so a test can call services and queries."""
    if _shares_app(request):
        app = request.getfixturevalue("_shared_app")
    else:
        app = _testing_app(config, _shared_folder)
    with patch.dict(app.config), patch.dict(app.extensions), app.app_context():
        yield app
    close_database(app)
    forget_views()


@pytest.fixture
def client(app):
    return app.test_client()


@pytest.fixture
def account(app):
    """The installation's owner, whose password is `tests.clients.PASSWORD`."""
    return accounts.claim_installation(_QUICK_HASH)


@pytest.fixture
def make_account(account):
    def make(name, organizer=True):
        return accounts.create_account(name, _QUICK_HASH, is_organizer=organizer)

    return make


@pytest.fixture
def sign_in(app):
    return lambda account: app.test_client().sign_in(account)


@pytest.fixture
def organizer(sign_in, account):
    return sign_in(account)


@pytest.fixture
def api(app, account):
    return app.test_client().use_token(tokens.create_api_token(account, "Tests"))
