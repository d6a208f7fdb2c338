"""How a stage is played, and the playoff that may follow it."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from engine.game import Ending
from engine.movements import Movement, movement_named
from engine.rules import check_rules_for
from engine.seating import Format
from tournament import clock, limits
from tournament.errors import ConflictError, RefusedError
from tournament.models.play import Stage
from tournament.queries.events import event_view
from tournament.queries.progress import last_played
from tournament.queries.view import EventView, StageView
from tournament.services._editing import Edit
from tournament.services._replaced_rounds import put_back, replaced_seatings, set_aside
from tournament.services._round_rows import add_rounds, remove_rounds_from
from tournament.services._seating import change_and_redraw
from tournament.services.handouts import cards_withdrawn

Teams = Sequence[Sequence[int]]


def _new_seed() -> int:
    return secrets.randbelow(1_000_000)


@dataclass(frozen=True)
class StagePlan:
    rounds: int = 8
    format: Format = field(default_factory=Format)
    ending: Ending = field(default_factory=Ending)
    seed: int = field(default_factory=_new_seed)
    first_dealer: str | None = None
    """A seat; the first one if None."""
    ties_by_cut: bool = False
    """Where one side must move on: cut the cards, in place of one extra hand."""

    def __post_init__(self) -> None:
        check_round_count(self.rounds)
        movement_named(self.format.movement)
        if abs(self.seed) >= 2**63:
            raise RefusedError("bad_seed", "The seed is too large. Use at most 18 digits.")
        if self.first_dealer not in (None, *self.format.layout.seats):
            raise RefusedError("no_such_seat", "The first dealer must be a seat at the table.")

    @property
    def movement(self) -> Movement:
        return movement_named(self.format.movement)


def plan_of(view: EventView, stage: StageView | None = None) -> StagePlan:
    """A stage as planned, with the ending of its last round. By default, the latest."""
    stage = stage or view.stage
    rounds = view.rounds_of(stage)
    count = len(rounds)
    if stage.number < view.stage.number:  # a playoff may have cut it short
        count += len(replaced_seatings(view.stages[stage.number].replaced))
    count = min(count, limits.ROUNDS)
    return StagePlan(
        count, stage.format, rounds[-1].ending, stage.seed, stage.first_dealer, stage.ties_by_cut
    )


def check_round_count(rounds: int) -> None:
    if not 1 <= rounds <= limits.ROUNDS:
        raise RefusedError(
            "bad_round_count", f"Choose between 1 and {limits.ROUNDS} rounds, not {rounds:,}."
        )


def open_stage(
    edit: Edit,
    plan: StagePlan,
    number: int,
    first_round: int,
    teams: Teams = (),
    qualifiers: Sequence[int] | None = None,
) -> None:
    check_rules_for(edit.view.rules, plan.format.layout)
    edit.add(
        Stage,
        number=number,
        format=plan.format.to_json(),
        seed=plan.seed,
        first_dealer=plan.first_dealer,
        ties_by_cut=plan.ties_by_cut,
        teams=[list(team) for team in teams],
        qualifiers=None if qualifiers is None else list(qualifiers),
    )
    add_rounds(edit, number, range(first_round, first_round + plan.rounds), plan.ending)


def _close_stage(edit: Edit) -> int:
    """Remove the latest stage, and answer the number of its first round."""
    view = edit.view
    if last_played(view):
        raise ConflictError(
            "already_played",
            "Scores have been entered, so this can no longer be changed. You can still add or"
            " drop rounds, or add a playoff.",
        )
    first = view.rounds_of(view.stage)[0].number
    remove_rounds_from(edit, first)
    edit.remove(Stage, Stage.number == view.stage.number)
    return first


def replan_stage(event_id: str, plan: StagePlan, who: str, teams: Teams | None = None) -> None:
    """Draw the latest stage afresh, before any score. `teams` of None keeps the present ones."""

    def change(edit: Edit) -> None:
        stage = edit.view.stage
        first = _close_stage(edit)
        same_kind = plan.format.layout == stage.format.layout and plan.movement.fixed_partners
        present = stage.teams if same_kind else ()
        chosen = present if teams is None else _checked_teams(edit.view, teams)
        open_stage(edit, plan, stage.number, first, chosen, stage.qualifiers)
        edit.set_stage(stage.number, replaced=dict(stage.replaced))
        if stage.number == 1:
            _withdraw_cards(edit, plan)
        if stage.number == 1 and teams is not None:
            for number in edit.view.players:  # they are numbered again, in the new order
                edit.set_player(number, team_number=None)
        edit.note(f"Drew the seats again: {plan.movement.label}.")

    change_and_redraw(event_id, who, change, strict=True)


def _withdraw_cards(edit: Edit, plan: StagePlan) -> None:
    view, stage = edit.view, edit.view.stage
    # Cards for a range are drawn from the format and the seed alone.
    by_number = stage.format.table_range
    if by_number and (plan.format, plan.seed) == (stage.format, stage.seed):
        return
    if stage.movement.draws_seats and (view.printed_cards or view.cards_final or by_number):
        edit.cautions.append("Any cards that have been printed would have to be printed again.")
    cards_withdrawn(edit)


def draw_afresh(event_id: str, who: str) -> None:
    """The same plan with a new seed."""
    replan_stage(event_id, replace(plan_of(event_view(event_id)), seed=_new_seed()), who)


def _checked_teams(view: EventView, teams: Teams) -> Teams:
    seen = set()
    for number in (number for team in teams for number in team):
        name = view.player(number).name
        if number in seen:
            raise RefusedError("two_teams", f"{name} is listed twice. Each player has one team.")
        seen.add(number)
    return teams


def add_playoff(event_id: str, plan: StagePlan, teams: Teams, who: str) -> None:
    """Follow the latest stage with one for `teams`, best first, in place of rounds not played."""
    if not plan.movement.draws_seats:
        raise RefusedError("needs_seats", "A playoff is scored by table. Choose another movement.")

    def change(edit: Edit) -> None:
        view = edit.view
        if not (last := last_played(view)):
            raise ConflictError("nothing_played", "Play at least one round before a playoff.")
        qualifiers = sorted(n for team in _checked_teams(view, teams) for n in team)
        for round_ in view.rounds[:last]:
            if round_.games and not round_.started:  # it was played on own cards
                edit.set_round(round_.number, started_at=clock.now())
            if view.ended and round_.number > (view.last_round or last):
                edit.set_round(round_.number, dropped=True)
        replaced = set_aside(edit, last + 1, qualifiers)
        remove_rounds_from(edit, last + 1)
        fixed = teams if plan.movement.fixed_partners else ()
        open_stage(edit, plan, view.stage.number + 1, last + 1, fixed, qualifiers)
        edit.set_stage(view.stage.number + 1, replaced=replaced)
        edit.set_event(ended_at=None, last_round=None, legacy_results=False)
        field = f"{len(teams)} teams" if len(teams) < len(qualifiers) else f"{len(teams)} players"
        edit.note(f"Added a playoff for {field}.")

    change_and_redraw(event_id, who, change, strict=True)


def remove_playoff(event_id: str, who: str) -> None:
    """The rounds that it replaced come back as they were."""

    def change(edit: Edit) -> None:
        if edit.view.stage.number == 1:
            raise ConflictError("no_playoff", "This event has no playoff.")
        put_back(edit, _close_stage(edit))
        edit.note("Removed the playoff.")

    change_and_redraw(event_id, who, change, may_wait=True)
