"""Makes an event of an archive, or of a results sheet with its own seating or cards."""

from dataclasses import dataclass, field
from datetime import date, datetime
from pathlib import PurePath

from engine.errors import EngineError
from engine.game import Game
from engine.ledger.actions import Action, Confirm, Stop
from engine.prizes import PrizePlan
from engine.rules import Rules
from engine.seating import Format
from engine.standings import Scoring
from tournament import clock, limits
from tournament.errors import RefusedError, StorageError
from tournament.exchange.archive import damaged, read_archive
from tournament.exchange.results import ResultsSheet, SheetGame
from tournament.names import tidy
from tournament.queries import archived
from tournament.services.archives import Opened, open_archive
from tournament.services.codes import new_id


@dataclass(frozen=True)
class SheetDetails:
    """What a results sheet does not say."""

    name: str
    held_on: date = field(default_factory=clock.today)
    rules: Rules = field(default_factory=Rules)
    scoring: Scoring = field(default_factory=Scoring)
    listed: bool = True


def shown_filename(filename: str | None) -> str:
    return tidy(filename or "")[-limits.NAME_LENGTH :].strip() or "The file"


def name_from(filename: str) -> str:
    """A first guess at the event's name."""
    words = tidy(PurePath(filename).stem.replace("_", " "))
    return (words[:1].upper() + words[1:])[: limits.NAME_LENGTH] or "Imported event"


def import_archive(owner_id: int, data: bytes, filename: str, who: str) -> Opened:
    event = read_archive(data, filename)
    try:
        return open_archive(owner_id, event, who, filename)
    except StorageError:
        raise
    except (RefusedError, EngineError) as refusal:
        raise damaged(filename, refusal.message) from None


def sheet_event(
    sheet: ResultsSheet, filename: str, details: SheetDetails, who: str
) -> archived.Event:
    """What `open_archive` takes. It has ended, unless some table has no score yet."""
    now = clock.now()
    builder = _Builder(sheet, filename, details.rules, who, now)
    return archived.Event(
        id=new_id(),
        name=details.name,
        held_on=details.held_on,
        created_at=now,
        ended_at=now if all(game.is_settled for game in sheet.games) else None,
        rules=details.rules.to_json(),
        scoring=details.scoring.to_json(),
        prizes=PrizePlan().to_json(),
        listed=details.listed,
        scored_on="own_cards" if sheet.cards else "phones",
        players=_players(sheet),
        tallies=builder.tallies(),
        adjustments=builder.adjustments(),
        stages=[builder.stage()],
    )


def _players(sheet: ResultsSheet) -> list[archived.Player]:
    present = [{*seating.seated, *seating.out, *sheet.cards} for seating in sheet.rounds]
    return [
        archived.Player(
            number=number,
            name=name,
            absent=[n for n, there in enumerate(present, 1) if number not in there],
        )
        for number, name in enumerate(sheet.names, 1)
    ]


@dataclass(frozen=True)
class _Builder:
    sheet: ResultsSheet
    filename: str
    rules: Rules
    who: str
    now: datetime

    def stage(self) -> archived.Stage:
        if self.sheet.cards:
            rounds = [archived.Round(ending=self.sheet.ending.to_json()) for _ in self.sheet.rounds]
            return archived.Stage(format=Format("free").to_json(), rounds=rounds)
        chart = tuple(seating for seating in self.sheet.rounds if seating.tables)
        format_ = Format("chart", self.sheet.layout, chart=chart)
        return archived.Stage(format=format_.to_json(), rounds=self._rounds())

    def tallies(self) -> list[archived.Tally]:
        return [
            archived.Tally(
                op_id=f"sheet-{number}",
                number=number,
                who=self.who,
                at=self.now,
                rounds=list(card.rounds),
                total=card.total,
                loners=card.loners,
                vouched=card.vouched,
            )
            for number, card in self.sheet.cards.items()
        ]

    def adjustments(self) -> list[archived.Adjustment]:
        return [
            archived.Adjustment(
                op_id=f"sheet-{number}",
                number=number,
                who=self.who,
                at=self.now,
                points=points,
                why=f"{'Bonus' if points > 0 else 'Penalty'} in {self.filename}",
            )
            for number, points in self.sheet.extras.items()
        ]

    def _rounds(self) -> list[archived.Round]:
        played = {game.round for game in self.sheet.games if game.is_settled}
        last = max(played)
        rounds = [
            archived.Round(
                ending=self.sheet.ending.to_json(),
                sitting_out=list(seating.out),
                started_at=self.now if number <= last else None,
                dropped=number < last and number not in played,
            )
            for number, seating in enumerate(self.sheet.rounds, 1)
        ]
        for game in self.sheet.games:
            rounds[game.round - 1].games.append(self._game(game))
        return rounds

    def _game(self, game: SheetGame) -> archived.Game:
        records = [
            archived.Record(
                op_id=f"sheet-{number}",
                after=f"sheet-{number - 1}" if number > 1 else None,
                kind=action.kind,
                body=dict(action.to_json()),
                who=self.who,
                at=self.now,
                why=f"Row {row} of {self.filename}" if row else "",
                revision=game.round,
            )
            for number, (row, action) in enumerate(self._actions(game), 1)
        ]
        return archived.Game(
            table_number=game.table.number,
            layout=game.table.layout.name,
            players=list(game.table.players),
            records=records,
        )

    def _actions(self, entry: SheetGame) -> list[tuple[int | None, Action]]:
        """Each with its row, and each put to the engine as a captain's would be."""
        if entry.totals:
            return [(entry.row, entry.totals), (None, Confirm())]
        if entry.outcome:
            return [(entry.row, entry.outcome)]
        game = Game(self.rules, entry.table.layout, self.sheet.ending)
        actions: list[tuple[int | None, Action]] = []
        for row, hand in entry.hands:
            if game.finished:
                cause = "This table's game was over before this hand. Remove it."
                raise self._refusal(row, "round_over", cause)
            try:
                game = game.play(hand)
            except EngineError as refusal:
                raise self._refusal(row, refusal.code, refusal.message) from None
            actions.append((row, hand))
        if actions and not game.finished:
            actions.append((None, Stop()))
        if len(actions) >= limits.RECORDS_PER_GAME:
            raise self._refusal(entry.row, "too_many_hands", "This table has too many redeals.")
        return [*actions, (None, Confirm())] if actions else []

    def _refusal(self, row: int, code: str, cause: str) -> RefusedError:
        return RefusedError(code, f"{self.filename}, row {row}: {cause}")
