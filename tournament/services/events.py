"""An event from its creation to its end, and the settings that move nobody."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass, field, replace
from datetime import date
from functools import partial
from itertools import count, zip_longest
from typing import TypedDict, Unpack

from sqlalchemy import insert

from engine.prizes import PrizePlan
from engine.rules import Rules, check_rules_for
from engine.seating import Wishes
from engine.standings import Scoring
from engine.words import counted
from tournament import clock, limits
from tournament.db import db
from tournament.errors import RefusedError
from tournament.models.events import Event
from tournament.names import checked_text, name_key
from tournament.queries.events import event_view
from tournament.queries.progress import is_under_way
from tournament.queries.settings import starts_listed
from tournament.queries.view import ScoredOn
from tournament.services._editing import Edit, editing
from tournament.services._entrants import checked_names, enter
from tournament.services._season_schedule import join_season
from tournament.services._seating import change_and_redraw, follow_results, write_and_draw
from tournament.services.codes import new_id
from tournament.services.money.fees import keep_fees_paid
from tournament.services.notices import Notices
from tournament.services.sign_ups import fill_open_places
from tournament.services.stages import StagePlan, Teams, open_stage


@dataclass(frozen=True)
class EventPlan:
    name: str
    players: Sequence[str]
    """Numbered from 1 in this order."""
    stage: StagePlan = field(default_factory=StagePlan)
    rules: Rules = field(default_factory=Rules)
    scoring: Scoring = field(default_factory=Scoring)
    prizes: PrizePlan = field(default_factory=PrizePlan)
    held_on: date = field(default_factory=clock.today)
    teams: Teams = ()
    team_names: Sequence[str] = ()
    """In the order of `teams`. Any may be empty."""
    wishes: Wishes = field(default_factory=Wishes)
    second_colour: Collection[int] = ()
    people: Sequence[int | None] | None = None
    """The person behind each name, where that is known. Otherwise they are found by name."""
    season_id: str | None = None
    listed: bool = field(default_factory=starts_listed)
    signup_open: bool = False
    """While it is, the event may have too few players to seat."""
    signup_cap: int | None = None
    rehearsal: bool = False
    scored_on: ScoredOn = "phones"
    notices: Notices = field(default_factory=Notices)

    def with_teams(self, teams: Sequence[tuple[str, Sequence[str]]]) -> "EventPlan":
        """Each is a name, which may be empty, and its players. They are numbered in this order."""
        # While people are signing up, the last may still be waiting for a partner.
        size = len(self.stage.format.layout.sides[0])
        waiting = self.signup_open and teams and len(teams[-1][1]) < size
        whole = teams[:-1] if waiting else teams
        _check_teams(whole, self.stage)
        numbers = count(1)
        return replace(
            self,
            players=[player for _, players in teams for player in players],
            teams=[[next(numbers) for _ in players] for _, players in whole],
            team_names=[name for name, _ in whole],
        )


def _check_teams(teams: Sequence[tuple[str, Sequence[str]]], stage: StagePlan) -> None:
    if not stage.movement.fixed_partners:
        raise RefusedError(
            "no_fixed_partners",
            f"Partners change in “{stage.movement.label}”. For teams, choose a round robin or a "
            "knockout.",
        )
    size, team_of = len(stage.format.layout.sides[0]), dict[str, str]()
    for number, (name, players) in enumerate(teams, 1):
        team = f"team {number} ({name or ' & '.join(players):.80})"
        if len(players) != size:
            raise RefusedError(
                "wrong_team_size",
                f"A team has {counted(size, 'player')}, and {team} has {len(players)}. "
                + (
                    "Name only those who start. Anyone else can come in as a substitute."
                    if len(players) > size
                    else "Add a partner, or take them off the list."
                ),
            )
        for player in players:
            if (other := team_of.setdefault(name_key(player), team)) != team:
                raise RefusedError(
                    "two_teams",
                    f"{player:.100} is in {other} and in {team}. Take them out of one or, for two "
                    "people of one name, add an initial.",
                )


class Details(TypedDict, total=False):
    name: str
    held_on: date
    season_id: str | None
    listed: bool
    signup_open: bool
    signup_cap: int | None
    scored_on: ScoredOn


def checked_title(name: str, what: str = "event", example: str = "Friday Euchre") -> str:
    if title := checked_text(name, f"The {what}’s name"):
        return title
    raise RefusedError("blank_name", f"Give the {what} a name, such as “{example}”.")


def create_event(owner_id: int, plan: EventPlan, who: str) -> str:
    """Enter the players and draw the seats. Answers the new event's id."""
    return write_and_draw(partial(open_event, owner_id, plan, who))


