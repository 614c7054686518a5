"""Names that are learned from items, and what Wikimedia adds to them."""

import json
from dataclasses import replace
from urllib.parse import parse_qsl, urlsplit

import pytest
from loopback import Loopback

from graphrec.errors import FetchError, NotFoundError
from graphrec.knowledge.candidates import candidates, prose
from graphrec.sources.wikimedia import Wikimedia
from graphrec.store.revisions import current_revisions

SENTENCES = [
    "The harbour will reopen next week, {} told reporters after the meeting.",
    "Critics say that {} has ignored every warning about rising costs.",
    "A judge ruled yesterday that {} must hand over the documents.",
    "Fans cheered when {} said he would stay for another season.",
]
NAME = "David Quillfeather"


def stories(name=NAME, sentences=SENTENCES[:3]):
    return [{"id": f"{name}{n}", "summary": sentence.format(name)} for n, sentence in enumerate(sentences)]


def learned(graph):
    query = (
        "MATCH (concept:Concept {ontology: 'learned'}) WHERE concept.retired IS NULL RETURN concept.label, concept.kind"
    )
    return dict(map(tuple, graph.engine.database.run(query, {})))


@pytest.fixture
def configure(graph, monkeypatch):
    return lambda **given: monkeypatch.setattr(graph.engine.annotating, "_settings", replace(graph.settings, **given))


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("On Monday Prime Minister Ana de Quill spoke", {"Prime", "Ana de Quill"}),
        ("shares of ZQX Corp. rose after the CFO left", {"ZQX"}),
        ("Zorbia's Omar al-Quill resigned on Tuesday", {"Zorbia", "Omar al-Quill"}),
        ("Local Man Wins Giant Prize Again", set()),
    ],
)
def test_candidates(text, found):
    assert set(candidates(prose(text))) == found


def test_a_name_is_learned_before_its_batch_is_annotated(graph, about, annotated):
    before = current_revisions(graph.engine.database)
    graph.import_items(stories())
    after = current_revisions(graph.engine.database)
    assert learned(graph) == {NAME: "person"}
    assert NAME in about(f"{NAME}0")
    assert len(annotated) == 3
    assert (after.ontology == before.ontology, after.names == before.names) == (True, False)


def test_names_that_differ_in_a_sign_are_learned_apart(graph):
    plus = stories("Zorbex+ Corp.", SENTENCES[1:])
    graph.import_items(stories("Zorbex Corp.") + plus)
    assert learned(graph) == {"Zorbex": "organisation", "Zorbex+": "organisation"}


def test_earlier_items_get_the_name_and_a_removed_name_stays_away(graph, about):
    first, second, third, fourth = stories("Zorbex Corp.", SENTENCES)
    graph.import_items([first, second])
    assert learned(graph) == {}
    graph.import_items([third])
    assert learned(graph) == {"Zorbex": "organisation"}
    assert "Zorbex" in about(first["id"])
    graph.ontologies.remove_concept("Zorbex")
    graph.import_items([fourth])
    assert learned(graph) == {}


@pytest.mark.parametrize(
    "items",
    [
        stories(sentences=[SENTENCES[0] + ending for ending in ("", " More follows.", " Updated.")]),
        stories("Quillfeather"),
        stories(sentences=[f"By {{}} {sentence.format('he').lower()}" for sentence in SENTENCES]),
        [item | {"authors": [NAME]} for item in stories()],
        [{"id": item["id"], "title": item["summary"].title()} for item in stories()],
        stories("Microsoft Holdings Inc."),
    ],
    ids=["one story", "surname", "byline", "author", "headline", "known"],
)
def test_what_is_not_learned(graph, items):
    graph.import_items(items)
    assert learned(graph) == {}


def test_population_can_be_switched_off(graph, configure):
    configure(population_items=0)
    graph.import_items(stories())
    assert learned(graph) == {}


def test_a_name_from_a_private_feed_is_known_to_its_subscriber_alone(graph, reader, tmp_path):
    entries = "".join(
        f"<item><guid>{i['id']}</guid><description>{i['summary']}</description></item>" for i in stories()
    )
    with Loopback() as site:
        reader.subscribe(site.serve("/feed", f'<rss version="2.0"><channel><title>T</title>{entries}</channel></rss>'))
    uri = graph.ontologies.describe(NAME, "reader").concept.uri
    assert NAME not in [concept.label for concept in graph.find_concepts(NAME)]
    for name in (NAME, uri):
        with pytest.raises(NotFoundError):
            graph.ontologies.describe(name, "stranger")
    assert graph.ontologies.export(tmp_path / "names.ttl", "learned") == 0


def claim(number, **more):
    value = {"value": {"entity-type": "item", "numeric-id": number}, "type": "wikibase-entityid"}
    return {"mainsnak": {"snaktype": "value", "datavalue": value}, "rank": "normal", **more}


ENTITIES = {
    "Q900001": {
        "labels": {"mul": {"language": "mul", "value": "David J. Quillfeather"}},
        "descriptions": {"en": {"language": "en", "value": "harbour master"}},
        "aliases": {"en": [{"language": "en", "value": "Davy Quill"}]},
        "claims": {
            "P31": [claim(5)],
            "P106": [claim(900002), {"mainsnak": {"snaktype": "novalue"}, "rank": "normal"}],
            "P27": [claim(142), claim(29, qualifiers={"P582": []}), claim(38, rank="deprecated")],
        },
    },
    "Q900002": {"labels": {"en": {"language": "en", "value": "actor"}}, "aliases": []},
    "Q900003": {"descriptions": {"en": {"language": "en", "value": "video game"}}, "claims": []},
}
PAGES = {
    NAME: {"wikibase_item": "Q900001"},
    "Zorbex": {"wikibase_item": "Q900003"},
    "Quillex": {"wikibase_item": "Q900004", "disambiguation": ""},
}


