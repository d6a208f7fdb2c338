"""The functions and macros that every template may call."""

from collections.abc import Callable
from functools import partial

from flask import Flask
from werkzeug.local import LocalProxy

from engine.standings.results import display_points
from engine.words import counted, ordinal
from tournament._dates import day_and_date, long_date, short_date
from tournament.reports.event.round_status import round_status
from tournament.reports.standings import entry_name, figures, public_ranking, public_results
from tournament.reports.standings.prize_lines import prize_lines
from tournament.serving.addresses import fixed_address, public_address
from tournament.serving.qr import qr_svg
from tournament.web.common.access import can_organize, can_staff, owns_installation
from tournament.web.common.links import public_url, this_page
from tournament.web.common.sessions import signed_in_account

_FUNCTIONS: tuple[Callable[..., object], ...] = (
    can_organize,
    can_staff,
    counted,
    day_and_date,
    long_date,
    ordinal,
    owns_installation,
    prize_lines,
    public_address,
    public_url,
    qr_svg,
    short_date,
    signed_in_account,
    this_page,
)
_BY_OTHER_NAMES = {
    "hall": {"round_status": round_status, "ranking": public_ranking, "results": public_results},
    "online": lambda: bool(fixed_address()),
    "points": display_points,
    "ranked": {
        "name": entry_name,
        "figures": figures.figures,
        "in_words": figures.figure_in_words,
        "reason": figures.reason,
        "round_cell": figures.round_cell,
    },
}
_SHARED_MACROS = ("euchre", "forms", "icons", "ui")


def init_templates(app: Flask) -> None:
    for function in _FUNCTIONS:
        app.add_template_global(function)
    app.jinja_env.globals.update(_BY_OTHER_NAMES)
    for name in _SHARED_MACROS:
        # Loaded on first use, since a macro sees only the globals that were there by then.
        app.jinja_env.globals[name] = LocalProxy(partial(_macros, app, name))


def _macros(app: Flask, name: str) -> object:
    return app.jinja_env.get_template(f"macros/{name}.html").module
