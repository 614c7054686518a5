from io import BytesIO

import pytest

from graphrec.accounts.throttle import PER_CLIENT


def test_a_user_exports_erases_and_imports_their_profile(client, reader, feed):
    reader.subscribe(feed)
    exported = client.get("/account/export").data
    client.send("/account/erase", current="not the password")
    assert len(reader.feeds.list()) == 1
    client.send("/account/erase", current=client.password)
    assert (reader.feeds.list(), client.get("/account").status_code) == ([], 200)
    client.send("/account/import", profile=(BytesIO(exported), "profile.json"))
    assert [one.url for one in reader.feeds.list()] == [feed]


def test_an_import_never_reads_a_path(client, tmp_path):
    (path := tmp_path / "profile.json").write_bytes(client.get("/account/export").data)
    for given in (str(path), (BytesIO(bytes(path)), "profile.json")):
        client.send("/account/import", profile=given)
        assert client.notice()["error"]


@pytest.mark.parametrize("login", ["me:s3cret@", "me:s3/cret@", ""])
def test_a_refused_address_is_kept_only_without_a_login(client, publisher, login):
    client.send("/feeds", url=(url := publisher.url("/missing").replace("//", f"//{login}")))
    with client.session_transaction() as session:
        assert "cret@" not in str(dict(session))
        assert session["typed"].get("url") == (None if login else url)


def test_an_app_with_a_revoked_token_does_not_lock_the_browser_out(app, client):
    visitor = app.test_client()
    for _ in range(PER_CLIENT):
        assert visitor.post("/accounts/ClientLogin", data={"Email": "reader", "Passwd": "revoked"}).status_code == 401
    visitor.log_in("reader")
    assert visitor.get("/account").status_code == 200


def test_an_invitation_says_what_joining_reveals(client, graph):
    groups = graph.user("host").groups
    groups.invite(groups.create("Club").id, "reader")
    assert "If you join, you share" in client.get("/groups").text
