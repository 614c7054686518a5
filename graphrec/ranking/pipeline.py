"""How a list is made. Each stage has a file of its own."""

from collections.abc import Sequence
from dataclasses import replace

from graphrec.errors import NotFoundError
from graphrec.model import Hit
from graphrec.ranking.candidates import Candidates, retrieve
from graphrec.ranking.explanation import explain
from graphrec.ranking.filters import UNFILTERED, Filters, view_of
from graphrec.ranking.folding import folded, in_read_languages
from graphrec.ranking.requester import Requester
from graphrec.ranking.rerank import rerank
from graphrec.ranking.scoring import Scored, score
from graphrec.ranking.steering import steered
from graphrec.ranking.topics import topics_of
from graphrec.ranking.updates import marked, without_repeats
from graphrec.store.retrieval import View


def ranked(
    requester: Requester, limit: int, text: str | None = None, section: str | None = None, filters: Filters = UNFILTERED
) -> list[Hit]:
    """The best matches of a text, or else the best unread items."""
    requester = requester.for_list(text)
    view = view_of(requester.user, section, filters)  # what the reader may see and has not muted
    candidates = retrieve([requester], view, limit, text, filters)  # by words, concepts, meaning, date; preranked
    scored = score_candidates(requester, candidates)
    return hits_of(requester, candidates, scored, arranged(requester, candidates, scored, limit))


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
    scored = score(request, batch, candidates.relevance(request, batch))  # pure
    return steered(requester, scored, searching=candidates.matches is not None)  # by the reader's own rules


def arranged(requester: Requester, candidates: Candidates, scored: Scored, limit: int) -> list[int]:
    """The rows of a page: each event once, and shared between the reader's interests unless it is a search."""
    user, rows = requester.user, scored.order()
    if candidates.matches and candidates.matches.by_date:
        return folded(scored.items, in_read_languages(user, scored.items, range(len(rows))), user.history.split)[:limit]
    if candidates.unread:
        rows = without_repeats(user, scored.items, rows)
    rows = in_read_languages(user, scored.items, rows)
    topics = None if candidates.matches else topics_of(requester)
    return rerank(requester.request, scored, folded(scored.items, rows, user.history.split), limit, topics)  # pure


def hits_of(requester: Requester, candidates: Candidates, scored: Scored, rows: Sequence[int]) -> list[Hit]:
    """Whole items with their reasons, for the page only."""
    items = [scored.items[row] for row in rows]
    hits = explain(candidates, scored, rows, folded=True)
    if candidates.matches and candidates.matches.corrected:
        return [replace(hit, corrected_query=candidates.matches.corrected) for hit in hits]
    return marked(requester.user, items, hits) if candidates.unread else hits
