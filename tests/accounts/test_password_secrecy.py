import pytest
from werkzeug.security import generate_password_hash

import graphrec
from graphrec.accounts import Accounts, Tokens
from graphrec.errors import QueryError, SetupError

PASSWORD = "a long password"
COMPUTED = "MATCH (user:User) RETURN [key IN keys(user) | reverse(toString(user[key]))] AS reversed"


def readable(graph):
    return " ".join(text[::-1] for row in graph.cypher(COMPUTED) for text in row["reversed"])


@pytest.fixture
def accounts(graph):
    accounts = Accounts(graph.engine)
    accounts.create("reader", PASSWORD)
    return accounts


def test_a_query_that_computes_on_properties_finds_no_hash(graph, accounts):
    assert "reader" in readable(graph)
    assert "scrypt" not in readable(graph)
    accounts.set_password("reader", "another password")
    assert "scrypt" not in readable(graph)


def test_secret_properties_are_refused_by_name_and_left_out_of_maps(graph, accounts):
    Tokens(graph.engine).create("reader", "Phone")
    for query in (
        "MATCH (user:User) RETURN substring(user.`_password`, 1)",
        "MATCH (user:User) RETURN user {._stamp}",
        "MATCH (token:Token {_hash: 'a'}) RETURN token.name",
        "RETURN COLLECT { MATCH (user:User) RETURN user._password }",
    ):
        with pytest.raises(QueryError, match="is secret"):
            graph.cypher(query)
    assert "_hash" not in graph.cypher("MATCH (token:Token) RETURN token {.*} AS all")[0]["all"]


def test_a_hash_that_an_older_graphrec_stored_is_encrypted_on_opening(graph, accounts, home):
    graph.engine.database.run("MATCH (user:User) SET user._password = $old", {"old": generate_password_hash(PASSWORD)})
    with graphrec.open(home) as reopened:
        assert "scrypt" not in readable(reopened)
    assert accounts.verify("reader", PASSWORD)


def test_a_lost_key_is_named_and_can_be_put_back_or_done_without(accounts, home, tmp_path):
    key = home / "feeds.key"
    kept = key.move(tmp_path / "key")
    with pytest.raises(SetupError, match=r"another feeds\.key.*graphrec user password"):
        accounts.verify("reader", PASSWORD)
    accounts.create("other", PASSWORD)
    kept.move(key)
    assert accounts.verify("reader", PASSWORD)
    accounts.set_password("other", "another password")
    assert accounts.verify("other", "another password")


def test_a_client_without_the_key_locks_nobody_out(graph, accounts, monkeypatch, tmp_path):
    address = graph.engine.server.address()
    for name, value in {
        "GRAPHREC_HOME": tmp_path,
        "NEO4J_URI": address.uri,
        "NEO4J_PASSWORD": address.password,
    }.items():
        monkeypatch.setenv(name, str(value))
    with graphrec.open() as client, pytest.raises(SetupError, match=r"Copy session\.key and feeds\.key"):
        Accounts(client.engine).set_password("reader", "another password")
    graph.engine.database.run("MATCH (user:User) SET user._password = $old", {"old": generate_password_hash(PASSWORD)})
    with graphrec.open():
        assert accounts.verify("reader", PASSWORD)
