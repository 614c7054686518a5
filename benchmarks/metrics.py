"""Has LensKit measure the lists of an exported top-N experiment, and compares its figures with graphrec's.

python benchmarks/metrics.py FOLDER

It needs the `lenskit` extra, and ids without spaces.
"""

import json
import sys
from pathlib import Path

import pandas as pd
from lenskit.data import ItemList
from lenskit.metrics import NDCG, Precision, Recall, RecipRank
from lenskit.metrics.ranking import LogRankWeight

TOLERANCE = 1e-9


def main(folder: Path) -> bool:
    results = json.loads((folder / "results.json").read_text(encoding="utf-8"))
    test = pd.read_csv(folder / "test.csv", dtype=str, keep_default_na=False).groupby("user_id")["item_id"].agg(list)
    n = max(len(top) for lists in results["lists"].values() for top in lists.values())
    # By default LensKit discounts nothing at rank 2, and divides recall by at most n. These are TREC's definitions.
    metrics = {
        f"nDCG@{n}": NDCG(n, weight=LogRankWeight(offset=1)),
        f"recall@{n}": Recall(),
        f"precision@{n}": Precision(n),
        f"MRR@{n}": RecipRank(n),
    }
    gaps = pd.DataFrame(
        {
            name: abs(
                metric.measure_list(ItemList(top, ordered=True), ItemList(test[user]))
                - results["scores"][method][user][name]
            )
            for name, metric in metrics.items()
        }
        for method, lists in results["lists"].items()
        for user, top in lists.items()
        if len(top) == n  # LensKit divides a shorter list's precision by its length
    )
    print(f"The largest difference in {len(gaps):,} lists:\n{gaps.max(skipna=False).to_string()}")
    return bool((gaps < TOLERANCE).all(axis=None))


if __name__ == "__main__":
    sys.exit(0 if main(Path(sys.argv[1])) else 1)
