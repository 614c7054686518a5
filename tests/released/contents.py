"""What the released files hold, and how to read it back through the public interface."""

from graphrec.accounts import Accounts, Tokens

PASSWORDS = {"owner": "the owner's password", "reader": "the reader's password"}


def personal(user):
    """All that a profile file carries."""
    inbox, profile = user.inbox, user.profile()
    saved, history = ([hit.item for hit in page.hits] for page in (inbox.saved(), inbox.history()))
    states = inbox.states(item.id for item in saved + history)
    return {
        "interests": sorted(
            [interest.label, interest.weight] for interest in profile.interests if not interest.learned
        ),
        "mutes": sorted(mute.label for mute in user.mutes.list()),
        "feeds": sorted([feed.title, feed.section, feed.priority, feed.paused] for feed in user.feeds.list()),
        "saved": sorted([item.title, states[item.id].rating, list(states[item.id].tags)] for item in saved),
        "opened": sorted([item.title, states[item.id].rating] for item in history),
        "searches": [[search.name, search.query] for search in inbox.searches.list()],
        "rules": sorted(rule.datalog for rule in user.rules.list() if rule.own),
        "switched off": [name for name, on in user.toggles().items() if not on],
    }


def whole(graph, token):
    """All that a home or a backup carries."""
    reader, accounts = graph.user("reader"), Accounts(graph.engine)
    return {
        "reader": personal(reader),
        "public items": sorted(item.title for item in graph.items()),
        "the reader's items": sorted([item.id, item.title, item.summary] for item in reader.items()),
        "found by words": sorted(item.title for item in reader.items(query="lighthouse")),
        "found by concept": sorted(item.title for item in reader.items(about="Pastimes")),
        "unread": {feed.title: feed.unread for feed in reader.inbox.feeds()},
        "groups": [group.name for group in reader.groups.list()],
        "ontologies": {each.name: each.concepts for each in graph.ontologies.list() if each.origin == "own"},
        "administrators": {name: accounts.verify(name, password).admin for name, password in PASSWORDS.items()},
        "token's holder": Tokens(graph.engine).verify(token, "api").name,
    }
