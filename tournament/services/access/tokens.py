"""Giving out and taking back API tokens and browsers' sign-ins."""

import secrets

from sqlalchemy import delete

from tournament import clock
from tournament.db import writing
from tournament.models.accounts import API, BROWSER, Account, Token
from tournament.names import checked_text
from tournament.queries.access.credentials import digest_of


def create_api_token(account: Account, label: str) -> str:
    """The secret, which cannot be read back later."""
    return _create(account, API, checked_text(label, "A token’s name") or "Unnamed token")


def revoke_api_token(account: Account, token_id: int) -> None:
    with writing() as session:
        session.execute(delete(Token).filter_by(id=token_id, account_id=account.id, kind=API))


def start_sign_in(account: Account) -> str:
    return _create(account, BROWSER, "")


def end_sign_in(secret: str) -> None:
    with writing() as session:
        session.execute(delete(Token).where(Token.digest == digest_of(secret)))


def end_every_sign_in(account: Account) -> None:
    with writing() as session:
        session.execute(delete(Token).where(Token.account_id == account.id, Token.kind == BROWSER))


def _create(account: Account, kind: str, label: str) -> str:
    # The prefix keeps a token from starting with a dash, which a shell would take for a flag.
    secret = f"ht_{secrets.token_urlsafe(32)}"
    row = {"account_id": account.id, "kind": kind, "label": label}
    with writing() as session:
        session.add(Token(**row, digest=digest_of(secret), created_at=clock.now()))
    return secret
