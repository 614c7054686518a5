import pytest

from graphrec.accounts import Tokens
from graphrec.accounts.throttle import PER_CLIENT
from graphrec.errors import InputError


def test_the_first_account_needs_the_link_which_works_once(app):
    site, visitor = app.extensions["graphrec"], app.test_client()
    link, form = f"/setup/{site.setup_token}", {"password": visitor.password, "again": visitor.password}
    assert site.setup_token not in visitor.get("/login").text
    assert visitor.send("/setup/wrong", name="first", **form).status_code == 403
    assert visitor.send(link, name="first", **form).location == "/welcome"
    assert visitor.get("/users").status_code == 200
    assert app.test_client().send(link, name="second", **form).status_code == 403
    assert [(account.name, account.admin) for account in site.accounts.list()] == [("first", True)]


def test_every_route_but_the_ways_in_needs_a_login(app):
    visitor = app.test_client()
    rules = [rule for rule in app.url_map.iter_rules() if not rule.arguments]
    answers = {
        rule.rule: visitor.send(rule.rule) if "POST" in rule.methods else visitor.get(rule.rule) for rule in rules
    }
    unguarded = {path for path, answer in answers.items() if not (answer.location or "").startswith("/login?")}
    assert unguarded == {"/login", "/healthz"}


def test_logging_in_leads_back_to_this_site_only_and_logging_out_ends_it(app, client):
    visitor = app.test_client()
    assert visitor.log_in("reader", then="/search?q=tea").location == "/search?q=tea"
    for elsewhere in ["https://example.org/", "//example.org", "/\\example.org", "/\t/example.org", "javascript:x"]:
        assert visitor.send("/profile/context/clear", next=elsewhere).location == "/"
    assert visitor.log_in("reader", then="//example.org").location == "/"
    visitor.send("/logout")
    assert visitor.get("/").status_code == 303


def test_a_new_password_ends_the_other_sessions(app, client):
    other, new = app.test_client(), {"password": "another password", "again": "another password"}
    other.log_in("reader")
    client.send("/account/password", current="not the password", **new)
    assert other.get("/account").status_code == 200
    client.send("/account/password", current=client.password, **new)
    assert (client.get("/account").status_code, other.get("/account").status_code) == (200, 303)


def test_logging_out_ends_that_session_on_every_worker_and_no_other(app_with, client):
    laptop, copy = app_with().test_client(), app_with().test_client()
    laptop.log_in("reader")
    copy.set_cookie("graphrec", laptop.get_cookie("graphrec").value)
    assert copy.get("/account").status_code == 200
    laptop.send("/logout")
    assert (copy.get("/account").status_code, client.get("/account").status_code) == (303, 200)


def test_a_session_lasts_while_it_is_used(graph, client):
    age = "MATCH (session:_Session) SET session.expires = session.expires - duration({days: $days})"
    for days, status in [(20, 200), (20, 200), (31, 303)]:
        graph.engine.database.run(age, {"days": days})
        assert client.get("/account").status_code == status


def test_a_new_password_revokes_that_users_tokens_and_says_so(graph, client, join):
    join("guest")
    tokens = Tokens(graph.engine)
    made = {scope: tokens.create("reader", scope, scope)[1] for scope in ("feeds", "app", "api")}
    spared = tokens.create("guest", "Script")[1]
    assert "revokes all your tokens" in client.get("/account").text
    client.send("/account/password", current=client.password, password="another password", again="another password")
    assert "new tokens" in client.notice()["text"]
    assert not any(tokens.verify(secret, scope) for scope, secret in made.items())
    assert tokens.verify(spared, "api")


def test_behind_a_silent_proxy_guesses_lock_out_no_other_user_known_browser_or_app(graph, app, client, join):
    join("guest")
    secret = Tokens(graph.engine).create("reader", "Phone", "app")[1]
    known, stranger = app.test_client(), app.test_client()
    known.log_in("reader")
    known.send("/logout")
    stranger.log_in("guest")  # Being known to one account is of no help with another.

    def app_login(password):
        return stranger.post("/accounts/ClientLogin", data={"Email": "reader", "Passwd": password}).status_code

    for _ in range(PER_CLIENT):
        stranger.log_in("reader", "wrong")
        app_login("wrong")
    stranger.log_in("reader")
    assert "Too many" in stranger.notice()["text"]
    for visitor, name in [(known, "reader"), (app.test_client(), "guest")]:
        visitor.log_in(name)
        assert visitor.get("/account").status_code == 200
    assert (app_login("wrong"), app_login(secret)) == (429, 200)


