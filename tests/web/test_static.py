import gzip
import mimetypes
import re
from pathlib import Path

TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def stylesheet(client):
    return re.search(r'"(/static/[^"]+headtable\.css)"', client.get("/t").text)[1]


def test_a_file_that_a_page_names_may_be_kept(client):
    with client.get(stylesheet(client)) as reply:
        assert reply.status_code == 200
        assert reply.cache_control.immutable
        assert reply.cache_control.max_age > 24 * 3600
        assert not reply.cache_control.no_cache


def test_a_file_of_another_release_is_served_but_not_kept(client):
    for path in ("/static/v00000000/css/headtable.css", "/static/css/headtable.css"):
        with client.get(path) as reply:
            assert (reply.status_code, reply.mimetype) == (200, "text/css")
            assert reply.cache_control.no_cache
            assert not reply.cache_control.max_age


def test_a_missing_file_is_not_kept(client):
    reply = client.get(stylesheet(client).replace("headtable", "nothing"))
    assert reply.status_code == 404
    assert not reply.cache_control.max_age


def test_every_file_is_served_with_a_type_not_left_to_the_registry(app, client, monkeypatch):
    monkeypatch.setattr(mimetypes, "guess_type", lambda *_: ("text/plain", None))
    folder = Path(app.static_folder)
    for file in folder.rglob("[!.]*.*"):
        reply = client.get(f"/static/{file.relative_to(folder).as_posix()}")
        assert (reply.mimetype, reply.data) == (TYPES[file.suffix], file.read_bytes())


def test_scripts_are_compressed_for_those_who_ask(client):
    path, asking = "/static/js/live.js", {"Accept-Encoding": "gzip, deflate"}
    with client.get(path) as plain, client.get(path, headers=asking) as packed:
        assert (plain.content_encoding, packed.content_encoding) == (None, "gzip")
        assert gzip.decompress(packed.data) == plain.data
        assert "Accept-Encoding" in plain.vary
    with client.get(path, headers=asking | {"If-None-Match": packed.headers["ETag"]}) as again:
        assert again.status_code == 304
