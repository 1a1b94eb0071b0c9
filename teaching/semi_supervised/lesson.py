"""The scam-detection study: supervised first, then with the pool, then before and after."""

from collections.abc import Mapping
from random import Random
from typing import TypeVar

from teaching.classifier import Progress, no_progress
from teaching.corpus import Corpus
from teaching.errors import UserError
from teaching.evaluation.sections import Outcome, add_score, new_report
from teaching.naive_bayes import NaiveBayes
from teaching.naive_bayes.explain import explain
from teaching.naive_bayes.learned import add_learned
from teaching.naive_bayes.lesson import score_of
from teaching.report import Cell, Heading, Report, Table, fixed
from teaching.report.blocks import clip
from teaching.semi_supervised import choosing, sections
from teaching.semi_supervised.active_learning import Oracle, least_confident
from teaching.semi_supervised.choosing import FOLDS, Active, SelfTraining
from teaching.semi_supervised.learning_curve import add_learning_curve
from teaching.semi_supervised.study import Study
from teaching.spam_filter import SpamFilter

MODELS = {
    "supervised": "supervised",
    "self_training": "self-training",
    "active_learning": "active learning",
}
BASELINES = {"self_training": "(without the pool)", "active_learning": "(with none revealed)"}
Variant = TypeVar("Variant", SelfTraining, Active)


def run(
    corpus: Corpus,
    budget: int = 200,
    seed: int = 0,
    keep: str = "self_training",
    text: str | None = None,
    progress: Progress = no_progress,
) -> Outcome:
    """Run the whole study. `keep` names the model that is returned, and that explains `text`."""
    report = new_report("Scam detection with few labels", corpus)
    study = Study.of(corpus, budget, seed)
    if keep == "active_learning" and not study.answers:
        raise UserError("--keep active_learning needs a pool with labels to reveal.")
    supervised = NaiveBayes().fit(*study.labelled)
    cut = "the prepared text, cut at spaces" if study.tokeniser == "prepared" else "words"
    report.add(
        f"Naive Bayes on {cut}, with the training vocabulary and α = 1. A scam counts as spam."
    )
    report.results["supervised"] = {
        **add_learned(report, supervised),
        **add_score(report, score_of(supervised, study.test), corpus),
        **sections.add_unknown_words(report, supervised, study.test[0]),
        **sections.add_confidence(report, supervised, corpus.test, study.test[0]),
    }
    progress("choosing settings", 0)
    models = {
        "supervised": supervised,
        "self_training": add_self_training(report, study, supervised),
    }
    if active := add_active_learning(report, study, supervised):
        models["active_learning"] = active
    else:
        add_worth_labelling(report, study, supervised, corpus)
    add_comparison(report, study, models)
    add_learning_curve(report, study, progress)
    spam_filter = SpamFilter(models[keep], study.tokeniser)
    if text is not None:
        explain(report, models[keep], text, spam_filter.tokenise(text))
        report.add(f"That was the {MODELS[keep]} model, on {cut}. Choose another with --keep.")
    return Outcome(report, spam_filter, score_of(models[keep], study.test))


def choose(report: Report, key: str, without_pool: int, errors: Mapping[Variant, int]) -> Variant:
    """Show the validation table, and return the variant with the fewest errors."""
    best = min(errors, key=errors.__getitem__)
    rows: list[list[Cell]] = [[BASELINES[key], without_pool, ""]]
    rows += [[str(variant), n, "chosen" * (variant == best)] for variant, n in errors.items()]
    title = f"Errors in {FOLDS}-fold cross-validation on the labelled set"
    report.add(Table(f"{key}_validation", title, ["variant", "errors", "choice"], rows))
    if errors[best] >= without_pool:
        report.add("No variant beat the first row, so expect no gain from the chosen one.")
    validation = [{**variant._asdict(), "errors": n} for variant, n in errors.items()]
    report.results[key] = {"chosen": best._asdict(), "validation": validation}
    return best


def add_self_training(report: Report, study: Study, supervised: NaiveBayes) -> NaiveBayes:
    """Choose a way to use the pool without labels, and train it on all the labelled data."""
    decidable = sum(map(supervised.can_score, study.pool))
    report.add(
        Heading("Self-training"),
        f"The model labels the pool itself: it can score {decidable:,} of the {len(study.pool):,} "
        "messages. Some courses call this label propagation; it is not the graph method.",
    )
    errors = choosing.validate_self_training(study.labelled, study.pool, study.seed)
    return choose(report, "self_training", *errors).train(supervised, study.pool)


def add_active_learning(report: Report, study: Study, supervised: NaiveBayes) -> NaiveBayes | None:
    """Choose a strategy on a simulated pool. Only then, and only that one, asks the real oracle."""
    report.add(
        Heading("Active learning"),
        f"The budget is {study.budget:,} labels. The strategies compete on a simulated pool, "
        "half of the labelled set, of which they may reveal the same share.",
    )
    share = study.budget / max(len(study.pool), 1)
    best = choose(
        report, "active_learning", *choosing.validate_active(study.labelled, share, study.seed)
    )
    oracle = Oracle(study.answers or (), study.budget)
    model = best.train(supervised, study.pool, oracle, study.seed) if study.answers else None
    report.results["active_learning"] |= {"revealed": len(oracle.revealed), "test": None}
    report.results["active_learning"]["revealed_numbers"] = list(oracle.revealed)
    if model:
        report.add(f"The chosen strategy asked the oracle for {len(oracle.revealed):,} labels.")
    return model


def add_worth_labelling(report: Report, study: Study, model: NaiveBayes, corpus: Corpus) -> None:
    """With no oracle to ask, list the messages that a person should label first."""
    texts = [message.text for message in corpus.pool or ()]
    once_each = {text: number for number, text in reversed(list(enumerate(texts)))}
    pool = {
        number: study.pool[number] for number in sorted(once_each.values()) if study.pool[number]
    }
    numbers = least_confident(model, pool, Random(study.seed))[: study.budget]
    report.add("The pool has no labels to reveal.")
    rows: list[list[Cell]] = [
        [n + 1, fixed(model.predict(pool[n]).score), clip(texts[n])] for n in numbers[:10]
    ]
    if rows:
        title = f"Most worth labelling: the least confident (--json lists {len(numbers):,})"
        report.add(Table("worth_labelling", title, ["message", "P(spam)", "text"], rows))
    report.results["active_learning"]["worth_labelling"] = [
        {"number": n, "text": texts[n]} for n in numbers
    ]


def add_comparison(report: Report, study: Study, models: Mapping[str, NaiveBayes]) -> None:
    """Compare the chosen models on the test set, beside two yardsticks that were never choices."""
    supervised = models["supervised"]
    yardsticks = {"pool at once": SelfTraining("all").train(supervised, study.pool)}
    if study.answers:
        yardsticks["every label"] = supervised.refitted(
            supervised.counts.plus(study.pool, study.answers)
        )
    chosen = {MODELS[key]: model for key, model in models.items()}
    found = sections.add_before_and_after(report, chosen | yardsticks, study.test)
    report.add(
        "“Pool at once” is the plainest self-training"
        + (", and “every label” reveals the whole pool" if study.answers else "")
        + ": for comparison only."
    )
    del chosen["supervised"]
    for name, changes in sections.add_word_changes(report, supervised, chosen).items():
        found[name]["most_predictive_changes"] = changes
    for key in models:
        report.results[key] |= found[MODELS[key]]
    report.results["yardsticks"] = {name.replace(" ", "_"): found[name] for name in yardsticks}