def parameters(request):
    return dict(parse_qsl(urlsplit(request.path).query))


def answer(request):
    asked = parameters(request)
    if asked["action"] == "wbgetentities":
        ids = asked["ids"].split("|")
        return json.dumps({"entities": {id: {"id": id, **ENTITIES.get(id, {"missing": ""})} for id in ids}})
    titles = asked["titles"].split("|")
    if "ppcontinue" not in asked:
        pages = [{"title": title} for title in titles]
        return json.dumps({"continue": {"ppcontinue": "7", "continue": "||"}, "query": {"pages": pages}})
    pages = [{"title": t, **({"pageprops": PAGES[t]} if t in PAGES else {"missing": True})} for t in titles]
    return json.dumps({"batchcomplete": True, "query": {"pages": pages}})


@pytest.fixture
def site():
    with Loopback() as site:
        site.serve("/api", answer)
        yield site


@pytest.fixture
def consent(site, configure):
    def give(contact="operator@example.org"):
        configure(wikimedia_contact=contact, wikipedia_api=site.url("/api"), wikidata_api=site.url("/api"))

    return give


def test_nothing_is_sent_without_consent_and_each_name_is_asked_once_with_it(graph, site, consent, about):
    consent("")
    graph.import_items([*stories(), *stories("Zorbex Corp."), *stories("Quillex Corp."), *stories("Vatex Corp.")])
    assert len(learned(graph)) == 4
    assert site.requests == []

    consent()
    graph.import_items([{"id": "alias", "summary": "The prize went to Davy Quill this year."}])
    described = graph.ontologies.describe(NAME)
    assert (described.concept.wikidata, described.concept.aliases[0]) == ("Q900001", "David J. Quillfeather")
    assert [concept.uri for concept in described.broader] == ["urn:graphrec:concept:actor"]
    assert [(related.concept.label, related.relation) for related in described.related] == [("France", "citizenship")]
    assert NAME in about("alias")
    assert learned(graph) == {NAME: "person", "Zorbex": "thing", "Quillex": "organisation", "Vatex": "organisation"}
    for request in site.requests:
        assert "operator@example.org" in request.headers["User-Agent"]
        assert parameters(request)["maxlag"] == "5"

    site.requests.clear()
    graph.import_items([{"id": "more", "summary": "Another day."}])
    assert site.requests == []


@pytest.mark.parametrize(
    ("failure", "message"),
    [
        (("", 429, {"Retry-After": "120"}), "pause of 120 seconds"),
        (("", 503, {"Retry-After": "Fri, 01 Jan 2100 00:00:00 GMT"}), "pause of 604800 seconds"),  # a week at most
        (('{"error": {"code": "maxlag", "info": "A replica is behind"}}', 200, {"Retry-After": "60"}), "pause of 60"),
        (('{"error": {"code": "no-such-entity"}}', 200, {}), "no-such-entity"),
        (("<html>Closed</html>", 200, {}), "did not answer as"),
        (("", 500, {}), "status 500"),
    ],
)
def test_the_client_names_a_failure_and_does_not_insist(site, failure, message):
    url = site.serve("/api", *failure)
    with pytest.raises(FetchError, match=message):
        Wikimedia("me", url, url).articles(["Zorb"])
    assert len(site.requests) == 1


@pytest.mark.parametrize("failure", [("", 429, {"Retry-After": "120"}), ("", 500, {})])
def test_a_failure_spares_the_import_and_is_tried_again_after_a_pause(graph, site, consent, caplog, failure):
    consent()
    site.serve("/api", *failure)
    assert graph.import_items(stories()).added == 3
    graph.import_items([{"id": "more", "summary": "Another day."}])
    assert len(site.requests) == 1
    assert "looked up later" in caplog.text
    assert "Quillfeather" not in caplog.text

    site.serve("/api", answer)
    graph.engine.database.write("population/release_wikimedia", seconds=0)
    graph.import_items([{"id": "later", "summary": "A later day."}])
    assert graph.ontologies.concept(NAME).wikidata == "Q900001"


def test_the_client_asks_for_fifty_ids_at_most_and_waits_out_a_short_lag(site):
    lags = [('{"error": {"code": "maxlag"}}', 200, {"Retry-After": "0"})]
    url = site.serve("/api", lambda request: lags.pop() if lags else answer(request))
    found = Wikimedia("me", url, url).entities(f"Q{900001 + n}" for n in range(60))
    assert found.keys() == ENTITIES.keys()
    assert [parameters(request)["ids"].count("Q") for request in site.requests] == [50, 50, 10]


def test_the_client_follows_redirects_but_not_into_sections(site):
    query = {
        "normalized": [{"from": "al-Quill", "to": "Al-Quill"}],
        "redirects": [{"from": "Al-Quill", "to": "Quill"}, {"from": "Zorb", "to": "Quill", "tofragment": "Family"}],
        "pages": [{"title": "Quill", "pageprops": {"wikibase_item": "Q7"}}, {"title": "%27", "invalid": True}],
    }
    url = site.serve("/api", json.dumps({"query": query}))
    assert Wikimedia("me", url, url).articles(["al-Quill", "Zorb", "%27"]) == {"al-Quill": ("Q7", True)}


def test_the_client_gives_up_on_an_answer_that_never_ends(site):
    url = site.serve("/api", '{"continue": {"ppcontinue": "1"}}')
    with pytest.raises(FetchError, match="never finishes"):
        Wikimedia("me", url, url).articles(["Zorb"])
