"""An event as the printed sheets need it. Only what the sheet will show is worked out."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from engine.describe import house_rules
from engine.game import Ending
from engine.layout import LAYOUTS, Layout
from engine.movements import RangeCard, range_cards
from engine.seating import Format, Seating, Table
from engine.standings import Scoring
from engine.words import counted
from tournament._dates import long_date
from tournament._digests import short_digest
from tournament.queries.club.print_settings import club_logo, club_name
from tournament.queries.view import EventView, RoundView, StageView, per_revision
from tournament.reports.paper import Data, Entrant, Evening, Player, Round, Station, Wifi
from tournament.reports.paper._accounts import accounts
from tournament.reports.paper._bracket import brackets, undecided_matches
from tournament.reports.paper._scores import score_of, tallies
from tournament.reports.paper.numbered import card_color, next_move, waiting_tables
from tournament.reports.paper.options import PrintOptions
from tournament.reports.paper.results import awards, certificates, standing_lines
from tournament.reports.standings import results

_ROWS_WITH_NO_END_IN_SIGHT = 16
_MOST_ROWS_FOR_A_TARGET = 24
_CARDS_FOR_AN_EMPTY_LIST = 32


@dataclass(frozen=True)
class Links:
    """Where the QR codes lead."""

    table: Callable[[str], str]
    player: Callable[[int], str]
    join: str
    public: str
    sign_up: str
    wifi: Wifi | None


def evening_for(view: EventView, data: Data, options: PrintOptions, links: Links) -> Evening:
    if options.round is not None:
        view.round(options.round)
    cards, teams = _range_cards(view), _teams(view, links)
    players = _players(view, options, links, len(cards))
    rounds = tuple(_rounds(view, data, options.round, teams, len(players)))
    evening = Evening(
        title=view.name,
        players=players,
        teams=teams,
        rounds=rounds,
        stations=tuple(_stations(view, rounds, links, len(players) if cards else 0)),
        scored_on=view.scored_on if view.stage.movement.draws_seats else "own_cards",
        sit_out=_sit_out(view.scoring),
        seats_itself=not view.stage.movement.draws_seats,
        range_cards=cards,
        time=view.start_time,
        venue=view.venue,
        sponsors=view.sponsors,
        own_rules=view.own_rules,
        draw=_draw(view, cards),
        club=club_name(view.owner_id),
        logo=club_logo(view.owner_id),
        date=long_date(view.held_on),
        house_rules=_house_rules(view),
        scored=bool(view.tallies) or any(round_.begun for round_ in view.rounds),
        final=view.ended,
        has_money=view.prizes.has_money or view.cash_book.in_use,
        brackets=brackets(view),
        join_url=links.join,
        public_url=links.public,
        sign_up_url=links.sign_up if view.signup_open else "",
        wifi=links.wifi,
    )
    if Data.ACCOUNTS in data:
        evening = replace(evening, accounts=accounts(view))
    if Data.RESULTS not in data:
        return evening
    return replace(
        evening,
        standings=standing_lines(view),
        awards=awards(view),
        certificates=certificates(view),
        notes=results(view).notes,
    )


@per_revision
def _range_cards(view: EventView) -> tuple[RangeCard, ...]:
    """Once play has begun, or the list has outgrown the range, a card gives the drawn seats."""
    stage = view.stages[0]
    table_range = stage.movement.own_options(stage.format).table_range
    if not table_range or view.started or view.tallies or view.ended:
        return ()
    if max(view.players, default=0) >= table_range.head_counts.stop:
        return ()
    return range_cards(stage.format, stage.seed)


def _draw(view: EventView, cards: Sequence[RangeCard]) -> str:
    """Cards by number stay right while names are entered, though each entry is a new draw."""
    if cards:
        stage = view.stages[0]
        return f"Set {short_digest([stage.format.to_json(), stage.seed])[:4].upper()}"
    return f"Draw {view.draw_number}" if view.stage.movement.draws_seats else ""


def _players(
    view: EventView, options: PrintOptions, links: Links, cards: int
) -> tuple[Player, ...]:
    """With the numbers that have a card before anyone has been given them."""
    format_ = view.stages[0].format
    spare = range(1, cards + 1)
    if not view.stage.movement.draws_seats and not view.ended:
        most = options.up_to or (0 if view.players else _CARDS_FOR_AN_EMPTY_LIST)
        spare = range(max([view.last_number, *view.players]) + 1, most + 1)
    white = {number for number, player in view.players.items() if player.second_colour}
    return tuple(
        Player(
            number,
            view.names.get(number, ""),
            links.player(number) if number in view.names else "",
            card_color(format_, number, white if number in view.names else ()),
        )
        for number in sorted({*view.players, *spare})
    )


def _teams(view: EventView, links: Links) -> tuple[Entrant, ...]:
    """A playoff that follows a singles event leaves everyone their own card and row."""
    stage = next((stage for stage in view.stages if stage.teams), None)
    if stage is None or (stage.number > 1 and stage.movement.sets_own_length):
        return ()
    return tuple(replace(t, url=links.player(t.players[0])) for t in _teams_in(view, stage))


def _teams_in(view: EventView, stage: StageView) -> list[Entrant]:
    return [
        Entrant(team.number, team.name, team.players, team.members if team.own_name else "")
        for team in view.teams_in(stage)
    ]


def _sit_out(scoring: Scoring) -> str:
    """A card's total includes fixed points. An average is known only to the desk."""
    return str(scoring.sit_out_points) if scoring.sit_out == "fixed" else "–"


