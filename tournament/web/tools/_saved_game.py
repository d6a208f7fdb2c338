"""The scorekeeper's game, which lives in a signed cookie on the phone that keeps it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from flask import current_app, request, url_for
from itsdangerous import BadData, URLSafeSerializer
from werkzeug import Response

from engine.game import Ending, Game
from engine.hand import Hand
from engine.layout import layout_named
from engine.rules import Rules
from tournament import limits
from tournament.errors import RefusedError
from tournament.web.common.sessions import set_lasting_cookie
from tournament.web.tools._variant import Variant

_COOKIE_BYTES = 3900  # a browser drops one of over 4,096 without a word


@dataclass(frozen=True)
class SavedGame:
    variant: Variant
    names: Mapping[str, str]
    first_dealer: str
    step: int
    """Rises with every change, so that a form from an older page can be told."""
    hands: tuple[Hand, ...] = ()
    winners: tuple[str, ...] = ()
    """Of the earlier games between these players."""

    @cached_property
    def game(self) -> Game:
        rules, layout = self.variant.rules, self.variant.layout
        game = Game(rules, layout, Ending(hands=None), self.first_dealer, needs_winner=True)
        for hand in self.hands:
            game = game.play(hand, strict=False)
        return game

    def with_hand(self, hand: Hand) -> "SavedGame":
        if self.game.winner:
            raise RefusedError("game_over", "This game is over. Play again, or undo the last hand.")
        self.game.play(hand)
        return replace(self, hands=(*self.hands, hand), step=self.step + 1)

    def undone(self) -> "SavedGame":
        if not self.hands:
            raise RefusedError("nothing_to_undo", "There is no hand to undo yet.")
        return replace(self, hands=self.hands[:-1], step=self.step + 1)

    def next_game(self) -> "SavedGame":
        if not self.game.winner:
            raise RefusedError("game_not_over", "Finish this game first, or start a new one.")
        winners = (*self.winners, self.game.winner)
        return SavedGame(self.variant, self.names, self.game.dealer, self.step + 1, (), winners)


def load_game() -> SavedGame | None:
    try:
        data = _serializer().loads(request.cookies.get(_cookie_name(), ""))
    except BadData:
        return None
    return SavedGame(
        Variant(Rules.from_json(data["rules"]), layout_named(data["layout"])),
        data["names"],
        data["first_dealer"],
        data["step"],
        tuple(map(Hand.from_json, data["hands"])),
        tuple(data["winners"]),
    )


def keep_game(saved: SavedGame, response: Response) -> Response:
    text = _serializer().dumps(
        {
            "rules": saved.variant.rules.to_json(),
            "layout": saved.variant.layout.name,
            "names": saved.names,
            "first_dealer": saved.first_dealer,
            "step": saved.step,
            "hands": [hand.to_json() for hand in saved.hands],
            "winners": saved.winners,
        }
    )
    if len(text) > _COOKIE_BYTES or len(saved.hands) > limits.RECORDS_PER_GAME:
        raise RefusedError(
            "game_too_long",
            "That is more than this browser can keep. Note the score, and start a new game "
            "with shorter names or a lower target.",
        )
    set_lasting_cookie(response, _cookie_name(), text, url_for("tools.scorekeeper"))
    return response


def _cookie_name() -> str:
    return f"{current_app.config['SESSION_COOKIE_NAME']}_game"


def _serializer() -> URLSafeSerializer:
    return URLSafeSerializer(current_app.config["SECRET_KEY"], salt="scorekeeper")
