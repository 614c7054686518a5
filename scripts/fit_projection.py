"""Fit the map from the multilingual model's vectors to MiniLM's, and write graphrec/annotation/projection.npy.

Both models embed the definitions of the bundled concepts, and ridge regression predicts one vector from the other.
"""

from importlib.resources import files

import numpy as np

from graphrec.annotation.embeddings import PROJECTION, definition, embed, multilingual_vectors
from graphrec.knowledge.bundled import read_bundled

PENALTY = 0.3
MIN_PROMINENCE = 0.6  # of a place, since thousands of towns have much the same definition

concepts = [one for one in read_bundled().concepts if one.kind != "place" or one.prominence >= MIN_PROMINENCE]
texts = list(map(definition, concepts))
inputs = np.column_stack([multilingual_vectors(texts), np.ones(len(texts))])  # so the last row is a constant
targets = np.array(list(map(embed, texts)))
weights = np.linalg.solve(inputs.T @ inputs + PENALTY * np.eye(inputs.shape[1]), inputs.T @ targets)
np.save(str(files("graphrec.annotation") / PROJECTION), weights.astype(np.float16))
print(f"Fitted on {len(texts):,} definitions.")
