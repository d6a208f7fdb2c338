"""What outlasts one evening: files out and in, seasons, and the club's people."""

from tournament.web.club import _importing, _people, _playoff, _season_files, _seasons  # noqa: F401
from tournament.web.club._blueprint import bp
from tournament.web.club._downloads import EVENT_FILES, event_file
from tournament.web.club._seasons import table_of

__all__ = ["EVENT_FILES", "bp", "event_file", "table_of"]
