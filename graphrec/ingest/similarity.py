"""How alike reports are, in meaning and in words."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from scipy.sparse import csr_array

from graphrec.annotation.embeddings import Vector, unit
from graphrec.annotation.facts import Facts
from graphrec.ingest.clustering import labels_of, membership
from graphrec.store.stories import StoredReport

# A few reports say little of what is usual, so each estimate is shrunk as if there were so many more.
PRIOR_REPORTS = 100
PRIOR_OWN_REPORTS = 20
HEADLINE_WEIGHT = 1.5


def centred(embeddings: Vector, publishers: Sequence[str | None]) -> Vector:
    """Less what all reports share, and what a publisher's do: its language, its beat and its boilerplate.

    The embeddings are overwritten, since they may be 15 MB.
    """
    embeddings -= embeddings.sum(axis=0) / (len(embeddings) + PRIOR_REPORTS)
    labels = np.unique_inverse(labels_of(publishers)).inverse_indices
    members = membership(labels, int(labels.max()) + 1)
    embeddings -= (members @ embeddings / (members.sum(axis=1)[:, None] + PRIOR_OWN_REPORTS))[labels]
    return unit(embeddings)


def similarities(
    embeddings: Vector, facts: Sequence[Facts], background: Sequence[Facts], stored: Sequence[StoredReport]
) -> Vector:
    """Of each report with each, up to 1. The `background` is further reports, which tell how rare a word is."""
    words = tfidf(
        [{term: HEADLINE_WEIGHT if term in one.headline else 1 for term in one.terms} for one in (*facts, *background)]
    )
    words = words[: len(facts)]
    by_words, by_meaning = np.sqrt((words @ words.T).toarray()), (embeddings @ embeddings.T).clip(0)
    if (languages := labels_of([one.language for one in stored])).any():
        # Across languages, only names are spelt alike, so concepts stand in for the other words.
        concepts = tfidf([dict(one.concepts) for one in stored])
        across = np.maximum(by_words, (by_words + (concepts @ concepts.T).toarray()) / 2)
        by_words = np.where(np.equal.outer(languages, languages), by_words, across)
    # Between their arithmetic and their geometric mean, so that neither is enough by itself.
    mean: Vector = (by_words + by_meaning) / 4 + np.sqrt(by_words * by_meaning) / 2
    return mean


def tfidf(bags: Sequence[Mapping[str, float]]) -> csr_array:
    """A row of length 1 for each bag of weighted terms."""
    matrix = sparse(bags, [weight for bag in bags for weight in bag.values()])
    matrix.data *= np.log((len(bags) + PRIOR_REPORTS) / (np.bincount(matrix.indices) + 0.5))[matrix.indices]
    matrix.data /= np.sqrt((matrix * matrix).sum(axis=1)).repeat(np.diff(matrix.indptr))
    return matrix


def sparse(bags: Sequence[Iterable[str]], weights: Sequence[float] | None = None) -> csr_array:
    """A row for each bag, and a column for each term."""
    columns: dict[str, int] = {}
    rows = [[columns.setdefault(term, len(columns)) for term in bag] for bag in bags]
    indices = np.array([column for row in rows for column in row], np.intp)
    data = np.ones(len(indices), np.float32) if weights is None else np.array(weights, np.float32)
    return csr_array((data, indices, np.cumsum([0, *map(len, rows)])), shape=(len(bags), len(columns) + 1))