def open_event(owner_id: int, plan: EventPlan, who: str) -> tuple[Edit, str]:
    """The steps of `create_event` before the draw."""
    title, names, event_id = checked_title(plan.name), checked_names(plan.players), new_id()
    db.session.execute(
        insert(Event).values(
            id=event_id,
            owner_id=owner_id,
            epoch=new_id(),
            created_at=clock.now(),
            name=title,
            held_on=plan.held_on,
            rules=plan.rules.to_json(),
            scoring=plan.scoring.to_json(),
            prizes=plan.prizes.to_json(),
            partners_first=plan.wishes.partners_first,
            never_partners=plan.wishes.never_partners,
            season_id=plan.season_id,
            listed=plan.listed,
            signup_open=plan.signup_open,
            signup_cap=plan.signup_cap,
            rehearsal=plan.rehearsal,
            scored_on=plan.scored_on,
            **asdict(plan.notices),
        )
    )
    with editing(event_id, who) as edit:
        enter(edit, names, people=plan.people)
        for number, table in plan.wishes.fixed_tables.items():
            edit.set_player(number, fixed_table=table)
        for number in plan.second_colour:
            edit.set_player(number, second_colour=True)
        for number, (team, name) in enumerate(zip_longest(plan.teams, plan.team_names), 1):
            name = checked_text(name or "", f"The name of team {number}")
            for player in team:
                edit.set_player(player, team_number=number, team_name=name)
        open_stage(edit, plan.stage, 1, 1, plan.teams)
        join_season(edit.view)
        edit.note(f"Created the event with {len(names)} players.")
        return edit, event_id


def change_details(event_id: str, who: str, **details: Unpack[Details]) -> None:
    if "name" in details:
        details["name"] = checked_title(details["name"])

    def change(edit: Edit) -> None:
        if changed := {k: v for k, v in details.items() if getattr(edit.view, k) != v}:
            edit.set_event(**changed)
            edit.note("Changed the event’s details.")

    view = event_view(event_id)
    joins_a_season = details.get("season_id") not in (None, view.season_id)
    if joins_a_season and view.stage.movement.fixed_partners and not is_under_way(view):
        change_and_redraw(event_id, who, change)  # a league's schedule decides who meets whom
    else:
        with editing(event_id, who) as edit:
            change(edit)
    fill_open_places(event_id, who)


def change_rules(event_id: str, rules: Rules, who: str) -> None:
    """Every hand already entered is scored again; `preview_rules` shows how, beforehand."""
    with editing(event_id, who) as edit:
        for stage in edit.view.stages:
            check_rules_for(rules, stage.format.layout)
        edit.set_event(rules=rules.to_json())
        edit.note("Changed the rules.")
        stage = edit.view.stage
        if stage.movement.by_results and edit.view.rounds_of(stage)[0].started:
            follow_results(edit, edit.reload())


def change_scoring(event_id: str, scoring: Scoring, who: str) -> None:
    with editing(event_id, who) as edit:
        edit.set_event(scoring=scoring.to_json())
        edit.note("Changed how the standings are worked out.")


def change_prizes(event_id: str, prizes: PrizePlan, who: str) -> None:
    with editing(event_id, who) as edit:
        keep_fees_paid(edit, prizes.entry_fee)
        edit.set_event(prizes=prizes.to_json())
        edit.note("Changed the prizes.")


def hide_standings(event_id: str, hidden: bool, who: str) -> None:
    with editing(event_id, who) as edit:
        edit.set_event(standings_hidden=hidden)
        edit.note("Hid the standings." if hidden else "Showed the standings.")


def announce(event_id: str, text: str, who: str) -> None:
    """Put a line on the projector and the phones. An empty one takes it down."""
    text = checked_text(text, "An announcement", limits.NOTE_LENGTH)
    with editing(event_id, who) as edit:
        edit.set_event(announcement=text)
        edit.note(f"Announced: {text}" if text else "Took the announcement down.")
