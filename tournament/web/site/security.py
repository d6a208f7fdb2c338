"""What every request passes through on its way in and out."""

from flask import Flask, Response, abort, request
from flask_wtf import CSRFProtect

from tournament.web.common import access, bodies
from tournament.web.common.hosts import TrustedHosts, behind_proxies
from tournament.web.common.request import is_api

_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors "
)
_ANCESTORS = {"DENY": "'none'", "SAMEORIGIN": "'self'"}
_READS = frozenset({"GET", "HEAD", "OPTIONS"})


def init_security(app: Flask) -> None:
    app.config.update(
        WTF_CSRF_CHECK_DEFAULT=False,  # `guard` checks, once it knows how much it may read
        WTF_CSRF_TIME_LIMIT=None,
        WTF_CSRF_SSL_STRICT=False,  # it wants a referrer, and we send none
    )
    csrf = CSRFProtect(app)
    hosts = TrustedHosts(app.config["HEADTABLE"].public_url)
    app.wsgi_app = behind_proxies(app.wsgi_app)  # type: ignore[method-assign, assignment]
    app.after_request(_add_headers)

    @app.before_request
    def guard() -> None:
        endpoint = request.endpoint
        if endpoint in ("static", "health.healthz"):
            return
        hosts.check()
        if "\0" in request.path:
            abort(404)
        if request.query_string:
            bodies.clean_query()
        if endpoint is None:
            return
        view = app.view_functions[endpoint]
        mark = access.access_of(view)
        if mark is None:
            raise TypeError(f"{endpoint} needs a mark from tournament.web.common.access")
        access.check_access(mark, request.view_args or {})
        if request.method not in _READS:
            bodies.read_body(view, from_staff=mark not in (access.public, access.captain))
            if not is_api():
                csrf.protect()


def _add_headers(response: Response) -> Response:
    headers = response.headers
    headers.setdefault("Cache-Control", "private, no-cache")
    if response.status_code == 304:  # a browser keeps the headers that it already has
        return response
    headers["X-Content-Type-Options"] = "nosniff"
    headers["Referrer-Policy"] = "no-referrer"  # a captain's address holds the table's code
    framing = headers.get("X-Frame-Options", "DENY")  # a view may let our own pages frame it
    if response.mimetype != "application/pdf":  # shown in a plug-in, which the policy would forbid
        headers.setdefault("Content-Security-Policy", _POLICY + _ANCESTORS[framing])
    if response.mimetype == "text/html":
        headers["X-Frame-Options"] = framing
        headers["Permissions-Policy"] = "camera=(), geolocation=(), microphone=()"
    if request.is_secure:
        headers.add("Strict-Transport-Security", "max-age=31536000")
    return response
