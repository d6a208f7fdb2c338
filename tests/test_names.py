import pytest
from hypothesis import given
from hypothesis import strategies as st

from tournament.errors import RefusedError
from tournament.names import clean_name, name_key, plain_name, tidy


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  Pat \t\n Smith\xa0", "Pat Smith"),
        ("Rene\u0301e", "Renée"),
        ("\ufeffP\0a\u202et\ud800", "Pat"),
        ("\x1b[32mPat\x1b[0m", "Pat"),
        ("علی\u200cرضا", "علی\u200cرضا"),
        ("<b>& o’HARA", "<b>& o’HARA"),
        ("x" * 100 + " ", "x" * 100),
    ],
    ids=ascii,
)
def test_clean_name(typed, kept):
    assert clean_name(typed) == kept


@pytest.mark.parametrize("typed", ["", " \n", "\u200b\u200d", "x" * 101])
def test_blank_and_overlong_names_are_refused(typed):
    with pytest.raises(RefusedError, match=r"blank|Shorten it to 100"):
        clean_name(typed)


def test_name_key():
    assert name_key("pat  smith ") == name_key("Pat Smith")
    assert name_key("O’Marsh") == name_key("o'marsh")
    assert name_key("René") != name_key("Rene")


def test_plain_name_spells_out_what_a_keyboard_lacks():
    assert plain_name("Lætitia Bœuf-Sørensen") == "laetitia boeuf sorensen"


@given(st.text(st.characters()))
def test_tidying_twice_changes_nothing(text):
    assert tidy(tidy(text)) == tidy(text)
