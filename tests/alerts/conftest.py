from datetime import UTC, datetime, timedelta

import pytest
from receivers import Webhook


@pytest.fixture
def webhook():
    with Webhook() as receiver:
        yield receiver


@pytest.fixture
def report(graph):
    """Imports an item for each id and title."""

    def add(hours_ago=0, **titles):
        published = datetime.now(UTC) - timedelta(hours=hours_ago)
        graph.import_items(
            {"id": id, "title": title, "url": f"https://example.org/{id}", "published": published}
            for id, title in titles.items()
        )

    return add
