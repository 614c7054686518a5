import math
from itertools import product

import pytest

from graphrec.errors import InputError
from graphrec.evaluation import measures, wilcoxon

# Table 3 of Esposito et al.: naive Bayes, then rules, for ten users. User 23 is the last.
TABLE_3 = {
    "precision": (
        [0.767, 0.818, 0.608, 0.651, 0.586, 0.783, 0.785, 0.683, 0.608, 0.500],
        [0.967, 0.955, 0.583, 0.767, 0.597, 0.900, 0.900, 0.750, 0.883, 0.975],
    ),
    "recall": (
        [0.883, 0.735, 0.600, 0.800, 0.867, 0.783, 0.650, 0.808, 0.490, 0.130],
        [0.500, 0.645, 0.125, 0.234, 0.383, 0.300, 0.350, 0.308, 0.255, 0.900],
    ),
    "accuracy": (
        [0.731, 0.737, 0.587, 0.725, 0.699, 0.700, 0.651, 0.730, 0.559, 0.153],
        [0.695, 0.768, 0.488, 0.662, 0.599, 0.513, 0.535, 0.659, 0.564, 0.875],
    ),
}


@pytest.mark.parametrize(
    ("measure", "of_all", "without_23"),
    [("precision", 0.006, 0.012), ("recall", 0.084, 0.004), ("accuracy", 0.16, 0.02)],
)
def test_wilcoxon_on_the_papers_table(measure, of_all, without_23):
    bayes, rules = TABLE_3[measure]
    assert round(wilcoxon(bayes, rules).p, 3) == of_all
    assert round(wilcoxon(bayes[:-1], rules[:-1]).p, 3) == without_23
    assert (wilcoxon(bayes, rules).lead < 0) == (measure == "precision")


def test_wilcoxon_is_exact_with_ties_and_equal_pairs():
    test = wilcoxon([0.3, 0.4, 0.1, 0.5, 0.9, 0.8], [0.1, 0.2, 0.3, 0.5, 0.4, 0.2])
    totals = [sum(signs) for signs in product((2, -2), (2, -2), (2, -2), (4, -4), (5, -5))]
    assert test == (sum(abs(total) >= 11 for total in totals) / 32, 5, 11, True)
    assert wilcoxon([1, 2], [1, 2]).p == wilcoxon([], []).p == 1


@pytest.mark.parametrize(("pairs", "tied", "exact"), [(50, 0, True), (51, 0, False), (13, 1, True), (14, 1, False)])
def test_wilcoxon_says_when_it_is_exact(pairs, tied, exact):
    test = wilcoxon([1 + tied, *range(2, pairs + 1)], [0] * pairs)
    assert test.exact == exact == (test.p == pytest.approx(2 / 2**pairs, rel=1e-6, abs=0))


@pytest.mark.parametrize("second", [[1], [1, math.nan]])
def test_wilcoxon_refuses_unpaired_scores(second):
    with pytest.raises(InputError, match="same length"):
        wilcoxon([1, 2], second)


def test_classification():
    found = measures.classification([True, True, True, False, False], [True, False, False, True, False])
    assert found == {"precision": 1 / 2, "recall": 1 / 3, "accuracy": 2 / 5}
    assert measures.classification([False], [False]) == {"precision": None, "recall": None, "accuracy": 1}


def test_ranking_measures():
    ranked = [False, True, False, True]
    assert measures.precision_at(ranked, 5) == 0.4
    assert measures.reciprocal_rank(ranked) == 0.5
    assert measures.ndcg(ranked, 3) == pytest.approx(0.6309 / 1.6309, abs=1e-4)
    assert measures.auc([(ranked, [4, 3, 2, 2]), ([True, False], [-5, -6])]) == (1 + 0.5 + 1) / 5
    assert measures.auc([([True], [1])]) is None
