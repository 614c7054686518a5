import pytest

from graphrec.errors import InputError


def linked(graph, text):
    return {text[mention.start : mention.end]: mention.concept for mention in graph.annotate(text)}


def labels(graph, text):
    return {concept.label for concept in linked(graph, text).values()}


def weights(graph, **item):
    graph.import_items([{"id": "1", **item}])
    return {
        row["label"]: row["weight"]
        for row in graph.cypher("MATCH ()-[a:ABOUT]->(c) RETURN c.label AS label, a.weight AS weight")
    }


@pytest.mark.parametrize(
    ("text", "word", "uri"),
    [
        ("Apple unveils a thinner laptop and a new iPhone", "Apple", "concept:apple-inc"),
        ("Voters in Turkey go to the polls as Ankara tightens security", "Turkey", "place:TR"),
        ("Protesters in Tbilisi want Georgia to join the European Union", "Georgia", "place:GE"),
        ("Storms cut power in Atlanta and across northern Georgia", "Georgia", "place:US-GA"),
        ("The king of Jordan met ministers from Egypt in Amman", "Jordan", "place:JO"),
        ("Michael Jordan led the Chicago Bulls, and Jordan scored forty", "Jordan", "concept:michael-jordan"),
        ("Apple growers near Seattle expect a record crop in Washington", "Washington", "place:US-WA"),
        ("Shares of Amazon rose as its cloud computing sales grew", "Amazon", "concept:amazon"),
        ("Two hurricanes are forming in the Atlantic", "hurricanes", "concept:hurricane"),
        ("A strong earthqauke destroyed homes overnight", "earthqauke", "concept:earthquake"),
        ("U.S. AND IRAN RESUME NUCLEAR TALKS", "U.S.", "place:US"),
        ("Wheat Exports From Canada Set A Record", "Canada", "place:CA"),
        ("Floods close roads in Sao Paulo", "Sao Paulo", "place:3448439"),
        ("A new museum opens in London, England", "London", "place:2643743"),
    ],
)
def test_a_name_gets_its_sense(shared_graph, text, word, uri):
    assert linked(shared_graph, text)[word].uri == f"urn:graphrec:{uri}"


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("Bake the apple with cinnamon and serve it warm", "apple"),
        ("Roast the turkey for three hours before dinner", "turkey"),
        ("Come and join us for a walk", "us"),
        ("WHO WILL TELL US THE ANSWER", "US"),
        ("The baker Emma Jordan has opened a second shop", "Jordan"),
        ("Mobile phones are banned in class", "Mobile"),
        ("Nice weather is expected all weekend", "Nice"),
    ],
)
def test_an_everyday_word_is_not_taken_for_a_name(shared_graph, text, word):
    found = linked(shared_graph, text).get(word)
    assert found is None or found.kind == "topic"


@pytest.mark.parametrize(
    ("label", "names", "words"),
    [
        ("Go", ["From Python To Go", "error handling in go", "Go 1.26 is released"], ["Workers Go On Strike"]),
        ("Rust", ["a tour of rust's standard library"], ["Removing Rust From Cast Iron", "Rust Belt Voters Wait"]),
        ("Swift", ["Swift Concurrency Explained"], ["Swift announces a new album and tour"]),
        ("C", ["Parsing JSON in C"], ["Vitamin C Does Not Cure Colds", "Startup raises Series C"]),
        ("R", ["Tidy Data Analysis With R"], ["Senator Smith (R) wins again"]),
        ("Nix", ["My Nix Setup"], ["Senate Moves To Nix Tax Credit"]),
        ("curl", ["curl 8.20 released"], ["Curling team wins gold"]),
        ("Emacs", ["Notes on emacs"], []),
        ("Large language model", ["What LLMs cannot do"], []),
    ],
)  # fmt: skip
def test_a_short_name_is_told_from_a_word_by_its_field(shared_graph, label, names, words):
    assert [text for text in names + words if label in labels(shared_graph, text)] == names


