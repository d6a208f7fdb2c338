"""A real Chromium, and pages that fail their test on a script error or a policy breach."""

import os

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import NOT_FOUND, chromium, find_chromium
from tests.browser.helpers import serving

# Only a failing test waits this long, so it can be generous to a busy machine.
_PATIENCE_MS = 30_000
expect.set_options(timeout=_PATIENCE_MS)


def pytest_itemcollected(item):
    item.add_marker("own_app")  # a page's last requests can outlive its test


@pytest.fixture(scope="session")
def browser():
    if not find_chromium():
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop(NOT_FOUND)
    with chromium() as started:
        yield started


def _is_fault(message):
    if message.type != "error":
        return False
    # Tests ask for refusals and cut connections on purpose; a missing static file is a fault.
    if message.text.startswith("Failed to load resource"):
        return "/static/" in message.location["url"] and "404" in message.text
    return True


@pytest.fixture
def open_page(browser):
    """Each call opens a page with cookies of its own. Keywords are Playwright context options."""
    contexts, faults = [], []

    def open_one(**options):
        context = browser.new_context(**{"reduced_motion": "reduce", **options})
        context.set_default_timeout(_PATIENCE_MS)
        context.on("console", lambda message: _is_fault(message) and faults.append(message.text))
        context.on("weberror", lambda fault: faults.append(str(fault.error)))
        contexts.append(context)
        return context.new_page()

    yield open_one
    for context in contexts:
        context.close()
    assert not faults, "The browser reported:\n" + "\n".join(faults)


@pytest.fixture
def phone(open_page):
    screen = {"viewport": {"width": 360, "height": 640}, "has_touch": True}
    return lambda **options: open_page(**screen | options)


@pytest.fixture
def laptop(open_page):
    screen = {"viewport": {"width": 1280, "height": 800}}
    return lambda **options: open_page(**screen | options)


@pytest.fixture
def site(app):
    """The address of `app`, which the test can also reach through services and queries."""
    with serving(app) as address:
        yield address
