"""Styles and scripts, at addresses that change with their contents, so a phone may keep them."""

import gzip
import re
from collections.abc import Mapping
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from flask import Flask, Response, abort, request

_FOLDER = Path(__file__).parents[2] / "static"
_A_YEAR = 365 * 24 * 3600
# Python takes types from the Windows registry, where some programs make ".js" plain text.
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def init_static(app: Flask) -> None:
    app.url_defaults(_add_stamp)
    app.view_functions["static"] = _send


@cache
def _files() -> Mapping[str, bytes]:
    """Compressed and in memory, since a whole room asks for the same few at once."""
    return {
        file.relative_to(_FOLDER).as_posix(): gzip.compress(file.read_bytes(), mtime=0)
        for file in sorted(_FOLDER.rglob("*"))
        if file.suffix in _TYPES
    }


@cache
def _stamp() -> str:
    """One for all files, and part of the path, since a script names its imports relatively."""
    return "v" + sha256(b"".join(_files().values())).hexdigest()[:8]


def _add_stamp(endpoint: str, values: dict[str, Any]) -> None:
    if endpoint == "static":
        values["filename"] = f"{_stamp()}/{values['filename']}"


def _send(filename: str) -> Response:
    """A page from before an upgrade still gets its files, but may not keep them."""
    name = re.sub("^v[0-9a-f]{8}/", "", filename)
    data = _files().get(name) or abort(404)
    response = Response(data, mimetype=_TYPES[Path(name).suffix])
    response.vary.add("Accept-Encoding")
    if request.accept_encodings["gzip"]:
        response.content_encoding = "gzip"
    else:
        response.data = gzip.decompress(data)
    if filename.startswith(_stamp()):
        response.headers["Cache-Control"] = f"public, max-age={_A_YEAR}, immutable"
    response.set_etag(_stamp(), weak=True)
    response.make_conditional(request)
    return response