def _rounds(
    view: EventView, data: Data, only: int | None, teams: Sequence[Entrant], players: int
) -> Iterator[Round]:
    """Those that take place, and the `only` one that was asked for in any case."""
    with_tallies = Data.TALLIES in data and (view.started or view.tallies)
    by_round = tallies(view, teams) if with_tallies else {}
    team_of = {
        stage.number: {player: team for team in _teams_in(view, stage) for player in team.players}
        for stage in view.stages
    }
    for round_ in view.rounds:
        if round_.number != only and (round_.dropped or (view.ended and not round_.started)):
            continue
        stage, seating = round_.stage, round_.seating
        if not stage.movement.draws_seats:
            seating = Seating((), complete=False)
        elif stage.movement.sets_own_length:
            seating = replace(seating, out=())  # Knocked out, or a bye, is not sitting out.
        with_scores = Data.SCORES in data and only in (None, round_.number)
        games = round_.games.values() if with_scores else ()
        target = round_.ending.target_at(view.rules, stage.format.layout)
        yield Round(
            number=round_.number,
            seating=seating,
            waiting=_waiting(view, round_, players),
            team_of=team_of[stage.number],
            hands=_rows(round_.ending, target),
            ending=_ending(round_.ending, target),
            first_dealer=None if view.rules.first_jack_deals else stage.first_dealer or "",
            scores={game.table: score_of(view, game) for game in games if game.begun},
            tallies=by_round.get(round_.number, {}),
        )


def _empty_tables(format_: Format, players: int) -> tuple[Table, ...]:
    count = max(players // len(format_.layout.seats), 1)
    return tuple(Table(number, (), format_.layout) for number in range(1, count + 1))


def _waiting(view: EventView, round_: RoundView, players: int) -> tuple[Table, ...]:
    stage = round_.stage
    if not stage.movement.draws_seats:
        return _empty_tables(stage.format, players)
    if round_.complete:
        return ()
    if stage.movement.sets_own_length:
        count = max(undecided_matches(view, round_) - len(round_.open_games), 0)
        numbers = range(1, count + len(round_.games) + 1)
        expected = [Table(number, (), stage.format.layout) for number in numbers]
        return waiting_tables(round_.seating, expected)[:count]
    known = [r for r in view.rounds_of(stage) if r.complete and r.games]
    return waiting_tables(round_.seating, known[-1].seating.tables if known else ())


def _rows(ending: Ending, target: int | None) -> int:
    if ending.hands:
        return ending.hands
    return min(2 * target - 1, _MOST_ROWS_FOR_A_TARGET) if target else _ROWS_WITH_NO_END_IN_SIGHT


def _ending(ending: Ending, target: int | None) -> str:
    ends = (
        ending.hands and counted(ending.hands, "hand"),
        target is not None and f"first to {target}",
        ending.minutes and f"{ending.minutes} min",
        ending.bell and "the bell",
    )
    return " or ".join(end for end in ends if end).capitalize()


def _house_rules(view: EventView) -> tuple[str, ...]:
    """A sign stands all evening, so it gives the ending only if every round has the same."""
    endings = {round_.ending for round_ in view.rounds}
    ending = endings.pop() if len(endings) == 1 else None
    return tuple(house_rules(view.rules, view.stages[0].format.layout, ending))


def _stations(
    view: EventView, rounds: Sequence[Round], links: Links, room_for: int
) -> Iterator[Station]:
    """`room_for` is the largest head count of a range, or 0."""
    tables = [table for round_ in rounds for table in round_.tables.values()]
    if room_for:
        tables += _empty_tables(view.stages[0].format, room_for)
    layouts: dict[int, set[Layout]] = defaultdict(set)
    for table in tables:
        layouts[table.number].add(table.layout)
    stage = (view.current_round or view.rounds[0]).stage
    full = sum(stage.format.layout in used for used in layouts.values())
    for number in sorted(layouts):
        code = view.codes.get(number, "") if stage.movement.draws_seats else ""
        yield Station(
            number,
            code,
            links.table(code) if code else "",
            next_move(stage.format, number, full),
            tuple(_short_table_rules(view, layouts[number])),
            "".join(view.table_names[number - 1 : number]),
        )


def _short_table_rules(view: EventView, layouts: Collection[Layout]) -> Iterator[str]:
    main = view.stages[0].format.layout
    for layout in LAYOUTS.values():
        if layout in layouts and layout != main:
            usual = house_rules(view.rules, main)
            if own := [rule for rule in house_rules(view.rules, layout) if rule not in usual]:
                yield f"{layout.label}: {' '.join(own)}"
