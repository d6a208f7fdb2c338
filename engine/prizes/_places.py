"""The prizes for the top places."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from engine.prizes._awards import Award, divide, shares_of, step_for
from engine.prizes._money import share_out
from engine.prizes._pot import Prize
from engine.standings import Entry, Place
from engine.words import listed, ordinal


@dataclass
class _Pool:
    """Those who hold one place, and what they share."""

    first: int
    """The index of the first prize that it covers."""
    prizes: int
    entries: list[Entry]
    cents: int
    words: list[str]
    remark: str = ""

    @property
    def players(self) -> list[int]:
        return sorted(player for entry in self.entries for player in entry.players)


def place_awards(
    prizes: Sequence[Prize], places: Sequence[Place], unit: int = 1, *, even_out: bool = True
) -> Iterator[Award]:
    """Tied entries pool the prizes that they cover. What rounding to `unit` leaves is not paid.

    With `even_out`, nobody is paid more than someone placed above them.
    """
    pools = _pools(prizes, places)
    step = step_for(unit, [entry for pool in pools for entry in pool.entries])
    for group in _evened_out(pools) if even_out else ([pool] for pool in pools):
        players = [player for pool in group for player in pool.players]
        parts = divide(sum(pool.cents for pool in group), players, step)
        first, last = group[0].first + 1, group[-1].first + group[-1].prizes
        said = []
        if last > first:
            joint = "and" if last == first + 1 else "to"
            said.append(f"{ordinal(first)} {joint} {ordinal(last)} prizes pooled")
        if (sharing := sum(len(pool.entries) for pool in group)) > 1:
            said.append(f"shared by {sharing}")
        for pool in group:
            label, tied = f"{ordinal(pool.first + 1)} place", len(pool.entries) > 1
            note = ", ".join(filter(None, [*said, pool.remark]))
            words = listed(pool.words, "or")
            for entry in pool.entries:
                yield Award("place", label, shares_of(entry, parts), note, words, tied)


def _pools(prizes: Sequence[Prize], places: Sequence[Place]) -> list[_Pool]:
    pools: list[_Pool] = []
    passed_over = dealt_with = 0
    for place in places:
        first = place.rank - 1 - passed_over
        _share_unheld(sum(prize.cents for prize in prizes[dealt_with:first]), pools)
        if first >= len(prizes):
            break
        entries = [entry for entry in place.entries if entry.can_win]
        passed_over += len(place.entries) - len(entries)
        dealt_with = first + len(entries)
        if covered := prizes[first : first + len(entries)]:
            words = [*dict.fromkeys(prize.words for prize in covered if prize.words)]
            pools.append(_Pool(first, len(covered), entries, sum(p.cents for p in covered), words))
    return pools


def _share_unheld(unheld: int, above: Sequence[_Pool]) -> None:
    """Eight who play off as four teams leave nobody 5th to 8th, so those prizes go to the eight."""
    if unheld:
        weights = [pool.cents for pool in above]
        shares = share_out(unheld, weights if any(weights) else [1] * len(above))
        for pool, cents in zip(above, shares, strict=True):
            pool.cents += cents
            pool.remark = "with a share of the prizes for places that nobody holds"


def _evened_out(pools: Sequence[_Pool]) -> list[list[_Pool]]:
    """Neighboring pools in groups, so that a group's share is never above the one before."""

    def outdoes(lower: Sequence[_Pool], upper: Sequence[_Pool]) -> bool:
        # Nobody can say that $10 is more than a ham.
        if upper[-1].words and upper[-1].words != lower[0].words:
            return False
        return share(lower)[1] > share(upper)[0]

    def share(group: Sequence[_Pool]) -> tuple[int, int]:
        """The least and the most, which differ by an odd cent."""
        cents, heads = sum(p.cents for p in group), sum(len(p.players) for p in group)
        return cents // heads, -(-cents // heads)

    groups: list[list[_Pool]] = []
    for pool in pools:
        groups.append([pool])
        while len(groups) > 1 and outdoes(groups[-1], groups[-2]):
            groups[-2:] = [groups[-2] + groups[-1]]
    return groups
