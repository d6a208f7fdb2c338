"""When nothing can be saved, the evening goes on with paper."""

import pytest
from sqlalchemy import event

from tests.evenings import WHO, make_event
from tournament.db import db
from tournament.errors import StorageError
from tournament.services.rounds import start_round


@pytest.mark.own_app
@pytest.mark.parametrize("players", [8, 200], ids=["made at once", "made as a job"])
def test_everything_prints_when_nothing_can_be_written(config, account, api, players):
    client, event_id = api.sign_in(account), make_event(players, 2, "random")
    start_round(event_id, 1, WHO)
    db.session.close()
    db.engine.dispose()
    event.listen(db.engine, "connect", lambda driver, _: driver.execute("PRAGMA query_only=ON"))
    (config.data_dir / "printing").write_text("in the way")
    with pytest.raises(StorageError):
        start_round(event_id, 2, WHO)
    assert client.get(f"/desk/{event_id}/print").status_code == 200
    for path in (f"/desk/{event_id}/print/pack.pdf", f"/api/v1/events/{event_id}/print/pack.pdf"):
        assert client.get(path, follow_redirects=True).data.startswith(b"%PDF"), path
