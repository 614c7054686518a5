"""A change that wrecks ranking fails here. Each floor is about 0.1 below what the sample gives.

The answers are the sample's sections, which are withheld from graphrec, and one model-labelled list.
"""

from datetime import UTC, datetime
from statistics import fmean

import pytest
from restarting import restart

from graphrec.evaluation.measures import auc, ndcg
from graphrec.sources.sample import read_sample

NOW = datetime.now(UTC)
STORIES = list(read_sample(NOW))
IDS = [story.id for story in STORIES]
WANTED = {
    interest: [story.id for story in STORIES if story.section == interest.title()]
    for interest in ("sport", "health", "technology", "science")
} | {"natural disasters": [f"sample-{n:03}" for n in (3, 6, 26, 27, 37, 53, 89, 102, 109, 128, 158, 178, 184)]}


@pytest.fixture
def news(graph):
    fields = ("id", "title", "summary", "published")
    graph.import_items({field: getattr(story, field) for field in fields} for story in STORIES)
    restart(graph, candidates=10, estimated=100)  # so that retrieval has to choose, as in a large collection
    return graph


def quality(hits, wanted):
    """nDCG@10, with what the list lacks counted against it."""
    found = [hit.item.id in wanted for hit in hits][:10]
    return ndcg(found + [False] * (10 - len(found)) + [True] * (len(wanted) - sum(found)), 10)


def check(subtests, floors, measure):
    for name, floor in floors.items():
        with subtests.test(name):
            use = None if name == "all" else name.split("+")
            assert fmean(measure(interest, wanted, use) for interest, wanted in WANTED.items()) >= floor


def test_a_followed_interest_fills_the_front_page_and_answers_a_search(news, subtests):
    for interest in WANTED:
        news.user(interest).follow(interest)

    def front_page(interest, wanted, use):
        return quality(news.user(interest).recommend(10, use=use, at=NOW), wanted)

    def search(interest, wanted, use):
        return quality(news.user(None).search(interest, 10, use=use, at=NOW), wanted)

    check(subtests, {"profile+expansion": 0.82, "profile+similar": 0.6, "all": 0.82}, front_page)
    check(subtests, {"expansion": 0.77}, search)


def test_a_session_picks_one_of_several_interests(news, subtests):
    def after_two_clicks(interest, wanted, use):
        user = news.user(interest)
        for stated in WANTED:
            user.follow(stated)
        for item in wanted[:2]:
            user.record(item, "click", at=NOW)
        return quality(user.rank(set(IDS) - set(wanted[:2]), use, NOW), wanted[2:])

    check(subtests, {"profile+expansion+context": 0.87}, after_two_clicks)


def test_ratings_teach_what_else_is_liked(news, subtests):
    rated, unseen = IDS[::2], IDS[1::2]
    news.import_ratings(
        {"user": interest, "item": item, "rating": 9 if item in wanted else 2, "time": NOW}
        for interest, wanted in WANTED.items()
        for item in rated
    )

    def held_out(interest, wanted, use):
        hits = news.user(interest).rank(unseen, use, NOW)
        return auc([([hit.item.id in wanted for hit in hits], [hit.score for hit in hits])])

    check(subtests, {"bayes": 0.9, "rules": 0.73, "similar": 0.87, "profile+expansion": 0.67, "all": 0.9}, held_out)
