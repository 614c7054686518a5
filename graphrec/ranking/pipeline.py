"""How a list is made. Each stage has a file of its own."""

from collections.abc import Sequence

from graphrec.errors import NotFoundError
from graphrec.model import Hit
from graphrec.ranking.candidates import Candidates, retrieve
from graphrec.ranking.explanation import explain, with_other_reports
from graphrec.ranking.filters import UNFILTERED, Filters, view_of
from graphrec.ranking.requester import Requester
from graphrec.ranking.rerank import folded, rerank
from graphrec.ranking.scoring import Scored, score
from graphrec.ranking.topics import topics_of
from graphrec.store.retrieval import View


def ranked(
    requester: Requester, limit: int, text: str | None = None, section: str | None = None, filters: Filters = UNFILTERED
) -> list[Hit]:
    """The best matches of a text, or else the best unread items."""
    view = view_of([requester.user], section, filters)  # what the reader may see and has not muted
    candidates = retrieve([requester], view, limit, text)  # by words, concepts, date and other readers; preranked
    scored = score_candidates(requester, candidates)
    topics = topics_of(requester) if text is None else None
    rows = rerank(requester.request, scored, folded(scored.items, scored.order()), limit, topics)  # pure
    return with_other_reports(candidates, rows, explain(candidates, scored, rows))  # reasons, for the page only


def ordered(requester: Requester, ids: Sequence[str]) -> list[Hit]:
    """Exactly these items, best first."""
    view = View(requester.user.corpus.database, requester.user.name)
    refs = view.named(dict.fromkeys(ids))
    if unknown := set(ids).difference(item for item, _ in refs):
        raise NotFoundError(f"There is no item with the id {min(unknown)!r}. Import it first.")
    candidates = Candidates.of(requester.user.corpus, view, refs)
    scored = score_candidates(requester, candidates)
    return explain(candidates, scored, scored.order())


def score_candidates(requester: Requester, candidates: Candidates) -> Scored:
    request = requester.request  # the reader's model, with all that the chosen signals need
    batch = candidates.batch([requester])  # the items, with all that scoring them takes
    return score(request, batch, candidates.relevance(request, batch))  # pure
