"""Pages and the API: one blueprint for each audience."""

from flask import Flask, request
from werkzeug.routing import IntegerConverter

from tournament.config import TEMPLATES_DIR, Config
from tournament.services.settings import secret_key
from tournament.web import (
    account,
    api,
    bin,
    board,
    club,
    desk,
    door,
    laptop,
    money,
    printing,
    public,
    setup,
    table,
    tools,
)
from tournament.web.common.sessions import init_sessions
from tournament.web.site import health
from tournament.web.site.errors import init_errors
from tournament.web.site.security import init_security
from tournament.web.site.static import init_static
from tournament.web.site.templates import init_templates

__all__ = ["Site"]

_BLUEPRINTS = (
    health.bp,
    account.bp,
    api.bp,
    public.bp,
    board.bp,
    table.bp,
    desk.bp,
    door.bp,
    bin.bp,
    setup.bp,
    club.bp,
    money.bp,
    printing.bp,
    laptop.bp,
    tools.bp,
)


class _SmallInteger(IntegerConverter):
    """One that fits a database column. A longer one matches no route, so it gets a 404."""

    regex = "[0-9]{1,9}"


class Site(Flask):
    def __init__(self, config: Config) -> None:
        super().__init__(
            "tournament", template_folder=TEMPLATES_DIR, instance_path=str(config.data_dir)
        )
        self.config["HEADTABLE"] = config
        init_templates(self)
        init_security(self)

    def add_pages(self) -> None:
        """Call once the database is open, since it holds the key that signs cookies."""
        with self.app_context():
            init_sessions(self, secret_key())
        init_errors(self)
        self.url_map.converters["int"] = _SmallInteger
        init_static(self)
        for blueprint in _BLUEPRINTS:
            self.register_blueprint(blueprint)

    def log_exception(self, exc_info: object) -> None:
        """Name the route and not the path, which may hold a table's code or a one-time link."""
        self.logger.exception("Exception on %s [%s]", request.url_rule, request.method)
