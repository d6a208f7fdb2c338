"""Every page and sheet, the archive, and playing the evening out. None changes the event."""

from contextlib import contextmanager, suppress
from functools import partial

import msgspec
from flask import url_for

from engine.ledger.actions import Settle
from engine.totals.own_cards import Card
from tests.clients import converters
from tests.evenings import from_desk
from tests.machine.checks import check_sound, check_tally
from tests.machine.scoring_steps import some_totals
from tests.machine.steps import WHO, a_player
from tournament.db import writing
from tournament.exchange.archive import write_archive
from tournament.exchange.importing import import_archive
from tournament.pdf.sheets import SHEETS
from tournament.queries.archiving import archived_event
from tournament.queries.events import event_view
from tournament.reports.standings import results
from tournament.services import ending, rounds
from tournament.services.codes import new_id
from tournament.services.scoring.tallies import save_tally
from tournament.services.settings import set_setting
from tournament.web.club._downloads import EVENT_FILES

_LISTS = ("public.home", "desk.home", "api.list_events", "club.people", "bin.events")
# Other ways to the same PDFs.
_LEFT_OUT = ("api.print_sheet", "printing.progress", "api.download_file")
_NOT_SHOWN = (403, 404, 409, 422)


def costly_checks(client):
    """By name. Each takes the event and a `Random`."""
    set_setting("wifi_name", "Hall")  # or it has no sign
    checks = {"archive": check_archive, "finish": check_can_finish}
    for rule in client.application.url_map.iter_rules():
        about_an_event = {"event_id", "code"} & rule.arguments or rule.endpoint in _LISTS
        if about_an_event and "GET" in rule.methods and rule.endpoint not in _LEFT_OUT:
            for fixed in _variants(rule):
                name = " ".join([rule.endpoint, *fixed.values()])
                checks[name] = partial(_check_page, client, rule, fixed)
    return checks


def _variants(rule):
    for name, kind in converters(rule).items():
        choices = {"sheet": SHEETS, "file": EVENT_FILES}.get(name)
        if choices or kind.startswith("any("):
            return [{name: choice} for choice in choices or kind[4:-1].split(", ")]
    return [{}]


def _check_page(client, rule, fixed, view, rng):
    """False if it says that there is nothing to show, as it may of a round or a sheet."""
    signed = [game for game in view.games() if game.ledger.confirmed]
    game = rng.choice((rule.endpoint == "table.follow" and signed) or [*view.games()] or [None])
    number, table = (game.round, game.table) if game else (rng.choice(view.rounds).number, 1)
    if "code" in rule.arguments and table not in view.codes:
        return False
    known = {
        "event_id": view.id,
        "code": view.codes.get(table),
        "number": a_player(view, rng) if "/players/" in rule.rule else number,
        "n": number,
        "table": table,
        "player": rng.choice(game.players) if game else 1,
    }
    with client.application.test_request_context():
        path = url_for(rule.endpoint, **{name: (known | fixed)[name] for name in rule.arguments})
    # HEAD makes a sheet without noting it as printed.
    response = client.open(path, method="HEAD" if "sheet" in fixed else "GET", buffered=True)
    if response.status_code in _NOT_SHOWN:
        of_a_part = rule.arguments - {"event_id", *fixed} or rule.endpoint == "desk.table_sheet"
        assert rule.endpoint in _MAY_BE_EMPTY or (of_a_part and not (game and view.players)), path
        return False
    assert response.status_code in (200, 302, 303), path
    assert response.mimetype != "text/html" or "Opal <b>" not in response.text, path
    return True


_MAY_BE_EMPTY = ("printing.sheet", "public.bracket", "api.get_standings", "table.follow")


class _RollBack(Exception):  # noqa: N818  (it is no error)
    pass


@contextmanager
def _rolled_back():
    with suppress(_RollBack), writing():
        yield
        raise _RollBack


def check_archive(view, _rng):
    original = archived_event(view.id)
    with _rolled_back():
        copy_id = import_archive(view.owner_id, write_archive(original), "Copy", WHO).event_id
        copy = archived_event(copy_id)
        assert copy.history[:-1] == original.history
        anew = ("id", "name", "codes", "history", "season", "listed")
        copy = msgspec.structs.replace(copy, **{name: getattr(original, name) for name in anew})
        assert msgspec.to_builtins(copy) == msgspec.to_builtins(original)
        theirs, ours = results(event_view(copy_id)), results(view)
        assert (theirs.rows, theirs.payout, theirs.notes) == (ours.rows, ours.payout, ours.notes)
    return True


def check_can_finish(view, rng):
    """By starting each round and typing its cards, with nothing refused on the way."""
    with _rolled_back():
        if view.ended:
            ending.reopen_event(view.id, WHO)
        view = _play_out(event_view(view.id), rng)
        seated = all(round_.complete for round_ in view.rounds_of(view.stage))
        # Before play, a room may be waiting for more people, if the desk is told why.
        waiting = not view.players or (view.stage.warnings and not view.started)
        assert seated or waiting
        ending.end_event(view.id, WHO)
        view = event_view(view.id)
        check_sound(view)
        check_tally(view)
        assert results(view).final
    return True


def _play_out(view, rng):
    if not view.stage.movement.draws_seats:
        for number in view.players.keys() - view.tallies.keys():
            save_tally(view.id, new_id(), number, Card((2,) * len(view.rounds)), WHO)
    while round_ := next((r for r in view.rounds_of(view.stage) if r.open_games), None):
        if not round_.started:
            rounds.start_round(view.id, round_.number, WHO)
        game = round_.open_games[0]
        tied = game.game.awaits_tie_break
        action = Settle(game.layout.sides[0]) if tied else some_totals(game, rng)
        from_desk(view.id, game.round, game.table, action, why="As played")
        view = event_view(view.id)
    return view
