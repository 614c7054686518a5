"""Items and queries in other languages than English."""

from datetime import UTC, datetime

import numpy as np

from graphrec.annotation import embeddings
from graphrec.annotation.embeddings import embed, multilingual_vectors
from graphrec.errors import SetupError
from graphrec.ingest import languages
from graphrec.runtime.models import multilingual_model
from graphrec.store.revisions import current_revisions

# For each language: a headline on an earthquake, and the place that it names, inflected or joined to an article.
QUAKES = {
    "de": ("Schweres Erdbeben erschüttert Grönlands Westküste und zerstört Häuser", "Greenland"),
    "es": ("Un fuerte terremoto sacude el sur de Marruecos y deja decenas de heridos", "Morocco"),
    "fr": ("Un puissant séisme frappe le nord de l'Algérie et fait plusieurs blessés", "Algeria"),
    "it": ("Forte terremoto a Milano, in Italia, molte persone sono scese in strada", "Milan"),
    "nl": ("Zware aardbeving treft het zuiden van Griekenland, veel huizen verwoest", "Greece"),
    "pl": ("Silne trzęsienie ziemi w Stanach Zjednoczonych, są ranni i zniszczenia", "United States"),
    "pt": ("Forte sismo atinge o leste da Turquia e deixa dezenas de feridos", "Turkey"),
}
GERMAN = [
    {"id": "quake", "title": QUAKES["de"][0]},
    {"id": "match", "title": "Der Stürmer schießt drei Tore und seine Mannschaft gewinnt das Pokalfinale"},
    {"id": "rates", "title": "Die Notenbank erhöht wegen der hohen Inflation erneut die Zinsen"},
]


def ids(hits):
    return [hit.item.id for hit in hits]


def about(graph, id):
    return {
        label
        for (label,) in graph.engine.database.run("MATCH (:Item {id: $id})-[:ABOUT]->(c) RETURN c.label", {"id": id})
    }


def test_a_language_counts_once_it_is_more_than_a_stray_headline(graph, monkeypatch):
    database, downloads = graph.engine.database, []
    monkeypatch.setattr(embeddings, "has_multilingual_model", lambda: False)
    monkeypatch.setattr(languages, "multilingual_model", lambda: downloads.append(1))
    graph.import_items([{"id": f"en{n}", "title": f"Report {n} on the harvest"} for n in range(110)])
    graph.import_items([{"id": "stray", "title": "Como agua para chocolate"}])
    assert current_revisions(database).languages == ()
    graph.import_items([{"id": "es", "title": "El Gobierno aprueba los presupuestos"}])
    assert current_revisions(database).languages == ("es",) and not downloads
    stored = dict(database.run("MATCH (item:Item) RETURN item.id, item._language", {}))
    assert (stored["en0"], stored["es"]) == ("en", "es")


def test_english_interests_searches_and_mutes_reach_seven_languages(graph, reader):
    multilingual_model()
    english = {"id": "en", "title": "Denmark says that Greenland is not for sale"}
    graph.import_items([english, *GERMAN[1:], *({"id": code, "title": title} for code, (title, _) in QUAKES.items())])
    assert current_revisions(graph.engine.database).languages == tuple(QUAKES)
    for code, (_, place) in QUAKES.items():
        assert place in about(graph, code), code
    assert set(ids(reader.search("Greenland"))) == set(ids(reader.search("Grönland"))) == {"en", "de"}
    assert ids(reader.search("central bank raises interest rates"))[0] == "rates"
    assert ids(reader.search("hausse des taux d'intérêt"))[0] == "rates"
    assert reader.follow("Groenland").label == "Greenland" and reader.follow("island").label != "Iceland"

    follower = graph.user("follower")
    follower.follow("natural disasters")
    assert set(ids(follower.rank([*QUAKES, "en", "match", "rates"]))[:7]) == set(QUAKES)
    follower.mute("earthquakes")
    # The Polish and Portuguese words for an earthquake are missed.
    assert set(ids(follower.recommend())) - {"pl", "pt"} == {"en", "match", "rates"}


def test_a_failed_download_loses_nothing_and_stored_embeddings_are_replaced_later(graph, reader, monkeypatch, caplog):
    def unreachable():
        raise SetupError("Could not download it.")

    reader.follow("Wahlen und Parteien")
    with monkeypatch.context() as patch:
        patch.setattr(embeddings, "has_multilingual_model", lambda: False)
        patch.setattr(languages, "multilingual_model", unreachable)
        graph.import_items(GERMAN)
        assert "Could not download it." in caplog.text
        assert about(graph, "quake") == {"Greenland"} and ids(reader.search("Zinsen")) == ["rates"]
    # As an earlier version left it.
    graph.engine.database.run("MATCH (i:Item {id: 'rates'}) REMOVE i._language, i._provisional SET i:Changed", {})
    multilingual_model()
    graph.import_items([{"id": "en", "title": "The new phone has a larger screen"}])
    assert "Earthquake" in about(graph, "quake") and "Inflation" in about(graph, "rates")
    stored = dict(graph.engine.database.run("MATCH (item:Item) RETURN item.id, item._embedding", {}))
    [(followed,)] = graph.engine.database.run("MATCH ()-[follows:FOLLOWS]->() RETURN follows._embedding", {})
    assert (
        followed
        == embeddings.pack(embed("Wahlen und Parteien", ("de",)))
        != embeddings.pack(embed("Wahlen und Parteien"))
    )
    assert all(stored[item["id"]] == embeddings.pack(embed(item["title"], ("de",))) for item in GERMAN)


def test_translations_get_nearly_the_same_vector_and_english_names_keep_theirs():
    english, german, other = multilingual_vectors(["The cat sleeps", "Die Katze schläft", "Steuern steigen stark"])
    assert english @ german > 0.95 and english @ other < 0.2
    assert (
        embed("Klimawandel", ("de",)) @ embed("climate change") > 0.6 > embed("Klimawandel") @ embed("climate change")
    )
    for text in ("Putin", "Kubernetes", "Die Hard", ""):
        assert np.array_equal(embed(text, ("de", "pl")), embed(text))


def test_reports_fold_across_languages_under_one_that_the_reader_reads(graph):
    multilingual_model()
    reports = {
        "de": ("Schweres Erdbeben in Marokko: Dutzende Tote", "Ein starkes Erdbeben hat Marokko erschüttert."),
        "en": ("Strong earthquake kills dozens in Morocco", "A strong earthquake has shaken the south of Morocco."),
        "elsewhere": ("Strong earthquake kills dozens in Peru", "A strong earthquake has shaken the north of Peru."),
        "read-de": (GERMAN[1]["title"], ""),
        "read-en": ("The new phone has a larger screen", ""),
    }
    graph.import_items(
        {"id": id, "title": title, "summary": summary, "source": id, "published": datetime.now(UTC)}
        for id, (title, summary) in reports.items()
    )
    for language, other in ("de", "en"), ("en", "de"):
        reader = graph.user(language)
        reader.record(f"read-{language}", "click")
        [hit] = reader.search("Morocco")[:1]
        assert (hit.item.id, [report.id for report in hit.also]) == (language, [other])
