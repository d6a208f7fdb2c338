"""Named sets of rules."""

from collections.abc import Mapping
from dataclasses import dataclass

from engine._input import one_of
from engine.rules import STANDARD, Points, Rules


@dataclass(frozen=True)
class Preset:
    name: str
    label: str
    summary: str
    rules: Rules


_PRESETS = (
    Preset("standard", "Standard", "24 cards, stick the dealer, the usual points.", STANDARD),
    Preset(
        "casual",
        "Casual",
        "The dealer may pass too, and then the hand is thrown in.",
        Rules(stick_the_dealer=False),
    ),
    Preset(
        "canadian",
        "Canadian",
        "Order up your partner and you must go alone.",
        Rules(canadian_loner=True),
    ),
    Preset(
        "british",
        "British",
        "With the Benny, game to 11, and a defender may take on a loner alone.",
        Rules(benny=True, game_to=11, defend_alone="against_loner"),
    ),
    Preset(
        "new_zealand",
        "New Zealand",
        "32 cards and the Benny, game to 11.",
        Rules(deck=32, benny=True, game_to=11),
    ),
    Preset(
        "big_sweep",
        "Big sweep",
        "5 points for sweeping the makers, lone defense at any time, farmer’s hand redealt.",
        Rules(
            defend_alone="always",
            lead_against_loner="dealer_left",
            farmers_hand="redeal",
            call_turned_down=True,
            points=Points(swept=5, lone_defence=2, lone_defence_sweep=4),
        ),
    ),
)

PRESETS: Mapping[str, Preset] = {each.name: each for each in _PRESETS}


def preset(name: str) -> Rules:
    return PRESETS[one_of(name, "The preset", "unknown_preset", PRESETS)].rules
