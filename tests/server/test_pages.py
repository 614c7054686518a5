import io
import re
from datetime import UTC, datetime, timedelta

import pytest

from graphrec.public.text import excerpt, highlighted
from graphrec.server.formatting import age
from graphrec.server.pages.welcome import TOPICS


def searched(graph):
    query = "MATCH ()-[searched:SEARCHED]->(phrase) RETURN phrase.text, searched.at"
    return [tuple(row) for row in graph.engine.database.run(query, {})]


def test_the_url_holds_the_toggles_weights_and_section(client, reader, stories):
    reader.follow("natural disasters")
    plain, personal = [stories["golf"], stories["storm"]], [stories["storm"], stories["golf"]]
    assert client.headlines("/search?q=florida&use=") == plain
    assert client.headlines("/search?q=florida&use=profile,expansion") == personal
    assert client.headlines("/search?q=florida&use=profile,expansion&profile=0") == plain
    assert client.headlines("/search?q=florida&section=Golf") == [stories["golf"]]
    assert client.headlines("/search?q=florida&use=profile&use=expansion&view=compare") == plain + personal
    page = client.get("/search?q=florida").text
    assert "<mark>Florida</mark>" in page
    assert "You follow Natural disasters → " in page
    assert set(re.findall(r'name="use" value="(\w+)" checked', page)) == set(reader.toggles())


def test_only_a_new_query_is_recorded(graph, client, stories):
    assert client.send("/search", q="florida", use="profile").location == "/search?q=florida&use=profile"
    before = searched(graph)
    client.get("/search?q=florida&use=&page=2")
    client.get("/search?q=tea")
    client.send("/search", q="florida", previous="florida")
    assert [text for text, _ in before] == ["florida"]
    assert searched(graph) == before


@pytest.mark.parametrize("path", ["/?use=", "/search?q=bulletin", "/inbox", "/inbox?order=rank", "/latest"])
def test_paging_neither_repeats_nor_drops_what_reading_shifts(graph, client, reader, path):
    graph.import_items({"id": str(n), "title": f"Bulletin {n}"} for n in range(45))
    shown = []
    for page in client.pages(path):
        shown += page
        reader.record(page[0].split()[1], "click")
    assert sorted(shown) == sorted(f"Bulletin {n}" for n in range(45))


def test_a_forgotten_page_goes_by_its_number(graph, client):
    graph.import_items({"id": str(n), "title": f"Bulletin {n}"} for n in range(25))
    assert client.headlines("/?use=&page=2&after=forgotten") == list(client.pages("/?use="))[1]


def test_opening_feeds_the_context_which_can_be_cleared(client, reader, stories):
    assert client.get("/item?id=storm").status_code == 200
    assert reader.profile().context == ()
    opened = client.send("/item/open", id="storm").location
    assert re.search(r'data-strength="\d">Florida', client.get(opened).text)
    client.send("/profile/context/clear")
    assert reader.profile().context == ()


def test_undo_brings_back_the_rating_before(client, stories):
    client.send("/item/rate", id="tea", rating="7")
    to_none = client.notice()["undo"]
    client.send("/item/rate", id="tea", rating="1")
    client.send(client.notice()["undo"])
    assert "7/10" in client.get("/item?id=tea").text
    client.send(to_none)
    assert "/10" not in client.get("/item?id=tea").text


def test_the_profile_editor_keeps_weights_and_signals(client, reader):
    uri = client.get("/profile/concepts?q=criket").json[0]["uri"]
    client.send("/profile/follow", interest="cri", uri=uri, weight="-0.5")
    client.send("/profile/unfollow", interest=uri)
    assert reader.profile().interests == ()
    client.send(client.notice()["undo"])
    assert [(one.label, one.weight) for one in reader.profile().interests] == [("Cricket", -0.5)]
    assert "You want less of" in client.get("/profile").text
    client.send("/profile/signals", use=["fresh"])
    assert [name for name, on in reader.toggles().items() if on] == ["fresh"]


def test_each_suggested_interest_is_a_concepts_own_name(graph):
    assert tuple(graph.ontologies.concept(topic).label for topic in TOPICS) == TOPICS


def test_an_uploaded_list_adds_what_it_can_and_names_the_rest(client, reader, feed):
    opml = f"""<opml><body><outline text="Coast"><outline xmlUrl="{feed}"/></outline>
               <outline text="Lost" xmlUrl="ftp://example.org/lost"/></body></opml>"""
    client.send("/feeds/opml", opml=(io.BytesIO(opml.encode()), "feeds.opml"))
    assert re.search("1 feed could not be added.*/lost: .*Harbour Gazette", client.get("/feeds").text, re.S)
    client.send("/feeds/remove", feed=feed)
    assert reader.subscriptions() == []
    client.send(client.notice()["undo"])
    assert [one.section for one in reader.subscriptions()] == ["Coast"]


def test_a_feeds_last_error_shows(graph, client, feed, publisher):
    client.send("/feeds", url=feed)
    publisher.serve("/gazette.xml", status=404)
    graph.refresh()
    assert re.search("The last reading failed: .*404", client.get("/feeds").text)


def test_bad_input_is_explained_and_kept(client, publisher):
    client.send("/feeds", url=publisher.url("/lost"), next="/feeds")
    assert f'value="{publisher.url("/lost")}"' in client.get("/feeds").text
    paths = ["/search?q=a&profile=much", "/search?q=a&context=nan", "/item", "/item?id=none", "/nowhere", "/?page=x"]
    assert [client.get(path).status_code for path in paths] == [400, 400, 400, 404, 404, 200]
    assert client.send("/feeds/opml", opml=(io.BytesIO(b" " * 5_000_001), "big.opml")).status_code == 413


def test_matches_are_marked_by_stem_and_the_rest_is_escaped():
    marked = highlighted("Storms & <the> cafés", "the storm cafe -amp")
    assert marked == "<mark>Storms</mark> &amp; &lt;the&gt; <mark>cafés</mark>"
    assert "storm" in excerpt("calm " * 200 + "storm " + "calm " * 200, "storms")


def test_ages_are_rounded_down():
    now = datetime(2026, 3, 20, tzinfo=UTC)
    ages = [age(now - timedelta(minutes=minutes), now) for minutes in (-5, 1, 150, 1440, 25_000)]
    assert ages == ["just now", "1 minute ago", "2 hours ago", "1 day ago", "2 Mar 2026"]


def test_an_expression_is_previewed_without_scripts(client, stories):
    page = client.get(client.send("/preview?field=mute", mute="title:florida -golf").location).text
    going = page.partition('aria-label="These go"')[2]
    assert stories["storm"] in going and stories["golf"] not in going and "Mute these" in page
    assert "The nearest are: Hurricane" in client.get("/search?q=about:huricane").text
    assert client.headlines("/search?q=florida&about=Florida&about=golf") == [stories["golf"]]
