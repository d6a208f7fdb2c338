"""Tables enter hands in the last round while every player's phone polls.

Requests fall due by the clock, whatever the server does, and each is timed from then.
"""

import asyncio
import random
import shutil
import statistics
import time
from collections import defaultdict
from collections.abc import Awaitable
from dataclasses import replace
from pathlib import Path

from benchmarks.crowds import _evening
from benchmarks.crowds._evening import HANDS, ROUNDS, Table
from benchmarks.crowds._phone import BadReplyError, Phone
from benchmarks.crowds._report import Report
from benchmarks.crowds._server import BARE, PROGRAM, usage
from tests.servers import Server

_HANDS_A_SECOND = 10
_SECONDS = 12
_STALLED = 12
_TARGET_MEGABYTES = 250


def measure(
    phones: int, target_milliseconds: int, report: Report, folder: Path, *, done: int = 0
) -> None:
    """The first `done` tables have finished, so their phones ask more often."""
    with _evening.installation(folder / "original"):
        event_id = _evening.new_event(phones + 1)  # a sit-out puts fractions in the standings
        _evening.play_until(event_id, ROUNDS, HANDS - 2, done)
        tables = _evening.tables_of(event_id, ROUNDS)
    for polled in ("the bare route", "the pages"):
        data = shutil.copytree(folder / "original", folder / polled)
        with Server(data, program=PROGRAM) as server:
            hall = _Hall(server.port, [replace(table) for table in tables])
            asyncio.run(hall.run(phones, f"/e/{event_id}" if polled == "the pages" else None))
        report.heading(f"{phones:,} phones poll {polled}, with {_STALLED} clients stalled")
        hall.tell(report, target_milliseconds if polled == "the pages" else None)


class _Hall:
    def __init__(self, port: int, tables: list[Table]) -> None:
        self._port, self._tables = port, tables
        self._rng = random.Random(1)
        self._phones: list[Phone] = []
        self._waits: dict[str, list[float]] = defaultdict(list)
        self._errors: list[str] = []
        self._start = self._cpu = self._megabytes = 0.0

    async def run(self, phones: int, event_page: str | None) -> None:
        watcher = self._phone()
        polls = [await self._open_page(number, event_page) for number in range(phones)]
        playing = [turn for turn, table in enumerate(self._tables) if table.hands < HANDS]
        before = await usage(watcher)
        self._start = time.perf_counter() + 0.2
        stalls = [asyncio.create_task(self._stall(number)) for number in range(_STALLED)]
        await asyncio.gather(
            *(self._poll(*poll) for poll in polls),
            *(self._score(turn, polls) for turn in playing[: _HANDS_A_SECOND * _SECONDS]),
        )
        for stall in stalls:
            stall.cancel()
        after = await usage(watcher)
        self._cpu = (after.cpu - before.cpu) / (time.perf_counter() - self._start)
        self._megabytes = after.megabytes
        for phone in self._phones:
            phone.hang_up()

    def tell(self, report: Report, target: int | None) -> None:
        for kind, waits in sorted(self._waits.items()):
            centiles = statistics.quantiles([1000 * w for w in waits], n=100, method="inclusive")
            label, p99 = f"{len(waits):,} {kind}", centiles[98]
            figure = f"median {centiles[49]:.0f} ms, p99 {p99:.0f} ms"
            if target is None:
                report.note(label, figure)
            else:
                report.check(label, figure, f"p99 under {target:,} ms", p99 < target)
        errors = " ".join([str(len(self._errors)), *self._errors[:1]])
        report.check("errors", errors, "none", not self._errors)
        memory, small = f"{self._megabytes:.0f} MB", self._megabytes < _TARGET_MEGABYTES
        report.check("the server's peak memory", memory, f"under {_TARGET_MEGABYTES} MB", small)
        report.note("the server's CPU", f"{self._cpu:.0%} of one core")

    def _phone(self) -> Phone:
        self._phones.append(Phone(self._port))
        return self._phones[-1]

    async def _open_page(self, number: int, event_page: str | None) -> tuple[Phone, str, str]:
        """Each table has a captain. Of the rest, half watch the event and half their own page."""
        phone = self._phone()
        if event_page is None:
            kind, path = "polls", BARE
        elif number < len(self._tables):
            table = self._tables[number]
            kind, path = "polls of a table", f"/t/{table.code}/{table.round}"
        else:
            phone.cookies["headtable_player"] = str(number)  # as after "This is me"
            own = ("polls of a player", f"{event_page}/players/{number}")
            kind, path = ("polls of the event", event_page) if number % 2 else own
        await phone.poll(path)
        phone.hang_up()
        return phone, kind, path

    async def _stall(self, number: int) -> None:
        """Half stop in the headers and half in the body. Each comes back when it is dropped."""
        head = f"POST {self._tables[number].hands_path} HTTP/1.1\r\n"
        rest = 'Host: 127.0.0.1\r\nContent-Length: 80\r\n\r\n{"op_id"'
        while True:
            await self._phone().stall((head + rest * (number % 2)).encode())

    async def _poll(self, phone: Phone, kind: str, path: str) -> None:
        due = self._rng.uniform(0, phone.poll_seconds)
        while due < _SECONDS:
            await self._at(due, kind, phone.poll(path))
            due += phone.poll_seconds * self._rng.uniform(0.9, 1.1)

    async def _score(self, turn: int, polls: list[tuple[Phone, str, str]]) -> None:
        """At random, so that some come together; then at once the page that shows the hand."""
        table, (poller, kind, path) = self._tables[turn], polls[turn]
        hand = self._phone().post_json(table.hands_path, table.next_hand(self._rng))
        await self._at(self._rng.uniform(0, _SECONDS), "hands", hand)
        await self._at(time.perf_counter() - self._start, kind, poller.poll(path))

    async def _at(self, due: float, kind: str, request: Awaitable[object]) -> None:
        await asyncio.sleep(self._start + due - time.perf_counter())
        try:
            await request
        except BadReplyError as error:
            self._errors.append(str(error))
        self._waits[kind].append(time.perf_counter() - self._start - due)
