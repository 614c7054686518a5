"""Time the learned profiles beside scikit-learn's MultinomialNB and wittgenstein's RIPPER.

    python benchmarks/learning.py DATA

DATA holds reuters/{items.jsonl,interests.json}. The rivals come with the `learners` extra. Stories are annotated with
the bundled ontologies, and no server is started. Every learner is given the same terms, worked out beforehand.
"""

import argparse
import gc
import json
import random
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from statistics import median

import pandas
import wittgenstein
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB

from graphrec.annotation.annotator import Annotator
from graphrec.annotation.embeddings import embed, item_text
from graphrec.annotation.lexicon import Lexicon
from graphrec.annotation.topics import Topics
from graphrec.knowledge.bundled import read_bundled
from graphrec.models.bayes.counts import Counts, Observation
from graphrec.models.bayes.model import smoothed
from graphrec.models.features import Features
from graphrec.models.rules.facts import Describer
from graphrec.models.rules.induction import Inducer, RatedItem
from graphrec.models.rules.theory import Theory
from graphrec.models.stats import SAMPLE_SIZE
from graphrec.models.terms import Hierarchy
from graphrec.models.vocabulary import Frequencies, Vocabulary
from graphrec.settings import Settings
from graphrec.sources.records import read_items
from graphrec.store.concepts import Stored
from graphrec.store.rules import Node

SETTINGS = Settings()


def timed(work: Callable[[], object], repeats: int = 1) -> float:
    """The median milliseconds of processor time, which other programs on the machine disturb least."""
    spent = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        spent.append(1000 * (time.process_time() - start))
    return median(spent)


def annotated(path: Path) -> tuple[list[Features], Hierarchy]:
    ontology, items = read_bundled(), list(read_items(path, []))
    lexicon = Lexicon([Stored(concept, "bundled", None) for concept in ontology.concepts], ontology.relations)
    topics = Topics([[concept for concept in ontology.concepts if concept.kind == "topic"]])
    weights = Annotator(lexicon, topics, SETTINGS).weights(items, [embed(item_text(item)) for item in items])
    nodes = {concept.uri: Node(concept.label, concept.kind) for concept in ontology.concepts}
    for below, kind, above, _ in ontology.relations:
        if kind != "RELATED":
            nodes[below] = nodes[below]._replace(parents=(*nodes[below].parents, above))
    stories = [
        Features(item.id, item.title, item.summary, concepts=concepts)
        for item, concepts in zip(items, weights, strict=True)
    ]
    hierarchy = Hierarchy()
    hierarchy.nodes.update(nodes)
    return stories, hierarchy


class Race:
    def __init__(self, stories: list[Features], hierarchy: Hierarchy) -> None:
        self.stories = random.Random(0).sample(stories, len(stories))
        self.vocabulary = Vocabulary(hierarchy, as_published=False)
        self.describer = Describer(hierarchy, as_published=False)
        self.vocabulary.bags(stories)
        self.describer.facts(stories)
        self.frequencies = Frequencies.of(self.vocabulary, self.stories[:SAMPLE_SIZE])

    def cases(self, relevant: set[str]) -> list[RatedItem]:
        return [RatedItem(story, story.id in relevant) for story in self.stories]

    def counted(self, counts: Counts, rated: Sequence[RatedItem]) -> Counts:
        bags = self.vocabulary.each([case.item for case in rated])
        return counts.updated(
            {case.item.id: Observation(bag, case.liked) for case, bag in zip(rated, bags, strict=True)}
        )

    def bayes(self, counts: Counts, rated: Sequence[RatedItem], unseen: Sequence[Features]) -> object:
        model = smoothed(self.counted(counts, rated), self.frequencies, SETTINGS)
        return model.log_odds(self.vocabulary.bags(unseen))

    def eighty(self, cases: list[RatedItem]) -> dict[str, float]:
        liked, disliked = ([case for case in cases if case.liked == side] for side in (True, False))
        rated, unseen = random.Random(0).sample(liked[:30] + disliked[:50], 80), self.stories[-1000:]
        labels = [int(case.liked) for case in rated]
        known, new = (
            [list(dict.fromkeys(self.vocabulary.bags([item]).tokens[1:].tolist())) for item in items]
            for items in ([case.item for case in rated], unseen)
        )

        def from_terms() -> object:
            counter = CountVectorizer(analyzer=iter)
            return MultinomialNB().fit(counter.fit_transform(known), labels).predict_proba(counter.transform(new))

        counter = CountVectorizer(analyzer=iter)
        train, test = counter.fit_transform(known), counter.transform(new)
        table = pandas.DataFrame(self.describer.facts([case.item for case in rated])).notna()
        return {
            "Bayes learns 80 and scores 1,000": timed(lambda: self.bayes(Counts(self.vocabulary), rated, unseen), 9),
            "  MultinomialNB, from the same terms": timed(from_terms, 9),
            "  MultinomialNB, from ready matrices": timed(
                lambda: MultinomialNB().fit(train, labels).predict_proba(test), 9
            ),
            "Rules learn 80": timed(lambda: Inducer(self.describer, SETTINGS).learn(rated)),
            "  RIPPER, from a ready table": timed(
                lambda: wittgenstein.RIPPER(random_state=0).fit(table, labels, pos_class=1)
            ),
        }

    def one_more(self, cases: list[RatedItem], size: int, further: int = 50) -> dict[str, float]:
        inducer, unseen = Inducer(self.describer, SETTINGS), self.stories[-300:]
        inducer.learn(cases[:size])
        counts = self.counted(Counts(self.vocabulary), cases[:size])

        def absorb(rated: list[RatedItem]) -> Theory:
            inducer.learn(rated)
            return Theory(inducer.rules("reader"), rated, SETTINGS.rule_support, self.vocabulary, {})

        spent = [timed(partial(absorb, cases[: size + n + 1])) for n in range(further)]
        theory, model = absorb(cases[: size + further]), smoothed(counts, self.frequencies, SETTINGS)
        return {
            f"Rules absorb one more on {size:,}": median(spent),
            f"  the slowest of {further}": max(spent),
            "  and cover 300": timed(lambda: theory.best(unseen), 9),
            f"Bayes absorbs one more on {size:,}": timed(lambda: self.bayes(counts, cases[: size + 1], []), 9),
            "  and scores 300": timed(lambda: model.log_odds(self.vocabulary.bags(unseen)), 9),
        }


def main(folder: Path) -> None:
    race = Race(*annotated(folder / "items.jsonl"))
    readers = [race.cases(set(ids)) for ids in json.loads((folder / "interests.json").read_text()).values()]
    gc.freeze()  # or every learner is charged for the collector's passes over the whole corpus
    rows = [race.eighty(cases) for cases in readers if sum(case.liked for case in cases) >= 30]
    medians = {name: median(row[name] for row in rows) for name in rows[0]}
    for figures in (medians, race.one_more(readers[0], 500), race.one_more(readers[0], 2000)):
        print(*(f"{name:40}{spent:9.2f} ms" for name, spent in figures.items()), "", sep="\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    if not (data / "reuters").is_dir():
        parser.error(f"{data} has no reuters folder: give the folder that holds the data sets")
    main(data / "reuters")
