"""The content model: kernel ridge regression from items' embeddings to a reader's preferences.

Unlike a mean of embeddings it keeps several interests apart, and ten reports of one event count about as one.
"""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np

from graphrec.annotation.embeddings import Vector
from graphrec.models.batch import Batch, Scores
from graphrec.models.cache import UserLoader
from graphrec.models.examples import DAY, EXAMPLES, Example, baseline
from graphrec.models.user import Component
from graphrec.settings import Settings

MAX_EXAMPLES = 600  # the latest; fitting takes the cube of their number
NOISE = 0.4
LINEAR_SHARE = 0.15
TRUST_PRIOR = 0.25  # about what a few clear ratings say
TRUST_RANGE = (0.1, 1.5)


def kernel(cosines: Vector | Scores) -> Vector | Scores:
    factor: Vector | Scores = LINEAR_SHARE + (1 - LINEAR_SHARE) * np.maximum(cosines, 0)
    return cosines * factor


class KernelInverse(NamedTuple):
    """The inverse of the noisy kernel matrix, whose rows are named by `keys`.

    SciPy has no update of an inverse, and with 600 rows its Cholesky inverse takes seven times as long as this.
    """

    keys: Sequence[Hashable] = ()
    matrix: Scores = np.zeros((0, 0))

    def updated(self, keys: Sequence[Hashable], embeddings: Vector, noise: Scores) -> KernelInverse:
        """That of these rows, in an order of its own. Rows come and go by their Schur complement."""
        places = {key: place for place, key in enumerate(keys)}
        kept, matrix = np.array([key in places for key in self.keys], bool), self.matrix
        if 2 * kept.sum() < len(kept):
            return KernelInverse().updated(keys, embeddings, noise)
        if not kept.all():
            across = matrix[:, ~kept][kept]
            matrix = matrix[kept].compress(kept, axis=1)
            matrix -= across @ np.linalg.solve(self.matrix[~kept][:, ~kept], across.T)
        old = [places.pop(key) for key in self.keys if key in places]
        if new := list(places.values()):
            links = kernel(embeddings.astype(float) @ embeddings[new].T.astype(float))
            projected = matrix @ links[old]
            corner = np.linalg.inv(links[new] + np.diag(noise[new]) - links[old].T @ projected)
            border = np.vstack([-projected, np.eye(len(new))])
            grown = np.dot(border @ corner, border.T)
            grown[: len(old), : len(old)] += matrix
            matrix = grown
        return KernelInverse([keys[place] for place in old + new], matrix)


class ContentModel(NamedTuple):
    examples: list[Example]
    items: Batch
    preferences: Scores
    coefficients: Scores
    inverse: KernelInverse

    @classmethod
    def fit(cls, examples: list[Example], items: Batch, settings: Settings, inverse: KernelInverse) -> ContentModel:
        day = examples[-1].time // DAY * DAY  # so that within a day, an example leaves the others' weights alone
        noise = NOISE / np.maximum([example.weight(day, settings) for example in examples], 1e-6)
        keys: list[Hashable] = list(zip((example.item for example in examples), noise.tolist(), strict=True))
        inverse = inverse.updated(keys, items.embeddings, noise)
        places = {key: place for place, key in enumerate(inverse.keys)}
        order = np.array([places[key] for key in keys])

        preferences = np.array([example.preference for example in examples])
        targets = preferences - baseline(examples)
        coefficients = (inverse.matrix @ targets[order.argsort()])[order]
        # Leave-one-out predictions of the ratings tell how far meaning explains this reader.
        predicted = (targets - coefficients / inverse.matrix.diagonal()[order]) * [one.explicit for one in examples]
        trust = (targets @ predicted + TRUST_PRIOR) / (predicted @ predicted + TRUST_PRIOR)
        return cls(examples, items, preferences, coefficients * np.clip(trust, *TRUST_RANGE), inverse)

    def predict(self, cosines: Vector) -> Scores:
        """From each item's cosine with each example."""
        scores: Scores = kernel(cosines).astype(float) @ self.coefficients
        return scores


def _fit(user: UserLoader, last: ContentModel | None) -> ContentModel | None:
    if not (examples := user[EXAMPLES][-MAX_EXAMPLES:]):
        return None
    user.corpus.read_sample()
    items = user.corpus.stats.batch(user.corpus.rows([example.item for example in examples]))
    inverse = last.inverse if last and last.items.centre is items.centre else KernelInverse()
    return ContentModel.fit(examples, items, user.settings, inverse)


CONTENT_MODEL = Component(_fit, inputs=lambda user: (user[EXAMPLES], user.corpus.stats))
