import pytest

from graphrec.errors import InputError
from graphrec.sources.documents import Document
from graphrec.sources.opml import read_opml

LIST = """<opml><body>
<outline text="Food & drink" type="rss">
  <outline text="Cafés">
    <outline title='The "Bean"' xmlUrl="https://example.org/a?x=1&copy=2&amp;y=3"/>
  </outline>
  <outline text="Say "cheese"" description="<p>All <a href="/">cheese</a><br/></p>" xmlurl="feed://example.org/b" />
  <outline text="Empty"/>
  <outline text="Wine" xmlUrl="https://example.org/c"></outline>
</outline>
<!-- <outline text="Old" xmlUrl="https://example.org/old"/> -->
<outline xmlUrl="https://example.org/d"/>
</body></opml>"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_every_outline_with_an_address_is_a_feed_in_its_folder(encoding):
    assert read_opml(Document("file:///list.opml", LIST.encode(encoding))) == [
        ("https://example.org/a?x=1&copy=2&y=3", 'The "Bean"', "Food & drink / Cafés"),
        ("http://example.org/b", 'Say "cheese"', "Food & drink"),
        ("https://example.org/c", "Wine", "Food & drink"),
        ("https://example.org/d", "", None),
    ]


@pytest.mark.parametrize(("body", "message"), [(b"<rss/>", "not an OPML"), (b"<opml><body/></opml>", "no feeds")])
def test_a_file_without_feeds_is_an_error(body, message):
    with pytest.raises(InputError, match=message):
        read_opml(Document("file:///list.opml", body))


def test_a_declared_encoding_is_used():
    text = '<?xml version="1.0" encoding="windows-1251"?><opml><outline text="Новости" xmlUrl="http://example.org"/>'
    assert read_opml(Document("file:///list.opml", text.encode("cp1251")))[0].title == "Новости"
