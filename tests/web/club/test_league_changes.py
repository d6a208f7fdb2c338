"""Teams and regulars stay who they are while a season changes round them."""

import pytest

from tests.evenings import WHO, finish_round, make_event
from tournament.queries.events import event_view
from tournament.services import roster
from tournament.services.club.repeating import same_again


@pytest.mark.parametrize(("came", "names"), [([], "Ann Bo Cy Di"), (["Ann"], "Sam Bo Cy Di Ann")])
def test_a_regular_who_was_replaced_before_the_start_is_back_once(account, came, names):
    event_id = make_event(["Ann", "Bo", "Cy", "Di"], 2)
    roster.substitute(event_id, 1, "Sam", WHO)
    finish_round(event_id, 1)
    for name in came:
        roster.add_players(event_id, [name], WHO)
    following = event_view(same_again(event_id, account.id, WHO).event_id)
    assert list(following.names.values()) == names.split()
