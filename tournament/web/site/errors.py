"""What each kind of failure is answered with."""

from flask import Flask, Response, current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from sqlalchemy.exc import DataError, SQLAlchemyError
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from engine.errors import HeadtableError
from tournament.errors import SignInError
from tournament.storage_failures import storage_error
from tournament.web.account import sign_in_page
from tournament.web.common.refusals import error_response, status_of
from tournament.web.common.request import is_api
from tournament.web.common.unsent import Unsent, unsent_form

_HTTP_ERRORS = {
    404: ("not_found", "There is nothing at this address. Check it, or start from the first page."),
    405: ("wrong_method", "This address cannot be used that way. Start from the first page."),
    413: ("too_large", "That is too much to send. Try something smaller."),
    500: ("bug", "That is a fault in Headtable. Everything shown as saved is safe. Try again."),
}


def init_errors(app: Flask) -> None:
    app.register_error_handler(SignInError, _sign_in_first)
    app.register_error_handler(HeadtableError, _refused)
    app.register_error_handler(CSRFError, _stale_form)
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(SQLAlchemyError, _database_failure)
    app.register_error_handler(OverflowError, _out_of_range)
    app.register_error_handler(DataError, _out_of_range)


def _refused(refusal: HeadtableError) -> Response:
    return error_response(status_of(refusal), refusal.code, refusal.message)


def _sign_in_first(refusal: SignInError) -> ResponseReturnValue:
    if is_api():
        return _refused(refusal), {"WWW-Authenticate": "Bearer"}
    if request.method == "GET" and "X-Live" in request.headers:
        return _refused(refusal)  # a poll would follow a redirect, and its page would go stale
    if unsent := unsent_form():
        return _offer_again(unsent, signed_out=True), 401
    back = request.full_path.rstrip("?") if request.method == "GET" else None
    return redirect(url_for("account.sign_in", next=back), 303)


def _offer_again(unsent: Unsent, *, signed_out: bool) -> str:
    if signed_out and unsent.action:
        return sign_in_page(unsent)
    why = "You had been signed out." if signed_out else "That page was out of date."
    return render_template("unsent.html", unsent=unsent, why=why, signed_out=signed_out)


def _stale_form(_error: CSRFError) -> ResponseReturnValue:
    if unsent := unsent_form():
        return _offer_again(unsent, signed_out=False), 400
    return error_response(
        400,
        "stale_form",
        "Nothing was changed, because we could not tell that the form came from this site. "
        "Go back, copy what you typed, and reload the page. Cookies must be allowed.",
    )


def _http_error(error: HTTPException) -> Response:
    status = error.code or 500
    code, message = _HTTP_ERRORS.get(status, ("bad_request", "That request could not be read."))
    if error.description and error.description != type(error).description:
        message = error.description
    response = error_response(status, code, message)
    if isinstance(error, MethodNotAllowed):
        response.allow.update(error.valid_methods or ())
    return response


def _database_failure(error: SQLAlchemyError) -> Response:
    refusal = storage_error(error)
    if refusal is None:
        raise error
    current_app.logger.warning("Storage failed: %s", getattr(error, "orig", error))
    return _refused(refusal)


def _out_of_range(error: OverflowError | DataError) -> Response:
    """The last net under a number that no form bounded."""
    current_app.logger.warning("%s was sent a value out of range", request.endpoint)
    return error_response(422, "out_of_range", "A number there is far too big. Go back and fix it.")
