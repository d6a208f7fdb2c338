"""Creating accounts, and setting and checking their passwords."""

import unicodedata

from sqlalchemy import delete, update
from werkzeug.security import check_password_hash, generate_password_hash

from tournament import limits
from tournament.db import db, writing
from tournament.errors import ConflictError, RefusedError, SignInError
from tournament.models.accounts import NEW_PASSWORD, SIGN_IN, Account, Invitation, Token
from tournament.names import tidy
from tournament.queries.access.accounts import account_named, events_for, name_key, owner_account
from tournament.services._inserting import add_if_new
from tournament.services.access import throttle
from tournament.services.access.table_codes import replace_every_code
from tournament.services.access.tokens import end_every_sign_in

_FIRST_NAME = "Organizer"


def first_account() -> Account:
    """The installation's owner, made without a password if nobody has signed in yet."""
    while (owner := owner_account()) is None:
        add_if_new(Account(name=_FIRST_NAME, name_key=name_key(_FIRST_NAME)))
    return owner


def create_account(name: str, password_hash: str | None, *, is_organizer: bool) -> Account:
    name = _checked_name(name)
    account = Account(
        name=name, name_key=name_key(name), password_hash=password_hash, is_organizer=is_organizer
    )
    if not add_if_new(account):
        raise _name_taken(name)
    return account


def rename_account(account: Account, name: str) -> None:
    name = _checked_name(name)
    with writing():
        if account_named(name) not in (None, account):
            raise _name_taken(name)
        account.name, account.name_key = name, name_key(name)


def hash_password(password: str) -> str:
    """Slow by design, so call it before taking the write lock."""
    if not limits.PASSWORD_SHORTEST <= len(password) <= limits.PASSWORD_LENGTH:
        raise RefusedError(
            "bad_password",
            f"A password needs {limits.PASSWORD_SHORTEST} to {limits.PASSWORD_LENGTH} characters. "
            "Three ordinary words make a good one.",
        )
    return generate_password_hash(_normal(password))


def claim_installation(password_hash: str) -> Account:
    """Set the first password. Of two who try at once, one is refused."""
    owner = first_account()
    with writing() as session:
        claimed = session.scalar(
            update(Account)
            .where(Account.id == owner.id, Account.password_hash.is_(None))
            .values(password_hash=password_hash)
            .returning(Account.id)
        )
        if claimed is None:
            raise ConflictError("already_claimed", "A password has been set. Sign in with it.")
        _cancel_own_links(owner)
    return owner


def set_password(account: Account, password_hash: str) -> None:
    """Also signs the account out of every browser."""
    with writing():
        account.password_hash = password_hash
        end_every_sign_in(account)
        _cancel_own_links(account)


def shut_out(account: Account) -> list[str]:
    """Take away its password, tokens and links. Its events stay, and a new password opens it.

    It has seen the table codes of its events. Answers the names of those that get new ones.
    """
    if account is owner_account():
        raise RefusedError("own_account", "The account that set up Headtable cannot be shut out.")
    with writing() as session:
        account.password_hash = None
        for table in (Token, Invitation):
            session.execute(delete(table).where(table.account_id == account.id))
        running = [event for event in events_for(account) if not event.ended_at]
        for event in running:
            replace_every_code(event.id, first_account().name)
    return [event.name for event in running]


def authenticate(name: str, password: str, address: str) -> Account:
    """The account that this name and password open. The installation's owner needs no name."""
    account = account_named(name) if name.strip() else owner_account()
    if _matches(account, password, address) and account is not None:
        return account
    raise _wrong("That name and password do not match" if name else "That password is not right")


def check_password(account: Account, password: str, address: str) -> None:
    if not _matches(account, password, address):
        raise _wrong("That password is not right")


def _matches(account: Account | None, password: str, address: str) -> bool:
    guess = throttle.count_guess(throttle.PASSWORDS, address)
    if account is None or account.password_hash is None:
        generate_password_hash(_normal(password))  # as slow as a real check: names stay private
        return False
    if matches := check_password_hash(account.password_hash, _normal(password)):
        throttle.forgive_guess(guess)
    return matches


def _wrong(what: str) -> SignInError:
    return SignInError("wrong_password", f"{what}. Check that Caps Lock is off, and try again.")


def _cancel_own_links(account: Account) -> None:
    own = delete(Invitation).filter_by(account_id=account.id)
    db.session.execute(own.where(Invitation.purpose.in_((NEW_PASSWORD, SIGN_IN))))


def _normal(password: str) -> str:
    """Keyboards differ in how they compose an accented letter."""
    return unicodedata.normalize("NFKC", password[: limits.PASSWORD_LENGTH + 1])


def _checked_name(name: str) -> str:
    name = tidy(name)
    if not 0 < len(name) <= limits.NAME_LENGTH:
        raise RefusedError("bad_name", f"Type a name of 1 to {limits.NAME_LENGTH} characters.")
    return name


def _name_taken(name: str) -> RefusedError:
    return RefusedError(
        "name_taken",
        f"Someone here already signs in as {name}. If that is you, sign in first; "
        "if not, add an initial.",
    )
