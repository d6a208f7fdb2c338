"""The blueprint, and the two replies that its pages share."""

from flask import Blueprint, redirect, render_template, request, url_for
from werkzeug import Response

from tournament import limits
from tournament.models.accounts import Account
from tournament.serving.addresses import public_address
from tournament.web.common.redirects import local_url
from tournament.web.common.sessions import sign_in_browser

bp = Blueprint("account", __name__)


def to_desk(account: Account | None = None) -> Response:
    """Go to the page that was first asked for, or the desk, signing in `account` on the way."""
    if account is not None:
        sign_in_browser(account)
    return redirect(local_url(request.args.get("next"), url_for("desk.home")), 303)


def show_link(title: str, path: str, back: str) -> str:
    link, days = public_address() + path, limits.LINK_DAYS
    return render_template("account/link.html", title=title, link=link, days=days, back=back)
