"""Looking up tokens, one-time links and table codes."""

import hashlib
from typing import NamedTuple

from sqlalchemy import Select, exists, select

from tournament import clock
from tournament.db import db
from tournament.errors import NotFoundError
from tournament.models.accounts import (
    API,
    HELPER,
    ORGANIZER,
    Account,
    Invitation,
    JoinedPhone,
    Token,
)
from tournament.models.events import Event, TableCode
from tournament.queries.events import NOT_DELETED


class TableRef(NamedTuple):
    event_id: str
    table: int
    code: str


def digest_of(secret: str) -> str:
    """Secrets are long and random, so a fast hash is enough."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def account_with_token(secret: str, kind: str) -> Account | None:
    return db.session.scalar(
        select(Account).join(Token).where(Token.digest == digest_of(secret), Token.kind == kind)
    )


def api_tokens_of(account: Account) -> list[Token]:
    query = select(Token).filter_by(account_id=account.id, kind=API)
    return list(db.session.scalars(query.order_by(Token.id)))


def _unexpired() -> Select[Invitation]:
    return select(Invitation).where(Invitation.expires_at > clock.now())


def invitation_for(secret: str) -> Invitation:
    invitation = db.session.scalar(_unexpired().filter_by(digest=digest_of(secret)))
    if invitation is None:
        raise spent_link()
    return invitation


def spent_link() -> NotFoundError:
    return NotFoundError(
        "spent_link",
        "This link has been used or is too old. If you used it, just sign in. "
        "If not, ask for a new one.",
    )


def open_invitations(event_id: str | None) -> list[Invitation]:
    """Roles on offer in this event, or with None in the installation."""
    roles = _unexpired().where(Invitation.purpose.in_((ORGANIZER, HELPER)))
    return list(db.session.scalars(roles.filter_by(event_id=event_id).order_by(Invitation.id)))


def find_table(code: str, address: str) -> tuple[TableRef | None, bool]:
    """The table with this code, if any, and whether the address has used the code before."""
    joined = exists().where(JoinedPhone.code == code, JoinedPhone.address == address)
    table = select(TableCode.event_id, TableCode.table_number, joined).join(Event)
    if row := db.session.execute(table.where(TableCode.code == code, NOT_DELETED)).first():
        return TableRef(row[0], row[1], code), bool(row[2])
    return None, bool(db.session.scalar(select(joined)))
