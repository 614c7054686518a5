import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from graphrec.accounts import Accounts, Tokens
from graphrec.errors import NotFoundError


def filled_in(client):
    hidden = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)', client.get("/tokens").text)
    return dict(hidden) | {"name": "Script", "scope": "api"}


def shown(answer):
    return re.findall(r"Bearer (\w+)", answer.text)


def test_reloading_makes_no_other_token_and_shows_no_secret(graph, client):
    answer = client.post("/tokens", data=filled_in(client))
    assert answer.status_code == 303
    with client.session_transaction() as session:
        carried = f"{dict(session)} {answer.headers}"
    [secret] = shown(client.get(answer.location))
    assert secret not in carried
    assert Tokens(graph.engine).verify(secret, "api")
    assert shown(client.get(answer.location)) == []
    assert len(Tokens(graph.engine).list("reader")) == 1


def test_a_form_sent_twice_makes_one_token_and_brings_no_revoked_one_back(graph, app_with, client):
    tokens, form, workers = Tokens(graph.engine), filled_in(client), [app_with().test_client() for _ in range(2)]
    for worker in workers:
        worker.set_cookie("graphrec", client.get_cookie("graphrec").value)
    with ThreadPoolExecutor() as threads:
        [first], [second] = threads.map(
            lambda one: shown(one.post("/tokens", data=form, follow_redirects=True)), workers
        )
    [token] = tokens.list("reader")
    assert first == second
    tokens.revoke("reader", token.id)
    for again in (form, filled_in(client)):
        client.post("/tokens", data=again)
    assert (tokens.verify(first, "api"), len(tokens.list("reader"))) == (None, 2)


def test_a_request_admitted_under_the_old_password_makes_no_token(graph, client):
    before = Accounts(graph.engine).get("reader")
    Accounts(graph.engine).set_password("reader", "another password")
    with pytest.raises(NotFoundError, match="changed its password"):
        Tokens(graph.engine).create_once(before, "Late", "api", "seed")