def test_the_feed_and_the_address_tell_what_an_item_is_about(graph):
    items = {
        "site": {"title": "Two years later", "url": "https://blog.rust-lang.org/2026/two.html"},
        "path": {"title": "Two years later", "url": "https://github.com/someone/emacs-notes"},
        "feed": {"title": "Rust At Scale", "source": "Lobsters"},
        "host": {"title": "Two years later", "url": "https://www.youtube.com/index.php?q=emacs"},
        "lookalike": {"title": "Two years later", "url": "https://go.dev.example.org/"},
    }
    graph.import_items([{"id": key, **item} for key, item in items.items()])
    found = graph.cypher("MATCH (i)-[:ABOUT]->(c) WHERE c.kind <> 'topic' RETURN i.id AS id, c.label AS label")
    assert {(row["id"], row["label"]) for row in found} == {("site", "Rust"), ("path", "Emacs"), ("feed", "Rust")}


@pytest.mark.parametrize(
    ("title", "wrong"),
    [
        ("In her new novel The Flood, a family falls apart", {"Floods"}),
        ('The book "Murder in Paris" wins a prize', {"Murder", "Paris"}),
        ("Why 'Civil War' Is The Film Of The Year", {"Civil war"}),
    ],
)
def test_the_title_of_a_work_is_no_subject(graph, title, wrong):
    assert {graph.find_concepts(label)[0].label for label in wrong} == wrong
    assert wrong.isdisjoint(weights(graph, title=title))


def test_the_river_is_not_the_company(shared_graph):
    assert linked(shared_graph, "Loggers in Brazil are clearing forest along the Amazon")["Amazon"].kind == "place"


def test_names_are_never_matched_loosely(shared_graph):
    assert labels(shared_graph, "Talks with Iran") == {"Iran"}
    assert labels(shared_graph, "A visit to Irak and Australio") == set()


def test_the_longest_name_wins(shared_graph):
    assert labels(shared_graph, "A festival in New Mexico") >= {"New Mexico"}
    assert "Mexico" not in labels(shared_graph, "A festival in New Mexico")


def test_other_languages_match_names_and_attract_no_english_topics(shared_graph):
    german = "Die Regierung war gegen das Gift in der Stadt und hat mit Angela Merkel darüber gesprochen, was nun kommt"
    assert labels(shared_graph, german) == {"Angela Merkel"}
    french = "Le chat mange du pain dans un coin de la cuisine pendant que nous regardons les nouvelles de Paris"
    assert labels(shared_graph, french) <= {"Paris"}


def test_the_title_counts_most_and_the_content_least(graph):
    found = weights(graph, title="News from Kenya", summary="It also concerns Peru.", content="And lastly, Norway.")
    assert found["Kenya"] > found["Peru"] > found["Norway"] > 0


def test_a_topic_is_found_without_being_named(graph):
    assert "Archaeology" in weights(graph, title="Diggers uncover ancient sealed coffins and buried ruins")


def test_publishers_tags_name_topics(graph):
    assert "Cricket" in weights(graph, title="A long afternoon", tags=["Cricket"])


def test_debris_and_credits_are_not_subjects(graph):
    found = weights(
        graph, title="Japan #39;s exports rise (Reuters)", summary="Reuters - Japan&#39;s <b>exports</b> rose."
    )
    assert "Japan" in found
    assert "Reuters" not in found


def test_annotating_stores_nothing_and_has_a_limit(graph):
    before = graph.counts()
    assert graph.annotate("") == []
    assert graph.annotate("Hurricane \ud800 in Florida")[-1].concept.label == "Florida"
    assert graph.counts() == before
    with pytest.raises(InputError, match="1,000,000 characters"):
        graph.annotate("a" * 1_000_001)


@pytest.mark.parametrize(
    ("typed", "label"),
    [
        ("natural disasters", "Natural disasters"),
        ("natural dis", "Natural disasters"),
        ("huricane", "Hurricane"),
        ("SÃO PAULO", "São Paulo"),
        ("typhoons", "Hurricane"),
        ("urn:graphrec:place:AU", "Australia"),
    ],
)
def test_concepts_are_found_by_name(shared_graph, typed, label):
    assert shared_graph.find_concepts(typed)[0].label == label


@pytest.mark.parametrize("typed", ["", "*", '"', "a:b\\", "(((", "zzzzqqq~2"])
def test_finding_concepts_takes_no_syntax(shared_graph, typed):
    assert all(concept.label for concept in shared_graph.find_concepts(typed))
