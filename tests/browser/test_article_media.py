import io
import re
import wave

import pytest
from loopback import Loopback
from playwright.sync_api import expect

DRAWING = '<svg xmlns="http://www.w3.org/2000/svg" width="1200" height="300"><circle cx="99" cy="99" r="90"/></svg>'
PLAYER = "https://player.vimeo.com/video/7"


@pytest.fixture
def publisher():
    with Loopback() as site:
        yield site


def minute_of_silence(request):
    """A player can seek only where the server sends ranges."""
    with wave.open(file := io.BytesIO(), "wb") as sound:
        sound.setparams((1, 1, 8000, 0, "NONE", ""))
        sound.writeframes(bytes([128]) * 8000 * 60)
    body, start = file.getvalue(), int(re.search(r"\d+", request.headers["Range"])[0])
    return body[start:], 206, {"Content-Range": f"bytes {start}-{len(body) - 1}/{len(body)}"}


def test_nothing_loads_from_elsewhere_until_it_is_clicked(graph, reader, page, audit, publisher):
    drawing, audio = publisher.serve("/chart.svg", DRAWING), publisher.serve("/tides.wav", minute_of_silence)
    html = f'<p>Twice a day.</p><img src="{drawing}"><pre>{"wide " * 50}</pre><iframe src="{PLAYER}"></iframe>'
    graph.import_items([{"id": "tides", "title": "Tides", "html": html, "audio": audio}])
    page.goto("/item?id=tides")
    expect(page.locator(".prose img")).to_have_js_property("naturalWidth", 1200)
    audit(page)
    assert [request.headers["User-Agent"][:8] for request in publisher.requests] == ["graphrec"]

    page = page.context.browser.new_page(storage_state=page.context.storage_state(), base_url=page.url)  # unwatched
    page.route(f"{PLAYER}?*", lambda route: route.fulfill(body="Playing", content_type="text/html"))
    page.goto("")
    page.get_by_role("link", name="Play (Vimeo)").click()
    expect(page.frame_locator("iframe").locator("body")).to_have_text("Playing")
    player = page.locator("audio")
    with page.expect_response(lambda _: reader.episodes.position("tides") >= 30):
        player.evaluate("async (audio) => { await audio.play(); audio.currentTime = 30; }")
        page.wait_for_function("() => document.querySelector('audio').currentTime > 30")
        player.evaluate("(audio) => audio.pause()")
    page.reload()
    expect(page.get_by_text("Resumes at 0:")).to_be_visible()
    assert player.evaluate("async (audio) => { await audio.play(); return audio.currentTime; }") >= 30
