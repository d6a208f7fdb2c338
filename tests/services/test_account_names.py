"""An account's name goes into every event's history, and so into its archives."""

from tournament.services.access import accounts


def test_a_pasted_name_loses_what_is_invisible(account):
    accounts.rename_account(account, "\u200bPat\0  Smith")
    assert account.name == "Pat Smith"
