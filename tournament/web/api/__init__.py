"""The JSON API, on the same services as the pages."""

from tournament.web.api import (  # noqa: F401
    _captain,
    _desk,
    _events,
    _files,
    _openapi,
    _paper,
    _rounds,
    _seasons,
    _standings,
    _tallies,
)
from tournament.web.api._routing import bp

__all__ = ["bp"]
