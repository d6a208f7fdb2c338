"""Declaring a route once, for Flask, for the access gate and for the OpenAPI document."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import wraps
from typing import TypeVar, get_type_hints

import msgspec
from flask import Blueprint, Response, request

from tournament.errors import RefusedError
from tournament.web.common.access import Access
from tournament.web.common.bodies import json_body

PREFIX = "/api/v1"
bp = Blueprint("api", __name__, url_prefix=PREFIX)

_View = Callable[..., Response]
_Shape = TypeVar("_Shape")
Replies = Mapping[int, type | None]
"""By status, the body's type: a struct, `bytes` for a PDF, `File`, or None for no body."""
Parameters = Mapping[str, Mapping[str, object]]
"""By name, its JSON schema."""
_NONE: Parameters = {}


class File(bytes):
    """A body of any type. A view whose `body` is one is given it as it came."""


@dataclass(frozen=True)
class Operation:
    method: str
    rule: str
    access: Access
    view: _View
    body: type | None
    replies: Replies
    query: Parameters
    headers: Parameters


OPERATIONS: list[Operation] = []


def route(
    line: str,
    access: Access,
    replies: Replies,
    query: Parameters = _NONE,
    headers: Parameters = _NONE,
) -> Callable[[_View], _View]:
    """`line` is a method and a rule. A view that has a `body` argument is given it, checked."""
    method, rule = line.split()

    def register(view: _View) -> _View:
        body = get_type_hints(view).get("body")
        OPERATIONS.append(Operation(method, rule, access, view, body, replies, query, headers))
        bp.route(rule, methods=[method])(access(_with_body(view, body) if body else view))
        return view

    return register


def reply(content: msgspec.Struct, status: int = 200, location: str | None = None) -> Response:
    headers = {"Location": location} if location else None
    return Response(msgspec.json.encode(content), status, headers, content_type="application/json")


def checked(value: object, shape: type[_Shape], what: str, *, strict: bool = True) -> _Shape:
    try:
        return msgspec.convert(value, shape, strict=strict)
    except msgspec.ValidationError as error:
        raise RefusedError("malformed", f"The {what} is not right: {error!s:.300}.") from None


def _with_body(view: _View, shape: type[object]) -> _View:
    @wraps(view)
    def with_body(**arguments: object) -> Response:
        data = request.get_data()
        body = data if shape is File else checked(json_body() if data else {}, shape, "body")
        return view(body=body, **arguments)

    return with_body