def test_a_known_browser_has_a_limit_too(app, client):
    known = app.test_client()
    known.log_in("reader")
    for password in ["wrong"] * PER_CLIENT + [known.password]:
        known.log_in("reader", password)
    assert "Too many" in known.notice()["text"]


@pytest.mark.parametrize(("proxies", "let_in"), [("127.0.0.0/8", True), ("", True), ("10.0.0.1", False)])
def test_throttling_believes_only_trusted_proxies(app_with, client, proxies, let_in):
    visitor = app_with(trusted_proxies=proxies).test_client()
    for attempt in range(PER_CLIENT):
        visitor.log_in("reader", "wrong", headers={"X-Forwarded-For": f"198.51.100.{attempt}, 192.0.2.1"})
    visitor.log_in("reader", headers={"X-Forwarded-For": "192.0.2.1"})
    assert "Too many" in visitor.notice()["text"]
    visitor.log_in("reader", headers={"X-Forwarded-For": "192.0.2.2"})
    assert (visitor.get("/account").status_code == 200) == let_in


def test_capitals_count_only_between_older_accounts_and_evade_no_limit(graph, app, client, join):
    def logged_in_as(name, password=client.password):
        visitor = app.test_client()
        visitor.log_in(name, password)
        with visitor.session_transaction() as session:
            return session.get("name") or session["notice"]["text"].partition(".")[0]

    join("Åsa")
    assert logged_in_as("åSA ") == "Åsa"
    client.send("/users", name="ÅSA", password=client.password)
    assert "already an account" in client.notice()["text"]
    assert graph.counts()["users"] == 2

    graph.engine.database.run("MATCH (user:User {name: 'Åsa'}) SET user.name = 'Reader'", {})
    assert [*map(logged_in_as, ["reader", "Reader", "READER"])] == ["reader", "Reader", "Wrong name or password"]
    join("guest")
    for name in ("guest", "nobody"):
        for place in range(PER_CLIENT):
            logged_in_as(name[: place % 5] + name[place % 5 :].upper(), "wrong")
        assert logged_in_as(name) == "Too many wrong passwords"


def test_an_administrator_resets_a_password_which_ends_sessions_and_the_lockout(graph, app, client, join):
    guest, visitor, new = join("guest"), app.test_client(), {"password": "a new password", "again": "a new password"}
    secret = Tokens(graph.engine).create("guest", "Phone", "app")[1]
    for _ in range(PER_CLIENT):
        visitor.log_in("guest", "forgotten")
    assert guest.send("/users/password", user="reader", **new).status_code == 403
    for user, again, complaint in [("reader", new["again"], "your own"), ("guest", "a slip", "differ")]:
        client.send("/users/password", user=user, **new | {"again": again})
        assert complaint in client.notice()["text"]
    client.send("/users/password", user="guest", **new)
    visitor.log_in("guest", new["password"])
    assert [one.get("/account").status_code for one in (visitor, guest, client)] == [200, 303, 200]
    assert not Tokens(graph.engine).verify(secret, "app")


def test_only_an_administrator_manages_users(app, client, join):
    guest = join("guest")
    assert guest.get("/users").status_code == guest.send("/users/remove", user="reader").status_code == 403
    assert guest.send("/welcome/sample").status_code == 403
    client.send("/users", name="third", password=client.password)
    client.send("/users/remove", user="guest")
    client.send("/users/remove", user="reader")
    assert "last administrator" in client.notice()["text"]
    assert guest.get("/").status_code == 303
    assert [account.name for account in app.extensions["graphrec"].accounts.list()] == ["reader", "third"]


@pytest.mark.parametrize("settings", [{"base_url": "example.org"}, {"trusted_proxies": "my proxy"}])
def test_unusable_settings_are_named(app_with, settings):
    with pytest.raises(InputError, match=next(iter(settings))):
        app_with(**settings)
