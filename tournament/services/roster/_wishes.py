"""What people ask of the seating."""

from collections.abc import Collection

from engine.seating import Wishes
from tournament.errors import RefusedError
from tournament.queries.seating.wishes import broken_wishes
from tournament.services._editing import Edit
from tournament.services._seating import change_and_redraw


def set_wishes(
    event_id: str,
    wishes: Wishes,
    who: str,
    second_colour: Collection[int] | None = None,
    from_round: int | None = None,
) -> None:
    """Replace all seating wishes. If they cannot all hold, nothing changes.

    Where nobody starts the rounds, those before `from_round` have been played and stay.
    """

    def change(edit: Edit) -> None:
        view = edit.view
        if from_round is not None:
            view.round(from_round)
        pairs = (*wishes.partners_first, *wishes.never_partners)
        for number in (*wishes.fixed_tables, *(n for pair in pairs for n in pair)):
            view.player(number)
        if any(not 1 <= table <= len(view.players) for table in wishes.fixed_tables.values()):
            raise RefusedError("no_such_table", "Choose one of the tables in the room.")
        regrouped = False
        for number, player in view.players.items():
            table = wishes.fixed_tables.get(number)
            colour = player.second_colour if second_colour is None else number in second_colour
            regrouped |= colour != player.second_colour
            if (table, colour) != (player.fixed_table, player.second_colour):
                edit.set_player(number, fixed_table=table, second_colour=colour)
        edit.set_event(partners_first=wishes.partners_first, never_partners=wishes.never_partners)
        _release_swaps(edit, everywhere=regrouped)
        edit.note("Changed the seating wishes.")

    change_and_redraw(event_id, who, change, strict=True, from_round=from_round)


def _release_swaps(edit: Edit, *, everywhere: bool) -> None:
    """A round arranged by hand is drawn again if it goes against a wish made since."""
    before, after = edit.view, edit.reload()
    for round_ in after.rounds:
        games = round_.games.values()
        if round_.started or not any(game.pinned for game in games):
            continue
        if everywhere or any(
            {*broken_wishes(after, g)} - {*broken_wishes(before, g)} for g in games
        ):
            edit.set_games(round_.number, pinned=False)
