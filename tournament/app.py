"""The application factory."""

from flask import Flask

from tournament.config import Config
from tournament.services.repair import repair_old_events
from tournament.storage.opening import open_database
from tournament.web import Site


def create_app(config: Config | None = None) -> Flask:
    config = config or Config.from_environment()
    app = Site(config)
    open_database(app, config)
    with app.app_context():
        repair_old_events()
    app.add_pages()
    return app
