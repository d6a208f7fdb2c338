"""When a round ends."""

from wtforms import BooleanField, Form

from engine.game import MAX_HANDS, MAX_MINUTES, Ending
from engine.movements import MOVEMENTS
from engine.options import MAX_TARGET
from engine.seating import Format
from tournament.web.common.fields import WholeField, refuse


class EndingForm(Form):
    """Its `obj` is an `Ending`."""

    hands = WholeField("Hands in a round", 1, MAX_HANDS)
    # A box of its own, so that a knockout starts as whole games without any script.
    knockout_hands = WholeField("Hands in a game", 1, MAX_HANDS)
    target = WholeField("When a side reaches", 1, MAX_TARGET, description="Points, such as 10.")
    minutes = WholeField("When time is up", 1, MAX_MINUTES, description="Minutes, such as 20.")
    bell = BooleanField(
        "When the head table rings the bell",
        description="The other tables finish the hand that they are playing.",
    )

    def read(self, format: Format) -> Ending:
        hands = self.knockout_hands if MOVEMENTS[format.movement].sets_own_length else self.hands
        target = self.target.read()
        if target and format.layout.is_buck:
            refuse(self.target, "Buck counts down, and ends when a player is at 0. Leave it blank.")
        return Ending(hands.read(), target, self.minutes.read(), self.bell.data)
