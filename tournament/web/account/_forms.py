"""The forms of the account pages. The services do the checking."""

from collections.abc import Iterator
from contextlib import contextmanager

from flask_wtf import FlaskForm
from wtforms import Field, PasswordField, StringField
from wtforms.validators import EqualTo, InputRequired

from tournament import limits
from tournament.web.common.actions import attempt

_TYPED = InputRequired("Fill this in.")


class AccountForm(FlaskForm):  # type: ignore[misc]
    _refused_with = 422

    @property
    def status(self) -> int:
        return self._refused_with if self.errors else 200

    @contextmanager
    def showing_refusal(self, field: Field) -> Iterator[None]:
        """Put a service's refusal beside the field that caused it."""
        with attempt(field, ask=False) as outcome:
            yield
        if not outcome:
            self._refused_with = outcome.status


class SignInForm(AccountForm):
    name = StringField("Your name", description="Leave it blank if you set up Headtable.")
    password = PasswordField("Password", [_TYPED])


class NewPasswordForm(AccountForm):
    password = PasswordField(
        "New password",
        [_TYPED],
        description=f"At least {limits.PASSWORD_SHORTEST} characters. Three words will do.",
    )
    again = PasswordField(
        "The same again", [EqualTo("password", "The two differ. Type them both again.")]
    )


class ChangePasswordForm(NewPasswordForm):
    current = PasswordField("Current password", [_TYPED])


class NameForm(AccountForm):
    name = StringField(
        "Your name",
        [_TYPED],
        description="You sign in with it, and the history shows it beside your changes.",
    )


class JoinForm(NameForm, NewPasswordForm):
    pass


class TokenForm(AccountForm):
    label = StringField("What is it for?")
