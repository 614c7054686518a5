import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graphrec.sources.sanitiser import sanitised
from graphrec.sources.text import one_line, plain


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("<p>One</p><p>T<b>w</b>o<br>Three</p>", "One\nTwo\nThree"),
        ("&lt;b&gt;Bold&lt;/b&gt; &amp;amp; brave", "Bold & brave"),
        ("The bank #39;s  quot;plan quot; costs  #36;5  #151; for AT amp;T", 'The bank\'s "plan" costs $5 — for AT&T'),
        ("a<script>go(1 < 2)</script><style>p {}</style><!-- note -->b", "a b"),
        ('<x-card>One</x-card> <mml:mi mode="a"/>two', "One two"),
        ('Read on <a href="https://example.org/lo', "Read on"),
        ('On sale <a data-i13n="seller:Amazon"', "On sale"),
        ("Half\ud83d an\0 \x1b[32memoji\x1b[0m&nbsp; here", "Half an emoji here"),
        ("Apple &lt;AAPL.O&gt; rose", "Apple <AAPL.O> rose"),
    ],
)
def test_markup_and_debris_are_removed(text, expected):
    assert plain(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        *("a < b", "if a<b and c>d", "<AAPL>", "C#", "#1", r"C:\dir\new", "AT&T; R&D", "?a=1&copy=2", "I <3 you"),
        *("See issue #36; then #12; done", "a 5 amp; fuse", "Ann <ann@example.org>", "List<String>", "👩‍🚀 ۱۲"),
    ],
)
def test_honest_text_stays_intact(text):
    assert plain(text) == text


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.lists(st.sampled_from([*"<>&#;/ \n\0\ud800ab", "&#xD800;", "&#0;", "&#9999999;", "<p>", "<!--"])).map("".join)
)
def test_any_text_becomes_storable(text):
    assert b"\0" not in plain(text).encode() + sanitised(text, "").encode()


@pytest.mark.parametrize(
    "title", ["Who needs <summary>?", "<p> or <br>", 'On <input type="range">', "A stray </div>", "Is n<p or p>n?"]
)
def test_a_title_that_names_a_tag_keeps_it(title):
    assert one_line(title) == one_line(title.replace("<", "&lt;")) == title


def test_a_title_that_uses_tags_loses_them():
    assert one_line("<em>Why</em> &lt;table&gt;?") == "Why <table>?"
    assert one_line("Tides<br>and moons") == "Tides and moons"


@pytest.mark.parametrize(
    ("html", "text", "kept"),
    [
        ("<p>If x<y then y>x.</p>", "If x<y then y>x.", "<p>If x&lt;y then y&gt;x.</p>"),
        ("<p>As i<p and so on</p>", "As i<p and so on", "<p>As i&lt;p and so on</p>"),
        ("<code>&lt;b&gt;x&lt;/b&gt;</code>", "<b>x</b>", "<code>&lt;b&gt;x&lt;/b&gt;</code>"),
        ('<b class="2 > 1 < 3">Two</b>', "Two", "<b>Two</b>"),
        ('<noscript><img src="/a.png" width="1"></noscript><i>Gull</i>', "Gull", "<i>Gull</i>"),
    ],
)
def test_the_page_shows_the_same_text_as_is_searched(html, text, kept):
    assert (plain(html), sanitised(html, ""), sanitised(kept, "")) == (text, kept, kept)
