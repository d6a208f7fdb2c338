"""The OpenAPI document, made from the same declarations as the routes."""

import re
from collections.abc import Mapping
from importlib.metadata import version
from typing import Any

import msgspec

from tournament.pdf.sheets import SHEETS
from tournament.web.api._replies import Conflict, Refusal
from tournament.web.api._routing import OPERATIONS, PREFIX, File, Operation, bp
from tournament.web.club import EVENT_FILES
from tournament.web.common.access import captain, public

_Json = dict[str, Any]
_Schemas = Mapping[type, _Json]

_ARGUMENT = re.compile(r"<(?:int:)?(\w+)>")
_COUNT = {"type": "integer", "minimum": 1}
_TEXT = {"type": "string", "minLength": 1}
# By a view's argument: its name in the document, what it is, and its schema.
_IN_PATH = {
    "season_id": ("id", "The season's id.", _TEXT),
    "event_id": ("id", "The event's id.", _TEXT),
    "code": ("code", "The table's code, in any case.", _TEXT),
    "n": ("n", "The round's number.", _COUNT),
    "table": ("table", "The table's number.", _COUNT),
    "number": ("number", "The player's number.", _COUNT),
    "sheet": ("sheet", "What to print.", {"type": "string", "enum": list(SHEETS)}),
    "file": ("file", "What to download.", {"type": "string", "enum": list(EVENT_FILES)}),
}
_MEANINGS = {
    200: "Done. For a write to a game, a retry that changed nothing.",
    201: "Saved.",
    204: "Done.",
    304: "Unchanged since that ETag.",
    401: "No valid token.",
    403: "Not allowed, or the standings are hidden.",
    404: "No such event, code, player or table, or the round is not drawn.",
    409: "The event or the game is not in a state for this.",
    413: "The body is too large.",
    422: "A broken rule or a malformed request.",
    429: "Too many wrong codes from this address.",
    503: "The database cannot be used just now. Send it again later.",
}


@bp.get("/openapi.json")
@public
def openapi() -> _Json:
    used = (shape for each in OPERATIONS for shape in (each.body, *_replies(each).values()))
    shapes = list(dict.fromkeys(shape for shape in used if shape and not issubclass(shape, bytes)))
    references, components = msgspec.json.schema_components(
        shapes, ref_template="#/components/schemas/{name}"
    )
    schemas = dict(zip(shapes, references, strict=True))
    paths: dict[str, _Json] = {}
    for each in OPERATIONS:
        path = _ARGUMENT.sub(lambda found: f"{{{_IN_PATH[found[1]][0]}}}", each.rule)
        paths.setdefault(PREFIX + path, {})[each.method.lower()] = _operation(each, schemas)
    token = {"type": "http", "scheme": "bearer", "description": "`headtable token` prints one."}
    return {
        "openapi": "3.1.0",
        "info": {"title": "Headtable", "version": version("headtable")},
        "paths": paths,
        "components": {"schemas": components, "securitySchemes": {"token": token}},
    }


def _operation(operation: Operation, schemas: _Schemas) -> _Json:
    in_path = [
        {"name": name, "in": "path", "required": True, "description": meaning, "schema": schema}
        for name, meaning, schema in (_IN_PATH[key] for key in _ARGUMENT.findall(operation.rule))
    ]
    others = [
        {"name": name, "in": where, "schema": schema}
        for where, parameters in (("query", operation.query), ("header", operation.headers))
        for name, schema in parameters.items()
    ]
    described: _Json = {
        "operationId": operation.view.__name__,
        "summary": operation.view.__doc__,
        "tags": [operation.access.name.lower()],
        "security": _security(operation),
        "parameters": in_path + others,
        "responses": {
            str(status): {"description": _MEANINGS[status], **_content(shape, schemas)}
            for status, shape in sorted(_replies(operation).items())
        },
    }
    if operation.body:
        described["requestBody"] = {"required": True, **_content(operation.body, schemas)}
    return described


def _security(operation: Operation) -> list[_Json]:
    if operation.access is captain:
        return []
    return [{}, {"token": []}] if operation.access is public else [{"token": []}]


def _replies(operation: Operation) -> dict[int, type | None]:
    """Its own, and the refusals that its kind of route can meet."""
    refusals: dict[int, type | None] = dict.fromkeys((403, 404, 503), Refusal)
    if operation.access is captain:
        refusals[429] = Refusal
    elif operation.access is not public:
        refusals[401] = Refusal
    if operation.method != "GET":
        refusals |= {409: Conflict, 413: Refusal, 422: Refusal}
    return {**refusals, **operation.replies}


def _content(shape: type | None, schemas: _Schemas) -> _Json:
    if shape is None:
        return {}
    if shape is File:
        return {"content": {"*/*": {"schema": {"type": "string", "format": "binary"}}}}
    if shape is bytes:
        return {"content": {"application/pdf": {}}}
    return {"content": {"application/json": {"schema": schemas[shape]}}}
