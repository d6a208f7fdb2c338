"""What bears on the standings from outside any table's game. Appended, and never updated."""

from datetime import datetime

from sqlalchemy import JSON, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from tournament.db import Base
from tournament.models._columns import UtcTime, owned_by


class _AboutOnePlayer:
    id: Mapped[int] = mapped_column(primary_key=True)
    event_id: Mapped[str] = mapped_column(owned_by("event.id"))
    op_id: Mapped[str]
    number: Mapped[int]
    who: Mapped[str]
    at: Mapped[datetime] = mapped_column(UtcTime)


class Tally(_AboutOnePlayer, Base):
    """A player's own card as it was typed. Their latest one counts."""

    __tablename__ = "tally"
    __table_args__ = (UniqueConstraint("event_id", "op_id"),)

    rounds: Mapped[list[int | None]] = mapped_column(JSON)
    total: Mapped[int | None]
    loners: Mapped[int | None]
    vouched: Mapped[bool] = mapped_column(default=False)
    """The desk has looked again, and takes this card's word against any other."""
    put_back: Mapped[bool] = mapped_column(default=False)
    """The card before this was taken back, and this repeats the one that it had replaced."""


class Adjustment(_AboutOnePlayer, Base):
    """Points given or taken, with the reason."""

    __tablename__ = "adjustment"
    __table_args__ = (UniqueConstraint("event_id", "op_id"),)

    points: Mapped[int]
    why: Mapped[str]
