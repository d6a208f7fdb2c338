"""The charts that were searched ahead of time by `python -m tools.catalogue`.

A line of the file holds a head count, the numbers of rounds for which the start of its chart is the
best known, and the chart in base 64.
"""

from base64 import b64decode, b64encode
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from types import MappingProxyType

PATH = Path(__file__).with_name("catalogue.txt")

Chart = Sequence[Sequence[int]]
"""Each round lists the players from 0: North, East, South and West by table, then who is out."""


@cache
def charts(players: int) -> Mapping[int, tuple[bytes, ...]]:
    """The best known charts for a head count, by number of rounds."""
    found = {}
    for line in PATH.read_text("ascii").splitlines():
        if line.startswith(f"{players} "):
            _, lengths, text = line.split()
            data = b64decode(text)
            rounds = tuple(data[at : at + players] for at in range(0, len(data), players))
            found.update({length: rounds[:length] for length in map(int, lengths.split(","))})
    return MappingProxyType(found)


def cycle(players: int) -> int:
    """The rounds after which everyone has had each partner equally often, or as good as."""
    return {6: 15, 7: 21}.get(players, players - (players % 4 == 0))


def as_line(chart: Sequence[bytes], lengths: Iterable[int]) -> str:
    text = b64encode(b"".join(chart)).decode("ascii")
    return f"{len(chart[0])} {','.join(map(str, sorted(lengths)))} {text}"
