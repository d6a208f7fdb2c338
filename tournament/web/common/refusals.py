"""A refusal as a reply: the API's one error shape, or a page that says what to do."""

from flask import Response, jsonify, render_template, request
from sqlalchemy.exc import SQLAlchemyError

from engine.errors import HeadtableError
from tournament.db import db
from tournament.errors import RefusedError
from tournament.web.common.request import is_api

_RETRY_SECONDS = {429: "60", 503: "5"}


def error_response(status: int, code: str, message: str, **beside: object) -> Response:
    """`beside` adds keys next to `error` in JSON."""
    if is_api() or request.path == "/healthz":
        response = jsonify(error={"code": code, "message": message}, **beside)
    else:
        response = _error_page(status, message)
    response.status_code = status
    if status in _RETRY_SECONDS:
        response.headers["Retry-After"] = _RETRY_SECONDS[status]
    return response


def _error_page(status: int, message: str) -> Response:
    try:
        db.session.rollback()
        return Response(render_template("error.html", status=status, message=message))
    except (SQLAlchemyError, RefusedError):
        # The page's frame reads the database too, and that may be what has failed.
        return Response(message, mimetype="text/plain")


def status_of(refusal: HeadtableError) -> int:
    return refusal.status if isinstance(refusal, RefusedError) else 422
