"""Who would go through to a playoff, and with whom."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, zip_longest
from random import Random

from engine.errors import ImpossibleError
from engine.layout import Layout
from engine.movements import divisions_of
from engine.playoff import best_with_worst, top_teams
from tournament.queries.progress import last_played
from tournament.queries.seating.draws import draw_request
from tournament.queries.view import EventView, per_revision
from tournament.reports.standings import as_ended, row_by_player

Entrant = tuple[int, ...]
"""One player, or a team that stays together."""

_FOR_SEEDING = ("wins", "points", "difference", "head_to_head")
"""Seeds cannot be shared, so these follow the event's own tie-breaks."""


@dataclass(frozen=True)
class Tie:
    level: tuple[Entrant, ...]
    places: int
    """How many of them go through."""


@dataclass(frozen=True)
class Cut:
    through: tuple[Entrant, ...]
    """Best first. While `undecided`, only those who are clear of a tie."""
    ties: tuple[Tie, ...]
    """Where the cut falls inside one. Each division may have its own."""
    undecided: bool
    passed_over: tuple[int, ...]
    """Players who would have had a place or a share of one, but are not here."""
    drawn: tuple[tuple[Entrant, ...], ...]
    """Each group of `through` that no tie-break parts, in the order that a draw gave it."""


@per_revision
def at_the_close(view: EventView) -> EventView:
    """The event as a playoff leaves it, with missing cards credited."""
    return as_ended(view, view.last_round if view.ended else None)


@per_revision
def _merit(view: EventView) -> Mapping[int, tuple[int, int]]:
    """By player, their place, and their place after every tie-break."""
    closed = at_the_close(view)
    finer = replace(closed, scoring=replace(view.scoring, tie_breaks=_FOR_SEEDING))
    rows = row_by_player(finer)
    return {n: (row.rank, rows[n].rank) for n, row in row_by_player(closed).items()}


def entrants(view: EventView, *, as_teams: bool) -> list[Entrant]:
    """Best seed first, whether or not they are still here."""
    # The event's id is random, so this is a fair draw that does not change on a second look.
    drawn = sorted(
        view.players, key=lambda n: Random(f"{view.id} {view.stage.number} {n}").random()
    )
    ranked = sorted(drawn, key=_merit(view).__getitem__)
    if as_teams:
        return list(top_teams(ranked, view.stage.teams, len(view.stage.teams)))
    return [(player,) for player in ranked]


def still_here(view: EventView, entrant: Entrant, first_round: int) -> bool:
    """A rest booked for a round that the playoff replaces does not matter."""
    leaving = (view.players[player].left_after for player in entrant)
    return all(after is None or after >= first_round for after in leaving)


def divisions(view: EventView) -> tuple[tuple[Entrant, ...], ...]:
    """The latest stage's teams, if it is played in more than one division."""
    stage = view.stage
    if "divisions" not in stage.movement.options or not view.rounds_of(stage)[0].games:
        return ()
    # As mended: someone who waits for a partner is no reason to refuse.
    found = tuple(filter(None, divisions_of(replace(draw_request(view, stage), mending=True))))
    return found if len(found) > 1 else ()


def make_cut(view: EventView, count: int, *, as_teams: bool, picked: Collection[int] = ()) -> Cut:
    """The top `count`. `picked` settles a tie at the cut, naming a team by its first player."""
    everyone = entrants(view, as_teams=as_teams)
    return _cut(view, everyone, count, picked, f"{'teams' if as_teams else 'players'} are here")


def cut_by_division(view: EventView, count: int, picked: Collection[int] = ()) -> Cut:
    """As many teams from each division. Its winners are seeded first, then the runners-up."""
    groups, ranked = divisions(view), entrants(view, as_teams=True)
    each, over = divmod(count, len(groups))
    if over:
        choices = (n * len(groups) for n in (each, each + 1) if n)
        raise ImpossibleError(
            "uneven_divisions",
            f"{count} teams cannot come evenly from {len(groups)} divisions. "
            f"Take {' or '.join(map(str, choices))}, or ignore the divisions.",
        )
    place = {team: at for at, team in enumerate(ranked)}
    # The divisions keep one order, so that a winner first meets another division's team.
    fields = sorted(
        (sorted(group, key=place.__getitem__) for group in groups), key=lambda f: place[f[0]]
    )
    cuts = [_cut(view, field, each, picked, "teams of one division are here") for field in fields]
    tiers = zip_longest(*(cut.through for cut in cuts))
    return Cut(
        tuple(team for tier in tiers for team in tier if team),
        tuple(tie for cut in cuts for tie in cut.ties),
        any(cut.undecided for cut in cuts),
        tuple(player for cut in cuts for player in cut.passed_over),
        tuple(group for cut in cuts for group in cut.drawn),
    )


def _cut(
    view: EventView, everyone: Sequence[Entrant], count: int, picked: Collection[int], what: str
) -> Cut:
    first_round, merit = last_played(view) + 1, _merit(view)

    def rank(entrant: Entrant) -> int:
        return min(merit[player] for player in entrant)[0]

    def drawn(through: Sequence[Entrant]) -> tuple[tuple[Entrant, ...], ...]:
        groups = groupby(through, key=lambda entrant: min(merit[player] for player in entrant))
        return tuple(level for _, group in groups if len(level := tuple(group)) > 1)

    here = [each for each in everyone if still_here(view, each, first_round)]
    if count > len(here):
        raise ImpossibleError("too_few_entrants", f"Only {len(here)} {what}. Take fewer.")
    last = rank(here[count - 1])
    gone = [e for e in everyone if rank(e) <= last and not still_here(view, e, first_round)]
    passed_over = tuple(player for each in gone for player in each)
    clear = [each for each in here if rank(each) < last]
    tier, places = [each for each in here if rank(each) == last], count - len(clear)
    ties = (Tie(tuple(tier), places),) if len(tier) > places else ()
    chosen = [each for each in tier if each[0] in picked] if ties else tier
    undecided = len(chosen) != places
    through = tuple(clear if undecided else clear + chosen)
    return Cut(through, ties, undecided, passed_over, drawn(through))


def paired(through: Sequence[Entrant], layout: Layout) -> tuple[Entrant, ...]:
    """Individuals as teams for `layout`, best with worst, and the best seed first."""
    return best_with_worst([player for (player,) in through], len(through), layout)
