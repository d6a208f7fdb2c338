"""The lock that every write to an event takes, and the checks that it passes before it commits."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from flask import current_app, g
from sqlalchemy import ColumnElement, delete, insert, update
from sqlalchemy.orm import Session

from tournament import clock
from tournament.db import Base, db, is_writing, writing
from tournament.errors import ConflictError
from tournament.models.events import Change, Entrant, Event
from tournament.models.play import Game, Round, Stage
from tournament.queries.events import event_view, keep_view, locked_view, no_such_event
from tournament.queries.soundness import new_faults
from tournament.queries.view import EventView, GameView, Head
from tournament.reports.event.consequences import consequences
from tournament.services.asking import Choice, QuestionError, current_answer


@dataclass
class Edit:
    view: EventView
    """The event as it was when the lock was taken."""
    revision: int
    who: str
    cautions: list[str] = field(default_factory=list)
    """Consequences that comparing the event before and after would not show."""
    choices: tuple[Choice, ...] = ()
    beyond_scores: bool = False

    @property
    def session(self) -> Session:
        return db.session()

    def note(self, text: str) -> None:
        self.add(Change, at=clock.now(), who=self.who, text=text)

    def choose(self, *choices: Choice) -> Choice:
        """The way that the person picked when asked, or else the first."""
        self.choices = choices
        answer = current_answer()
        return next((c for c in choices if answer and c.value == answer.choice), choices[0])

    def add(self, model: type[Base], /, **values: Any) -> None:
        self.add_all(model, [values])

    def add_all(self, model: type[Base], rows: Iterable[Mapping[str, Any]]) -> None:
        """The rows become this event's."""
        if own := [{**row, "event_id": self.view.id} for row in rows]:
            self.session.connection().execute(insert(model), own)

    def remove(self, model: type[Base], *conditions: ColumnElement[bool]) -> None:
        """Only this event's rows."""
        self.session.execute(delete(model).filter_by(event_id=self.view.id).where(*conditions))

    def set_event(self, **values: Any) -> None:
        self.beyond_scores = True
        self._update(Event, {"id": self.view.id}, values | {"setup_revision": self.revision})

    def set_cash_book(self, **changes: Any) -> None:
        self.set_event(cash_book=replace(self.view.cash_book, **changes).to_json())

    def set_player(self, number: int, /, **values: Any) -> None:
        self._update(Entrant, {"event_id": self.view.id, "number": number}, values)

    def set_stage(self, number: int, /, **values: Any) -> None:
        self._update(Stage, {"event_id": self.view.id, "number": number}, values)

    def set_round(self, number: int, /, **values: Any) -> None:
        self._update(Round, {"event_id": self.view.id, "number": number}, values)

    def set_game(self, game: GameView, /, **values: Any) -> None:
        self._update(Game, {"id": game.id}, values)

    def set_games(self, round_number: int, /, **values: Any) -> None:
        self._update(Game, {"event_id": self.view.id, "round_number": round_number}, values)

    def _update(self, model: type, key: dict[str, Any], values: dict[str, Any]) -> None:
        self.session.connection().execute(update(model).filter_by(**key).values(values))

    def changes_setup(self) -> None:
        """Tell every cached view that more than the score has changed."""
        self.set_event()

    def reload(self) -> EventView:
        """The event with the changes made so far."""
        self.session.flush()
        return event_view(self.view.id)


@contextmanager
def checked_writing() -> Iterator[Session]:
    """One transaction, whose edits are checked together when the last of them is done."""
    commits_here = not is_writing()
    with writing() as session:
        if "edits" in g:
            yield session
            return
        g.edits = defaultdict(list)
        try:
            yield session
            checked = [_check(edits) for edits in g.edits.values()]
        finally:
            del g.edits
    if commits_here:
        for view in filter(None, checked):
            keep_view(view)


def _check(edits: list[Edit]) -> EventView | None:
    """The edits of one event. A plain hand costs nothing here: its ledger has checked it."""
    answer, beyond_scores = current_answer(), any(edit.beyond_scores for edit in edits)
    before = edits[0].view
    if answer is None and not beyond_scores:
        return None
    after = edits[0].reload()
    if beyond_scores and (found := new_faults(before, after)):
        current_app.logger.error("A write would have left %s unsound: %s", before.id, found)
        raise ConflictError(
            "unsound",
            f"Nothing was changed, because afterward {found[0]}. That is a fault in Headtable.",
        )
    if answer is not None:
        sentences = [caution for edit in edits for caution in edit.cautions]
        sentences += consequences(before, after)
        question = QuestionError(before.id, sentences, [c for edit in edits for c in edit.choices])
        if not answer.agreed.issuperset(question.digests):
            raise question
    return after


@contextmanager
def editing(event_id: str, who: str, *, scores_only: bool = False) -> Iterator[Edit]:
    """Raising the revision comes first: it makes this event's other writers wait."""
    nested = is_writing()
    with checked_writing() as session:
        raised = update(Event).filter_by(id=event_id).values(revision=Event.revision + 1)
        head = raised.returning(Event.epoch, Event.revision, Event.setup_revision)
        row = session.connection().execute(head).first()
        if row is None:
            raise no_such_event()
        epoch, revision, setup_revision = row
        before = Head(epoch, revision - 1, setup_revision)
        view = event_view(event_id) if nested else locked_view(event_id, before)
        edit = Edit(view, revision, who)
        g.edits[event_id].append(edit)
        if not scores_only:
            edit.changes_setup()
        yield edit


def check_not_ended(view: EventView, to: str) -> None:
    if view.ended:
        raise ConflictError("event_ended", f"This event has ended. Reopen it to {to}.")


def touch_events(session: Session, which: ColumnElement[bool]) -> None:
    """Lock many events and outdate their views, for a change to what they share."""
    raised = Event.revision + 1
    query = update(Event).where(which).values(revision=raised, setup_revision=raised)
    session.connection().execute(query)
