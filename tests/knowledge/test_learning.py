"""Terms that are learned from headlines, their variants and links, and who may know of them."""

import pytest
from loopback import Loopback

from graphrec.errors import InputError, NotFoundError

DISTRIBUTION = [
    "Why I moved my laptop from Debian to ZorbOS",
    "ZorbOS ships a faster Linux kernel",
    "Hardening a Linux server that runs ZorbOS",
    "ZorbOS gets an installer at last",
]
COUNCIL = [
    "QWC threatens to strike",
    "Talks with the Quillmouth Wharf Council (QWC) broke down",
    "Who pays for QWC?",
    "Ministers will meet QWC again",
]


def rows(*titles):
    return [{"id": title, "title": title} for title in titles]


def feed(titles):
    entries = "".join(f"<item><guid>{title}</guid><title>{title}</title></item>" for title in titles)
    return f'<rss version="2.0"><channel><title>T</title>{entries}</channel></rss>'


def listed(graph, user=None):
    """Each concept's variants and the targets of its links. What was rejected has a minus."""
    return {
        "-" * one.rejected + one.label: ["-" * name.rejected + name.label for name in one.variants]
        + ["-" * link.rejected + link.target.label for link in one.links]
        for one in graph.ontologies.seen_by(user).learned.list()
    }


def linked(user, item):
    return [reason.text for reason in user.rank([item])[0].reasons if reason.text.startswith("Shares stories")]


def test_terms_are_learned_and_everyday_words_are_not(graph, about):
    sentences = ["Setting up {} on a boat", "{} turns ten", "Nobody understands {}, say critics"]
    terms = "zorbctl", "walnut scheduler", "deep dive", "unzorbing", "Mr Quillson"
    titles = [sentence.format(term) for term in terms for sentence in sentences]
    for title in sentences:
        graph.import_items(rows(*(title.format(term) + f" ({n})" for n, term in enumerate(terms))))
    assert set(listed(graph)) == {"zorbctl", "Walnut scheduler"}
    assert "zorbctl" in about(titles[0] + " (0)")


def test_following_reaches_a_learned_term_until_that_is_rejected(graph, reader, about):
    graph.import_items(rows(*DISTRIBUTION, *COUNCIL))
    graph.import_items(rows(spaced := "Notes on Zorb-OS"))
    assert listed(graph) == {"ZorbOS": ["Zorb-OS", "Linux"], "QWC": ["Quillmouth Wharf Council"]}
    assert "ZorbOS" in about(spaced)
    reader.follow("Linux")
    assert linked(reader, DISTRIBUTION[-1]) == ["Shares stories with what you follow: Linux → ZorbOS"]
    assert DISTRIBUTION[-1] not in [item.id for item in graph.items(about="Linux")]

    learned = graph.ontologies.learned
    learned.reject("ZorbOS", link="Linux")
    learned.reject("Zorb-OS")
    graph.import_items(rows("Ubuntu users try ZorbOS", "Can Linux gamers trust ZorbOS?", "Zorb-OS again"))
    assert listed(graph)["ZorbOS"] == ["-Zorb-OS", "-Linux"]
    assert linked(reader, DISTRIBUTION[-1]) == []
    assert "ZorbOS" not in about(spaced)
    learned.restore("ZorbOS", link="Linux")
    assert linked(reader, DISTRIBUTION[-1])

    reader.follow("QWC")
    learned.reject("QWC")
    graph.import_items(rows(later := "QWC elects a new head"))
    assert "-QWC" in listed(graph)
    assert "QWC" not in about(later) + about(COUNCIL[0])
    assert ("QWC", None) in [(one.label, one.uri) for one in reader.interests()]
    learned.restore("QWC")
    graph.ontologies.add_concept("Quillknotting")  # Equivalents are worked out anew.
    assert listed(graph)["QWC"] == ["Quillmouth Wharf Council"]
    assert "QWC" in about(later)
    with pytest.raises(NotFoundError, match="No link"):
        learned.reject("QWC", link="Linux")


def test_names_variants_and_links_of_a_private_feed_stay_with_its_subscriber(graph, reader, tmp_path):
    stranger = graph.user("stranger")
    graph.import_items(rows(tea := "Tea is dear"))
    with Loopback() as site:
        reader.subscribe(site.serve("/feed", feed(DISTRIBUTION + COUNCIL)))
    assert listed(graph, "stranger") == {}
    with pytest.raises(InputError, match="private feeds"):
        graph.ontologies.seen_by("reader").correct(tea, "ZorbOS", about=True)
    with pytest.raises(NotFoundError):
        graph.ontologies.seen_by("stranger").learned.reject("ZorbOS")

    # Both names become public, but not what the private feed says of them.
    graph.import_items(rows(public := "A week with ZorbOS", "Fishermen sue QWC"))
    assert listed(graph, "reader") == {"ZorbOS": ["Linux"], "QWC": ["Quillmouth Wharf Council"]}
    assert listed(graph, "stranger") == {"ZorbOS": [], "QWC": []}
    for user in (reader, stranger):
        user.follow("Linux")
        assert bool(linked(user, public)) == (user is reader)
        assert ("QWC" in [one.label for one in user.find_concepts("Quillmouth Wh")]) == (user is reader)
    graph.ontologies.export(path := tmp_path / "learned.ttl", "learned")
    assert [word in path.read_text() for word in ("ZorbOS", "Quillmouth", "linux")] == [True, False, False]
