from datetime import UTC, datetime, timedelta

import pytest

from graphrec.export import jsonable

NOW = datetime(2026, 3, 10, tzinfo=UTC)
TITLES = [
    *(f"Earthquake shakes {place}" for place in ("Chile", "Japan", "Peru", "Nepal")),
    *(f"Football final is played in {place}" for place in ("Spain", "Italy", "Brazil", "Ghana")),
    "Hurricane nears Florida",
    "Opera house reopens in Vienna",
    "Zebra escapes from a circus",
]


@pytest.fixture
def stories():
    return [
        {"id": str(n), "title": title, "url": f"https://example.org/{n}", "published": NOW - timedelta(hours=n)}
        for n, title in enumerate(TITLES)
    ]


@pytest.fixture
def lived_in(graph, reader, stories):
    """A graph whose reader has done a little of everything."""
    graph.import_items(stories)
    reader.follow("natural disasters", 0.8)
    reader.follow("things that go bump")
    for minute, (item, rating) in enumerate({"0": 9, "1": 10, "2": 8, "4": 2, "5": 1}.items()):
        reader.rate(item, rating, NOW - timedelta(days=1, minutes=minute))
    reader.record("6", "skip", NOW)
    reader.record("9", "click", NOW - timedelta(minutes=5))
    reader.record_query("florida", NOW - timedelta(minutes=2))
    reader.inbox.save("9", NOW)
    reader.inbox.tag("9", "später", NOW)
    reader.inbox.searches.save("Quakes", "earthquake", about="Chile", use=["profile"])
    graph.explorer.saved("reader").save("Beat", "RETURN $name, $more", {"name": "Chile", "more": None})
    reader.mute("zebra")
    reader.mute("Ghana", datetime(2100, 1, 1, tzinfo=UTC))
    reader.rules.switch_off(reader.rules.list()[0])
    reader.rules.add('likes(X) :- about(X, "Florida"), mentions(X, hurricanes).')
    reader.rules.add("about:Florida", "top")
    reader.rules.switch_off(reader.rules.add("about:golf -hurricane", "hide"))
    reader.set_toggles(set(reader.toggles()) - {"trending"})
    reader.set_variety(0.2, 0)
    return graph


@pytest.fixture
def rankings():
    def rankings(user):
        everything = [str(n) for n in range(len(TITLES))]
        lists = user.recommend(at=NOW), user.search("earthquake", at=NOW), user.rank(everything, at=NOW)
        return [
            [(hit.item.id, round(hit.score, 6), sorted(reason.text for reason in hit.reasons)) for hit in hits]
            for hits in lists
        ] + [jsonable(user.inbox.searches.list())]

    return rankings
