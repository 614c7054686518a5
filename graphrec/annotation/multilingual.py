"""Multilingual MiniLM, a BERT encoder, in NumPy.

Its weights are mapped and not loaded. Four fifths of them are word vectors, of which a language uses few.
"""

import json
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from graphrec.store.rows import batched

type Matrix = NDArray[np.float32]

LAYERS = 12
HEADS = 12
WIDTH = 384
BATCH_TOKENS = 512
START, END, UNKNOWN = 0, 2, 3  # XLM-RoBERTa's ids. Those of other pieces are SentencePiece's plus one.


class Encoder:
    def __init__(self, weights: Path, vocabulary: Path, max_tokens: int) -> None:
        from sentencepiece import SentencePieceProcessor  # The same pieces take six times the memory in `tokenizers`.

        self._pieces = SentencePieceProcessor(model_file=str(vocabulary))
        self._weights = _mapped(weights)
        self._max_tokens = max_tokens

    def encode(self, texts: Sequence[str]) -> Matrix:
        """For each text, the mean of its tokens' last states."""
        ids, means = list(map(self._ids, texts)), np.empty((len(texts), WIDTH), np.float32)
        by_length = sorted(range(len(ids)), key=lambda row: len(ids[row]))
        for rows in batched(by_length, BATCH_TOKENS // max(map(len, ids), default=1)):
            batch = [ids[row] for row in rows]
            lengths = np.array(list(map(len, batch)))
            means[rows] = np.add.reduceat(self._states(batch), lengths.cumsum() - lengths) / lengths[:, None]
        return means

    def _ids(self, text: str) -> list[int]:
        pieces = self._pieces.encode(text.encode(errors="ignore"))[: self._max_tokens - 2]
        return [START, *(piece + 1 if piece else UNKNOWN for piece in pieces), END]

    def _states(self, texts: Sequence[list[int]]) -> Matrix:
        """A row for each token. The texts lie end to end, so none is padded and the weights are read once for all."""
        words, positions, types = (
            self._weights[f"embeddings.{kind}_embeddings.weight"] for kind in ("word", "position", "token_type")
        )
        states = self._normalised(
            "embeddings", np.vstack([words[ids] + positions[: len(ids)] for ids in texts]) + types[0]
        )
        shapes = [(len(list(run)), length) for length, run in groupby(map(len, texts))]
        for number in range(LAYERS):
            layer = f"encoder.layer.{number}"
            states = self._output(f"{layer}.attention.output", self._attention(layer, states, shapes), states)
            states = self._output(f"{layer}.output", _gelu(self._linear(f"{layer}.intermediate.dense", states)), states)
        return states

    def _attention(self, layer: str, states: Matrix, shapes: Sequence[tuple[int, int]]) -> Matrix:
        """`shapes` has the number and length of the texts in each run of equally long ones."""
        parts = [self._linear(f"{layer}.attention.self.{part}", states) for part in ("query", "key", "value")]
        mixed, start = np.empty_like(states), 0
        for count, length in shapes:
            run = slice(start, start := start + count * length)
            query, key, value = (part[run].reshape(count, length, HEADS, -1).swapaxes(1, 2) for part in parts)
            scores = query @ key.mT / query.shape[-1] ** 0.5
            shares = np.exp(scores - scores.max(axis=-1, keepdims=True))
            mixed[run] = (shares @ value / shares.sum(axis=-1, keepdims=True)).swapaxes(1, 2).reshape(-1, WIDTH)
        return mixed

    def _output(self, name: str, inputs: Matrix, residual: Matrix) -> Matrix:
        return self._normalised(name, self._linear(f"{name}.dense", inputs) + residual)

    def _linear(self, name: str, inputs: Matrix) -> Matrix:
        result: Matrix = inputs @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"]
        return result

    def _normalised(self, name: str, states: Matrix) -> Matrix:
        standard: Matrix = (states - states.mean(axis=-1, keepdims=True)) / states.std(axis=-1, keepdims=True)
        return standard * self._weights[f"{name}.LayerNorm.weight"] + self._weights[f"{name}.LayerNorm.bias"]


def _gelu(values: Matrix) -> Matrix:
    """By the usual approximation, since NumPy's tanh is many times as fast as SciPy's erf."""
    return 0.5 * values * (1 + np.tanh(values * (0.7978846 + 0.0356774 * values * values)))


def _mapped(path: Path) -> dict[str, Matrix]:
    """The float tensors of a safetensors file, whose own library would copy them into memory."""
    data = np.asarray(np.memmap(path, mode="r"))
    start = 8 + int.from_bytes(data[:8].tobytes(), "little")
    return {
        name: data[start:][slice(*tensor["data_offsets"])].view("<f4").reshape(tensor["shape"])
        for name, tensor in json.loads(data[8:start].tobytes()).items()
        if tensor.get("dtype") == "F32"
    }
