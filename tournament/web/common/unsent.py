"""A form that arrived after its sign-in or cookie had gone, kept in the page that answers it.

Nothing is stored and nothing is sent again by itself. A button to send it again is offered only
for a form that is known to have come from one of our own pages.
"""

import json
import re
from dataclasses import dataclass
from typing import Self

from flask import request
from flask_wtf.csrf import validate_csrf
from wtforms import ValidationError

from tournament import limits
from tournament.errors import TooLargeError
from tournament.web.common.bodies import read_body
from tournament.web.common.redirects import local_url

_NOT_TYPED = re.compile(
    "op_id|after|replace|next|shown|kept|seen|seen_at|saved_rules|names_(shown|source|line_.*)"
)
# URL-encoding can triple it, and it must still fit in the sign-in form.
_LONGEST_PACKED = limits.PUBLIC_FORM_BYTES // 4


@dataclass(frozen=True)
class Unsent:
    fields: list[tuple[str, str]]
    action: str = ""
    """Where it may be sent again, or empty if it can only be copied."""

    @property
    def typed(self) -> list[tuple[str, str]]:
        return [
            (name.replace("_", " ").replace("-", " ").capitalize(), value)
            for name, value in self.fields
            if value.strip() and not _NOT_TYPED.fullmatch(name)
        ]

    def packed(self) -> str:
        return json.dumps([self.action, self.fields], ensure_ascii=False)

    @classmethod
    def unpacked(cls, text: str) -> Self | None:
        try:
            action, pairs = json.loads(text)
            fields = [(name, value) for name, value in pairs]
            "".join([action, *map("".join, fields)]).encode()  # all of it must be text
        except (ValueError, TypeError, RecursionError):
            return None
        return cls(fields, action) if local_url(action, "") else None


def unsent_form() -> Unsent | None:
    """What this request carried, unless it is empty, holds a password, or is another site's."""
    site = request.headers.get("Sec-Fetch-Site")
    if request.method != "POST" or site not in (None, "same-origin"):
        return None
    try:
        read_body(unsent_form, from_staff=False)  # a stranger's limit, whatever the view takes
    except TooLargeError:
        return None
    fields = [pair for pair in request.form.items(multi=True) if pair[0] != "csrf_token"]
    if not Unsent(fields).typed or any("password" in name for name, _ in fields):
        return None
    whole = Unsent(fields, local_url(request.script_root + request.full_path.rstrip("?"), ""))
    fits = len(whole.packed().encode()) <= _LONGEST_PACKED and not any(request.files.values())
    # Browsers name the site only over HTTPS and on the laptop itself.
    return whole if fits and (site or _has_our_token()) else Unsent(fields)


def _has_our_token() -> bool:
    try:
        validate_csrf(request.form.get("csrf_token"))
    except ValidationError:
        return False
    return True
