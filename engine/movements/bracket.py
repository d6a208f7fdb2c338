"""A knockout as plain data to draw, and the order in which its teams finish."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import groupby

from engine.movements.knockout.state import KnockoutState, MatchState
from engine.movements.knockout.tree import BYE, Feed
from engine.seating import DrawRequest


@dataclass(frozen=True)
class Entry:
    """One side of a match."""

    players: tuple[int, ...]
    """Empty for a bye, or while an earlier match has still to decide them."""
    seed: int | None
    games_won: int
    won: bool
    forfeited: bool
    source: int | None
    """The `number` of the match from which they come."""
    as_loser: bool
    """They come by losing that match."""
    placeholder: str
    """What to show while there are no players: "Bye", "Winner of Semi-final 1"."""


@dataclass(frozen=True)
class Match:
    number: int
    label: str
    entries: tuple[Entry, Entry]
    winner: int | None
    """0 or 1: which entry goes on."""
    table: int | None
    """Where its latest game is, once it has been drawn."""
    rounds: tuple[int, ...]
    """The rounds set aside for its games."""
    bye: bool
    """Nobody plays it. It is there so that every column has its full height."""
    if_needed: bool
    """A rematch that is played only if the unbeaten team loses the grand final."""


@dataclass(frozen=True)
class Column:
    title: str
    matches: tuple[Match, ...]


@dataclass(frozen=True)
class Section:
    title: str
    columns: tuple[Column, ...]


@dataclass(frozen=True)
class Bracket:
    """One section for single elimination; winners, losers and finals for double."""

    sections: tuple[Section, ...]
    champions: tuple[int, ...]
    """Empty until the last match is decided."""


def bracket(request: DrawRequest) -> Bracket:
    """The bracket as it stands. A rematch that turned out not to be needed is left out."""
    state = KnockoutState(request)
    shown = [(n, match) for n, match in enumerate(state.matches, 1) if match.needed is not False]
    sections = []
    for title, section in groupby(shown, key=lambda item: item[1].node.section):
        columns = groupby(section, key=lambda item: item[1].node.column)
        made = (Column(name, tuple(_match(state, *m) for m in column)) for name, column in columns)
        sections.append(Section(title, tuple(made)))
    last = state.matches[-1]
    return Bracket(tuple(sections), () if last.winner is None else last.players[last.winner])


def placings(request: DrawRequest) -> tuple[tuple[int, ...], ...]:
    """Tiers of players, best first: those still in, then the others by how far they went."""
    state = KnockoutState(request)
    second_chances = {
        feed.match
        for match in state.matches
        for feed in match.node.feeds
        if isinstance(feed, Feed) and feed.loser
    }
    went_out = {
        match.lines[1 - match.winner]: match.node.step
        for at, match in enumerate(state.matches)
        if match.winner is not None and at not in second_chances
    }
    still_in = state.matches[-1].node.step + 1
    tiers: dict[int, list[int]] = defaultdict(list)
    for line, team in enumerate(state.on_line):
        tiers[went_out.get(line, still_in)] += team
    # Anybody whose place a stand-in took.
    tiers[0] += state.entrants.difference(*state.on_line)
    return tuple(tuple(sorted(tiers[step])) for step in sorted(tiers, reverse=True) if tiers[step])


def _match(state: KnockoutState, number: int, match: MatchState) -> Match:
    return Match(
        number=number,
        label=match.node.label,
        entries=(_entry(state, match, 0), _entry(state, match, 1)),
        winner=match.winner,
        table=match.table,
        rounds=tuple(match.rounds),
        bye=not match.node.played,
        if_needed=match.needed is None,
    )


def _entry(state: KnockoutState, match: MatchState, side: int) -> Entry:
    feed, players = match.node.feeds[side], match.players[side]
    return Entry(
        players=players,
        seed=state.seeds.get(frozenset(players)),
        games_won=match.wins[side],
        won=match.winner == side and bool(players),
        forfeited=match.forfeit == side,
        source=feed.match + 1 if isinstance(feed, Feed) else None,
        as_loser=isinstance(feed, Feed) and feed.loser,
        placeholder="Bye" if match.lines[side] == BYE else _awaited(state, feed),
    )


def _awaited(state: KnockoutState, feed: Feed | int) -> str:
    if not isinstance(feed, Feed):
        return f"Seed {feed + 1}"
    source = state.matches[feed.match]
    if not source.node.played and source.winner is not None:
        return _awaited(state, source.node.feeds[source.winner])
    return f"{'Loser' if feed.loser else 'Winner'} of {source.node.label}"
