"""Who has an account, and which events each may reach."""

import unicodedata

from sqlalchemy import and_, or_, select

from tournament.db import db
from tournament.errors import NotFoundError
from tournament.models.accounts import ORGANIZER, Account, Membership
from tournament.models.events import Event
from tournament.queries.events import NOT_DELETED, no_such_event


def name_key(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def account_named(name: str) -> Account | None:
    return db.session.scalar(select(Account).where(Account.name_key == name_key(name)))


def all_accounts() -> list[Account]:
    return list(db.session.scalars(select(Account).order_by(Account.id)))


def owner_account() -> Account | None:
    return db.session.scalar(select(Account).order_by(Account.id).limit(1))


def has_several_accounts() -> bool:
    return db.session.scalar(select(Account.id).offset(1).limit(1)) is not None


def account_numbered(account_id: int) -> Account:
    account = db.session.get(Account, account_id)
    if account is None:
        raise NotFoundError("no_such_account", "There is no such account.")
    return account


def is_claimed() -> bool:
    """Whether the first password has been set."""
    owner = owner_account()
    return owner is not None and owner.password_hash is not None


def events_for(account: Account) -> list[Event]:
    """Its own events and those that it was invited to, newest first."""
    invited_to = select(Membership.event_id).where(Membership.account_id == account.id)
    reaches = or_(Event.owner_id == account.id, Event.id.in_(invited_to))
    query = select(Event).where(reaches, NOT_DELETED)
    return list(db.session.scalars(query.order_by(Event.held_on.desc(), Event.created_at.desc())))


def role_in(event_id: str, account: Account) -> str | None:
    """Also in a deleted event, which its organizers may bring back."""
    membership = and_(Membership.event_id == Event.id, Membership.account_id == account.id)
    row = db.session.execute(
        select(Event.owner_id, Membership.role)
        .outerjoin(Membership, membership)
        .where(Event.id == event_id)
    ).first()
    if row is None:
        raise no_such_event()
    owner_id, role = row
    return ORGANIZER if owner_id == account.id else role


def team_of(event_id: str) -> list[tuple[Account, str]]:
    """Everyone with a role in the event, its owner first."""
    owner = db.session.scalars(select(Account).join(Event).where(Event.id == event_id)).one()
    members = db.session.execute(
        select(Account, Membership.role)
        .join(Membership)
        .where(Membership.event_id == event_id)
        .order_by(Account.name_key)
    )
    return [(owner, ORGANIZER), *((account, role) for account, role in members)]
