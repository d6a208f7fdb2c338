"""A whole event as plain values: the contents of an archive, format 2.

Fields are named like the columns that they carry. Stages and rounds are numbered by their order.
A field added later needs a default, so that older archives still open.
"""

from datetime import date, datetime
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from tournament import limits

_NO_NUL = r"\A[^\x00]*\Z"
_LARGEST = 999_999_999

_Number = Annotated[int, Meta(ge=1, le=_LARGEST)]
_Count = Annotated[int, Meta(ge=0, le=_LARGEST)]
_Table = Annotated[int, Meta(ge=1, le=limits.PLAYERS)]
_Numbers = Annotated[list[_Number], Meta(max_length=limits.PLAYERS)]
_Pairs = Annotated[list[tuple[_Number, _Number]], Meta(max_length=limits.FORM_FIELDS)]
_Name = Annotated[str, Meta(min_length=1, max_length=limits.NAME_LENGTH, pattern=_NO_NUL)]
_Note = Annotated[str, Meta(max_length=limits.NOTE_LENGTH, pattern=_NO_NUL)]
_Text = Annotated[str, Meta(max_length=limits.PLAYERS * 2 * limits.NAME_LENGTH, pattern=_NO_NUL)]
_OpId = Annotated[str, Meta(min_length=1, max_length=limits.OP_ID_LENGTH, pattern=_NO_NUL)]
_Time = Annotated[datetime, Meta(tz=True)]
_Notes = Annotated[list[_Note], Meta(max_length=limits.PLAYERS)]
_Signed = Annotated[int, Meta(ge=-_LARGEST, le=_LARGEST)]
_Settings = dict[str, Any]
"""Checked by the engine, which owns its form."""


class _Part(Struct, kw_only=True, forbid_unknown_fields=True):
    pass


class _Write(_Part, kw_only=True):
    op_id: _OpId
    after: _Text | None
    kind: _Name
    body: _Settings
    who: _Note
    at: _Time


class Record(_Write, kw_only=True):
    revision: _Count = 0
    """Puts the records of different tables in order."""
    why: _Note = ""
    at_bell: bool = False
    tie_break: bool = False
    phone: _Note | None = None


class Held(_Write, kw_only=True):
    settled: bool = False


class Game(_Part, kw_only=True):
    table_number: _Table
    layout: _Name
    players: _Numbers
    label: _Note = ""
    pinned: bool = False
    added_seconds: _Signed = 0
    paused_after: _Signed | None = None
    records: Annotated[list[Record], Meta(max_length=limits.RECORDS_PER_GAME)] = []
    held: Annotated[list[Held], Meta(max_length=limits.RECORDS_PER_GAME)] = []


class Round(_Part, kw_only=True):
    ending: _Settings
    sitting_out: _Numbers = []
    complete: bool = True
    dropped: bool = False
    started_at: _Time | None = None
    clock_at: _Time | None = None
    rung_at: _Time | None = None
    rung_by_head_table: bool = False
    paused_at: _Time | None = None
    added_seconds: _Signed = 0
    games: Annotated[list[Game], Meta(max_length=limits.PLAYERS)] = []


class Stage(_Part, kw_only=True):
    format: _Settings
    seed: Annotated[int, Meta(ge=-(2**63) + 1, le=2**63 - 1)] = 0
    first_dealer: _Name | None = None
    ties_by_cut: bool = False
    qualifiers: _Numbers | None = None
    teams: Annotated[list[_Numbers], Meta(max_length=limits.PLAYERS)] = []
    cuts: _Pairs = []
    warnings: list[_Text] = []
    replaced: _Settings = {}
    rounds: Annotated[list[Round], Meta(min_length=1, max_length=limits.ROUNDS)]


class Player(_Part, kw_only=True):
    number: _Number
    name: _Name
    person: _Name | None = None
    """What the club calls them, where that is not `name`."""
    absent: _Numbers = []
    left_after: _Count | None = None
    fixed_table: _Table | None = None
    second_colour: bool = False
    team_number: _Number | None = None
    team_name: _Note = ""
    checked_in: bool = False
    paid: bool = False


class FormerPlayer(_Part, kw_only=True):
    number: _Number
    name: _Name
    person: _Name | None = None
    last_round: _Count


class _AboutOnePlayer(_Part, kw_only=True):
    op_id: _OpId
    number: _Number
    who: _Note
    at: _Time


class Tally(_AboutOnePlayer, kw_only=True):
    rounds: Annotated[list[_Signed | None], Meta(max_length=limits.ARCHIVE_ROUNDS)]
    total: _Signed | None
    loners: _Count | None
    vouched: bool = False
    put_back: bool = False


class Adjustment(_AboutOnePlayer, kw_only=True):
    points: _Signed
    why: _Note


class Waiting(_Part, kw_only=True):
    name: _Name
    party: _Number | None = None
    team_name: _Note = ""


class Code(_Part, kw_only=True):
    table_number: _Table
    code: Annotated[str, Meta(pattern=r"\A[A-Z0-9]{6}\Z")]


class HandedOut(_Part, kw_only=True):
    cards: dict[_OpId, _OpId]
    address: _Note | None
    seats: Annotated[list[_Settings], Meta(max_length=limits.ROUNDS)] = []
    signs: dict[_OpId, _OpId] = {}


class Change(_Part, kw_only=True):
    at: _Time
    who: _Note
    text: _Text


class Season(_Part, kw_only=True):
    name: _Name
    scoring: _Settings


class Event(_Part, kw_only=True):
    id: Annotated[str, Meta(pattern=r"\A[a-z0-9]{12}\Z")]
    name: _Name
    held_on: date
    created_at: _Time
    ended_at: _Time | None = None
    last_round: _Count | None = None
    legacy_results: bool = False
    draw_number: _Count = 1
    last_number: _Count = 0
    rules: _Settings
    scoring: _Settings
    prizes: _Settings
    cash_book: _Settings = {}
    partners_first: _Pairs = []
    never_partners: _Pairs = []
    listed: bool = True
    standings_hidden: bool = False
    rehearsal: bool = False
    signup_open: bool = False
    signup_cap: _Count | None = None
    announcement: _Note = ""
    scored_on: Literal["phones", "table_cards", "own_cards"] = "phones"
    cards_final: bool = False
    venue: _Note = ""
    start_time: _Note = ""
    own_rules: _Notes = []
    sponsors: _Notes = []
    table_names: _Notes = []
    season: Season | None = None
    players: Annotated[list[Player], Meta(max_length=limits.PLAYERS)]
    former_players: Annotated[list[FormerPlayer], Meta(max_length=limits.FORM_FIELDS)] = []
    tallies: list[Tally] = []
    adjustments: list[Adjustment] = []
    waiting: Annotated[list[Waiting], Meta(max_length=limits.PLAYERS)] = []
    stages: Annotated[list[Stage], Meta(min_length=1, max_length=limits.ROUNDS)]
    codes: Annotated[list[Code], Meta(max_length=limits.PLAYERS)] = []
    handed_out: HandedOut | None = None
    history: list[Change] = []

    @property
    def rounds(self) -> list[Round]:
        return [round_ for stage in self.stages for round_ in stage.rounds]
