"""Links that work once: to join a team, to set a password, or to be signed in."""

import secrets
from datetime import timedelta

from sqlalchemy import delete

from tournament import clock, limits
from tournament.db import db, writing
from tournament.errors import NotFoundError, RefusedError
from tournament.models.accounts import (
    HELPER,
    NEW_PASSWORD,
    ORGANIZER,
    SIGN_IN,
    Account,
    Invitation,
    Membership,
)
from tournament.queries.access.accounts import is_claimed, owner_account, role_in
from tournament.queries.access.credentials import digest_of, invitation_for, spent_link
from tournament.queries.events import event_view
from tournament.services._editing import editing
from tournament.services.access import accounts
from tournament.services.access.table_codes import replace_every_code

LINK_PREFIX = "/invitation/"


def welcome_path() -> str | None:
    """Where the first password can be set from any device. None once it has been."""
    return None if is_claimed() else _create(NEW_PASSWORD, accounts.first_account(), None)


def offer_new_password(account: Account) -> str:
    """The path of a link for someone who has forgotten theirs."""
    if account is owner_account():
        # Or anyone passing the signed-in laptop could change it without knowing the old one.
        raise RefusedError("own_account", "Change your own password on your account page.")
    return _create(NEW_PASSWORD, account, None)


def sign_in_path(account: Account) -> str:
    """Signs in whoever opens it first, with no password."""
    return _create(SIGN_IN, account, None)


def invite(inviter: Account, role: str, event_id: str | None) -> str:
    """The path of a link that offers a role in an event, or with None in the installation."""
    if role not in ((ORGANIZER, HELPER) if event_id else (ORGANIZER,)):
        raise RefusedError("unknown_role", "Invite either an organizer or a score-desk helper.")
    if event_id:
        event_view(event_id)  # a deleted event takes nobody on
    return _create(role, inviter, event_id)


def cancel_invitation(invitation_id: int, event_id: str | None) -> None:
    with writing() as session:
        session.execute(delete(Invitation).filter_by(id=invitation_id, event_id=event_id))


def accept_as(secret: str, account: Account) -> None:
    with writing():
        invitation = _spend(secret, ORGANIZER, HELPER)
        if invitation.event_id is None:
            account.is_organizer = True
        elif role_in(invitation.event_id, account) != ORGANIZER:
            event_id, role = invitation.event_id, invitation.purpose
            with editing(event_id, account.name) as edit:
                edit.session.merge(Membership(event_id=event_id, account_id=account.id, role=role))
                edit.note(f"Joined the team as {'a helper' if role == HELPER else 'an organizer'}.")


def accept_as_newcomer(secret: str, name: str, password_hash: str) -> Account:
    with writing():
        account = accounts.create_account(name, password_hash, is_organizer=False)
        accept_as(secret, account)
    return account


def set_password_by_link(secret: str, password: str) -> Account:
    password_hash = accounts.hash_password(password)
    with writing() as session:
        account = session.get_one(Account, _spend(secret, NEW_PASSWORD).account_id)
        accounts.set_password(account, password_hash)
    return account


def sign_in_by_link(secret: str) -> Account:
    with writing() as session:
        return session.get_one(Account, _spend(secret, SIGN_IN).account_id)


def remove_from_team(event_id: str, account_id: int, who: str, *, keep_codes: bool = False) -> str:
    """Answers their name. The links that they made and the table codes that they saw go too."""
    with editing(event_id, who) as edit:
        if edit.session.get(Membership, (event_id, account_id)) is None:
            raise NotFoundError("not_on_team", "That person is not on this event’s team.")
        for table in (Membership, Invitation):
            edit.remove(table, table.account_id == account_id)
        name = edit.session.get_one(Account, account_id).name
        edit.note(f"Took {name} off the team.")
        if not keep_codes:
            replace_every_code(event_id, who)
    return name


def _create(purpose: str, account: Account, event_id: str | None) -> str:
    secret = secrets.token_hex(16)  # no punctuation, which a mail or chat program might cut off
    now = clock.now()
    with writing() as session:
        session.execute(delete(Invitation).where(Invitation.expires_at <= now))
        session.add(
            Invitation(
                digest=digest_of(secret),
                purpose=purpose,
                account_id=account.id,
                event_id=event_id,
                expires_at=now + timedelta(days=limits.LINK_DAYS),
            )
        )
    return LINK_PREFIX + secret


def _spend(secret: str, *purposes: str) -> Invitation:
    invitation = invitation_for(secret)
    # The delete decides, so that of two who open a link together only one gets in.
    spent = db.session.scalar(
        delete(Invitation)
        .where(Invitation.id == invitation.id, Invitation.purpose.in_(purposes))
        .returning(Invitation.id)
    )
    if spent is None:
        raise spent_link()
    return invitation
