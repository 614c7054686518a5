import pytest

from graphrec.accounts.throttle import PER_CLIENT, PER_NAME, PER_SPRAYER, SPRAYING, Throttle, ThrottledError
from graphrec.runtime.keys import key_in


def test_a_client_waits_out_the_window_and_others_do_not(graph):
    throttle = Throttle(graph.engine, b"key")
    for _ in range(PER_CLIENT):
        throttle.admit("here", "reader")
    with pytest.raises(ThrottledError, match="15 min"):
        throttle.admit("here", "reader")
    throttle.admit("here", "other")
    throttle.admit("there", "reader")
    graph.engine.database.run("MATCH (attempt:_Attempt) SET attempt.expires = attempt.expires - duration('PT15M')", {})
    throttle.admit("here", "reader")


def test_many_clients_cannot_share_the_guessing(graph):
    throttle = Throttle(graph.engine, b"key")
    for client in range(PER_NAME):
        throttle.admit(str(client), "reader" + " " * client)
    with pytest.raises(ThrottledError):
        throttle.admit("another", "reader")


def test_a_client_that_tries_many_names_gets_fewer_guesses_at_each(graph):
    throttle = Throttle(graph.engine, b"key")
    for name in [*map(str, range(SPRAYING)), *["reader"] * PER_SPRAYER]:
        throttle.admit("here", name)
    with pytest.raises(ThrottledError):
        throttle.admit("here", "reader")


def test_logging_in_as_oneself_does_not_excuse_guesses_at_others(graph):
    throttle = Throttle(graph.engine, b"key")
    for _ in range(PER_CLIENT):
        throttle.admit("here", "reader")
        throttle.reset("here", "reader")
        throttle.admit("here", "other")
    with pytest.raises(ThrottledError):
        throttle.admit("here", "other")


def test_the_session_key_lasts_and_is_its_owners_alone(tmp_path):
    assert key_in(tmp_path / "session.key") == key_in(tmp_path / "session.key") != b""
    assert [path.stat().st_mode & 0o777 for path in tmp_path.iterdir()] == [0o600]
