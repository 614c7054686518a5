import csv
import html
import io
import re
from datetime import UTC, date, datetime, timedelta

import pytest

from graphrec.accounts import Tokens
from graphrec.errors import InputError

DISASTERS = "urn:graphrec:concept:natural-disaster"
LAST = date(2024, 3, 29)
PRIVATE = """<rss version="2.0"><channel><title>Log</title>
<item><title>Earthquake shakes Ghana</title><pubDate>Fri, 29 Mar 2024 09:00:00 GMT</pubDate></item></channel></rss>"""


@pytest.fixture(autouse=True)
def archive(graph, publisher):
    """Three weeks of Chile, then a week in which Japan comes up and Chile goes on. Only one reader has Ghana."""
    rows = [("Earthquake shakes Chile", age) for age in range(0, 28, 2)]
    rows += [("=1+1 Earthquake shakes Japan", age) for age in range(5)] + [("Tea is dear in Japan", 0)]
    noon = datetime(2024, 3, 29, 12, tzinfo=UTC)
    graph.import_items(
        {"id": f"{title} {age}", "title": title, "published": noon - timedelta(age)} for title, age in rows
    )
    graph.user("owner").subscribe(publisher.serve("/log.xml", PRIVATE))


def test_the_library_and_the_api_count_what_each_reader_may_see(graph, app, reader, client):
    analysis = reader.concepts.analyse("natural disasters")
    assert (analysis.days[-1].day, analysis.days[-1].items, analysis.period.items) == (LAST, 2, 19)
    assert [(one.label, one.items) for one in analysis.together] == [("Earthquake", 19), ("Chile", 14), ("Japan", 5)]
    assert (analysis.recent.items, analysis.earlier.items) == (9, 10)
    # SciPy's chi2_contingency([[5, 4], [0, 10]], correction=False, lambda_="log-likelihood") gives the score.
    assert [(one.label, one.recent, one.earlier, one.score) for one in analysis.rising] == [("Japan", 5, 0, 9.54)]
    assert "Ghana" in {one.label for one in graph.user("owner").concepts.analyse(DISASTERS).together}
    assert list(reader.concepts.items(DISASTERS, "Ghana")) == []

    before = reader.concepts.analyse(DISASTERS, "2024-03-19", "2024-03-22")
    assert ([(one.label, one.items) for one in before.together], before.rising) == (
        [("Chile", 2), ("Earthquake", 2)],
        [],
    )
    assert reader.concepts.analyse(DISASTERS, until=date.min).period.items == 0
    with pytest.raises(InputError, match="before it begins"):
        reader.concepts.analyse(DISASTERS, LAST, "2024-01-01")

    def api(path, **asked):
        return client.get(f"/api/v1/concept/{path}", query_string={"concept": DISASTERS, **asked}, headers=token).json

    token = {"Authorization": f"Bearer {Tokens(graph.engine).create('reader', 'script')[1]}"}
    assert api("analysis", since="2024-03-28")["period"] == {"since": "2024-03-28", "until": "2024-03-29", "items": 3}
    listed = api("items", together="Japan", until="2024-03-26")["results"]
    assert [item["id"][-7:] for item in listed] == ["Japan 3", "Japan 4"]


def test_each_figure_leads_to_as_many_stories_and_is_exported_as_text(client):
    def links(page, pattern):
        return [(html.unescape(link), *more) for link, *more in re.findall(rf'href="(/concept[^"#]+){pattern}', page)]

    page = client.get("/concept", query_string={"uri": DISASTERS}).text
    figures = links(page, r'#stories" aria-label="[^:]+: (\d+)')[-2:] + links(
        page, r'#stories">\s+<bdi>.*?figure">(\d+)'
    )
    assert [count for _, count in figures] == ["1", "2", "5", "14", "5", "19"]
    for link, count in figures:
        assert client.get(f"{link}&stories=100").text.count("data-story=") == int(count), link

    exports = links(client.get(figures[4][0]).text, '"( download)')
    days, rising, together, stories = (list(csv.DictReader(io.StringIO(client.get(link).text))) for link, _ in exports)
    assert days[-1] == {"day": "2024-03-29", "items": "2"}
    assert (rising[0]["label"], together[1]["label"], together[1]["items"]) == ("Japan", "Chile", "14")
    assert [row["title"] for row in stories] == ["'=1+1 Earthquake shakes Japan"] * 5
    for wrong in ("since=soon", "table=users"):
        assert client.get(f"/concept/export?uri={DISASTERS}&{wrong}").status_code == 400
