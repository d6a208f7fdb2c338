"""How a page's POST tells a person what it will do, that it worked, or why it was refused."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

from flask import abort, flash, make_response, redirect, render_template, request
from werkzeug import Response
from wtforms import Field
from wtforms.form import BaseForm

from engine.errors import HeadtableError
from tournament.queries.events import event_view
from tournament.services.asking import Answer, QuestionError, asking_first
from tournament.web.common.fields import refuse
from tournament.web.common.refusals import status_of

_AGREED, _CHOICE = "consequences_agreed", "consequences_choice"


@dataclass
class Attempt:
    """True unless it was refused."""

    code: str = ""
    message: str = ""
    status: int = 200

    def __bool__(self) -> bool:
        return not self.code


@contextmanager
def attempt(
    where: Field | BaseForm | None = None,
    by_code: Mapping[str, Field] | None = None,
    *,
    ask: bool = True,
) -> Iterator[Attempt]:
    """Catch a refusal, so that the form can be shown again as it was typed.

    Its sentence becomes an error on the field that `by_code` names, or else on `where`. A write
    that has consequences ends the request with a page that asks first, unless `ask` is false.
    """
    outcome = Attempt()
    try:
        with asking_first(_posted_answer() if ask else None):
            yield outcome
    except QuestionError as question:
        abort(_question_page(question))
    except HeadtableError as refusal:
        outcome.code, outcome.message = refusal.code, refusal.message
        outcome.status = status_of(refusal)
        where = (by_code or {}).get(refusal.code, where)
        if isinstance(where, BaseForm):
            where.form_errors.append(refusal.message)
        elif where is not None:
            refuse(where, refusal.message)


def _posted_answer() -> Answer:
    agreed = request.form.get(_AGREED, "").split()
    return Answer(frozenset(agreed), request.form.get(_CHOICE, ""))


def _question_page(question: QuestionError) -> Response:
    """It holds the whole form, and sends it again with the answer.

    A script that sent the form, and says so in `X-Card`, gets the question without the page.
    """
    sent = request.form.items(multi=True)
    fields = [(name, value) for name, value in sent if name not in ("csrf_token", _AGREED, _CHOICE)]
    html = render_template(
        "asking/_question.html" if "X-Card" in request.headers else "asking/page.html",
        event=event_view(question.event_id),
        question=question,
        fields=[*fields, (_AGREED, " ".join(question.digests))],
        choice_field=_CHOICE,
    )
    return make_response(html, 409)


def done(url: str, message: str = "") -> Response:
    if message:
        flash(message, "success")
    return redirect(url, 303)


def act(action: Callable[[], object], url: str, message: str = "", *, ask: bool = True) -> Response:
    """For a button with nothing typed: go to `url` either way, and say there how it went."""
    with attempt(ask=ask) as outcome:
        action()
    if not outcome:
        flash(outcome.message, "error")
    return done(url, message if outcome else "")
