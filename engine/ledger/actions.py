"""Everything that can be written down about a game, who may write it, and its form in JSON.

Each kind has a `kind`, which databases and archives store and so never changes, and `desk_only`.
Neither has a default, so mypy refuses a new kind that does not say.
"""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from typing import Any, ClassVar, Self, get_args

from engine.errors import MalformedError
from engine.game import Totals
from engine.hand import Hand


@dataclass(frozen=True)
class _Flat:
    """An action whose fields are text and whole numbers."""

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, body: Mapping[str, Any]) -> Self:
        if any(type(body.get(field.name)) is not field.type for field in fields(cls)):
            raise _incomplete(cls)
        return cls(**{field.name: body[field.name] for field in fields(cls)})


@dataclass(frozen=True)
class Penalty(_Flat):
    """Points off one player."""

    kind: ClassVar = "penalty"
    desk_only: ClassVar = True

    seat: str
    points: int


@dataclass(frozen=True)
class Stop(_Flat):
    """The game ends as it stands."""

    kind: ClassVar = "stop"
    desk_only: ClassVar = False


@dataclass(frozen=True)
class Settle(_Flat):
    """Who moves on, where the score does not say: a cut, or a lost card. It gives no points."""

    kind: ClassVar = "settle"
    desk_only: ClassVar = False

    side: str


@dataclass(frozen=True)
class Forfeit(_Flat):
    """`side` gives the game up and scores nothing. Each other side gets `points`."""

    kind: ClassVar = "forfeit"
    desk_only: ClassVar = True

    side: str
    points: int


@dataclass(frozen=True)
class NotPlayed(_Flat):
    """The game did not take place, so no card is awaited and nobody scores."""

    kind: ClassVar = "not_played"
    desk_only: ClassVar = True


@dataclass(frozen=True)
class Correction:
    """Puts `hand` in the place of the record `target`, or strikes that record out."""

    kind: ClassVar = "correction"
    desk_only: ClassVar = False

    target: str
    hand: Hand | None = None

    def to_json(self) -> dict[str, Any]:
        return {"target": self.target, "hand": self.hand and self.hand.to_json()}

    @classmethod
    def from_json(cls, body: Mapping[str, Any]) -> Self:
        match body:
            case {"target": str(target), "hand": hand}:
                return cls(target, None if hand is None else Hand.from_json(hand))
        raise _incomplete(cls)


@dataclass(frozen=True)
class Undo(_Flat):
    """Takes back the latest entry that still stands."""

    kind: ClassVar = "undo"
    desk_only: ClassVar = False


@dataclass(frozen=True)
class Confirm(_Flat):
    """The score is signed off."""

    kind: ClassVar = "confirm"
    desk_only: ClassVar = False


@dataclass(frozen=True)
class Reopen(_Flat):
    """The signing-off is withdrawn, and the game handed back to its table."""

    kind: ClassVar = "reopen"
    desk_only: ClassVar = True


@dataclass(frozen=True)
class Resume(_Flat):
    """Time was not up after all, so the bell no longer ends the game."""

    kind: ClassVar = "resume"
    desk_only: ClassVar = True


@dataclass(frozen=True)
class TakeOver(_Flat):
    """The phone that writes this keeps the score from now on."""

    kind: ClassVar = "take_over"
    desk_only: ClassVar = False


Action = (
    Hand
    | Totals
    | Penalty
    | Stop
    | Settle
    | Forfeit
    | NotPlayed
    | Correction
    | Undo
    | Confirm
    | Reopen
    | Resume
    | TakeOver
)

_KINDS: dict[str, type[Action]] = {each.kind: each for each in get_args(Action)}


def action_from_json(kind: str, body: Mapping[str, Any]) -> Action:
    if kind not in _KINDS:
        raise MalformedError("unknown_record", f"There is no score record of kind {kind!r}.")
    return _KINDS[kind].from_json(body)


def _incomplete(kind: type) -> MalformedError:
    return MalformedError("unknown_record", f"This {kind.__name__} score record is not complete.")
