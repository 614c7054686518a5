from dataclasses import replace
from itertools import combinations

import pytest
from playwright.sync_api import expect

DESKTOP, PHONE = {"width": 1280, "height": 800}, {"width": 360, "height": 740}
STORM = "Hurricane nears Florida"


@pytest.fixture(autouse=True)
def story(graph, monkeypatch):
    graph.import_items([{"id": "storm", "title": STORM}])
    monkeypatch.setattr(graph, "settings", replace(graph.settings, cypher_seconds=120))  # for a busy machine


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def write(page, editor, text):
    page.locator(f".{editor} textarea").last.press("Control+a")
    page.keyboard.insert_text(text)


def places(page):
    return dict(
        page.locator("[data-node]").evaluate_all("all => all.map(g => [g.dataset.node, g.getAttribute('transform')])")
    )


@pytest.mark.parametrize(("viewport", "scripts"), [(DESKTOP, True), (PHONE, False)], ids=["desktop", "plain phone"])
def test_browse_to_a_concept_then_follow_mute_edit_and_query_it(visit, viewport, scripts):
    page = visit(viewport=viewport, java_script_enabled=scripts)
    main = page.get_by_role("main")
    page.goto("/concepts")
    assert fits(page)
    main.get_by_role("link", name="Disasters and accidents").first.click()
    page.get_by_label("Narrower").get_by_role("link", name="Natural disasters").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Natural disasters")
    expect(page.get_by_label("Recent stories")).to_contain_text(STORM)
    assert fits(page)

    main.get_by_role("button", name="Follow", exact=True).click()
    expect(main.get_by_role("button", name="Following", pressed=True)).to_be_visible()
    page.locator(".concept-actions summary").click()
    page.locator(".concept-actions").get_by_role("button", name="For a week").click()
    expect(main).to_contain_text("Your mutes hide 1 story")

    page.get_by_text("Add a relation").click()
    page.locator("select[name=relation]").select_option("related")
    page.get_by_label("Other concept").fill("Tennis")
    if scripts:
        page.get_by_role("option", name="Tennis").first.click()
    page.get_by_role("button", name="Add relation").click()
    expect(page.get_by_label("Related", exact=True)).to_contain_text("Tennis")

    page.get_by_role("link", name="See it in the explorer").click()
    expect(page.locator("graph-drawing" if scripts else "table")).to_contain_text("Tennis")
    expect(page.locator("table")).to_be_visible(visible=not scripts)
    write(page, "query", "RETURN 6 * 7 AS answer")
    page.get_by_role("button", name="Run").click()
    expect(page.get_by_role("cell")).to_have_text(["42"])
    assert fits(page)


def test_the_manuals_exploration(page, reader, audit):
    reader.follow("natural disasters")
    page.goto("/search?q=hurricane+florida")
    page.locator(".why > summary").first.click()
    page.locator(".reasons li", has_text="You follow").get_by_role("link", name="Path").first.click()
    expect(page.get_by_label("In words")).to_contain_text("You follow Natural disasters")
    page.get_by_role("button", name="Concept: Natural disasters").press("Enter")
    audit(page)
    page.get_by_role("link", name="Open its page").click()
    page.get_by_label("Occurs with", exact=True).get_by_role("link", name="Florida").click()
    with page.expect_download() as download:
        page.get_by_label("Stories with Florida").get_by_role("link", name="CSV").click()
    assert STORM in download.value.path().read_text()
    audit(page)

    page.goto("/explore")
    query = "MATCH path = (:Concept {name: $place})<-[:ABOUT]-()-[:ABOUT]->() RETURN path"
    write(page, "parameters", '{"place": "Florida"}')
    write(page, "query", query)
    page.keyboard.press("Control+Enter")
    expect(page.get_by_label("Hints")).to_contain_text("No Concept has the property name.")
    write(page, "query", query.replace("name", "label"))
    page.get_by_role("button", name="Run").click()
    page.locator("[data-link] text:visible").first.click()
    expect(page.get_by_label("Details", exact=True).get_by_role("term")).to_have_text(["weight"])

    before = places(page)
    page.get_by_role("button", name="Concept: Hurricane").press("Enter")
    page.get_by_role("button", name="Add its neighbours").click()
    expect(page.get_by_label("Details", exact=True)).to_contain_text("BROADER")
    assert before.items() < places(page).items()
    audit(page)
    for format in ("CSV", "JSON", "GraphML"):
        with page.expect_download() as download:
            page.get_by_role("button", name=format).click()
        assert STORM in download.value.path().read_text()

    page.get_by_role("main").get_by_text("Save", exact=True).click()
    page.get_by_label("Name", exact=True).fill("Around a place")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Saved the query")).to_be_visible()
    page.goto("/explore?saved=Around a place&place=Hurricane")
    expect(page.get_by_role("button", name="Concept: Florida")).to_be_visible()


def test_the_editor_completes_and_keeps_a_query_and_200_nodes_can_be_read(visit):
    page = visit(viewport=DESKTOP)
    page.goto("/explore")
    query = page.locator("#editor-query")
    for text, completion in [
        ("MATCH (i:It", "Item"),
        ("MATCH ()-[:BRO", "BROADER"),
        ("MATCH (i:Item) RETURN i.ti", "title"),
    ]:
        write(page, "query", text[:-1])
        page.keyboard.type(text[-1])
        expect(page.locator(".ace_autocomplete .ace_selected")).to_contain_text(completion)
        page.keyboard.press("Enter")
    expect(query).to_have_value(draft := "MATCH (i:Item) RETURN i.title")
    expect(page.locator(".query .ace_keyword")).to_have_text(["MATCH", "RETURN"])
    page.goto("/concepts")
    page.goto("/explore")
    expect(query).to_have_value(draft)

    page.goto("/explore?example=newest")
    write(page, "query", "MATCH path = ()-[:BROADER|INSTANCE_OF*..4]->(:Concept {label: 'Sport'}) RETURN path")
    page.keyboard.press("Control+Enter")
    expect(page.locator("[data-node]")).to_have_count(200)
    expect(page.locator("[data-node][transform]:not(.crowded)").nth(190)).to_be_visible()
    boxes = page.locator("[data-node]:not(.crowded) :is(circle + circle, text)").evaluate_all(
        "all => all.map(e => e.getBoundingClientRect()).map(b => [b.left + 3, b.top + 3, b.right - 3, b.bottom - 3])"
    )
    assert not any(a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3] for a, b in combinations(boxes, 2))

    page.get_by_role("main").get_by_text("History", exact=True).click()
    page.get_by_role("button", name=f"{draft} Not run").click()
    expect(query).to_have_value(draft)
