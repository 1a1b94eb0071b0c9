"""The sections of the study's report that look at trained models."""

import math
from collections.abc import Mapping, Sequence
from random import Random

from teaching._support.corpus import Corpus, Message
from teaching._support.report import Cell, Heading, Json, Report, Table, fixed, percent
from teaching._support.report.blocks import power_of_ten
from teaching.classifier import LABELS, Words
from teaching.evaluation import ConfusionMatrix
from teaching.evaluation.statistics import SIGNIFICANT, mcnemar
from teaching.evaluation.validation import Labelled
from teaching.experiments.naive_bayes.learned import most_predictive, word_ratios
from teaching.experiments.sections import score_json
from teaching.experiments.semi_supervised.study import Study
from teaching.naive_bayes import NaiveBayes
from teaching.semi_supervised.active_learning import least_confident

EXAMPLES = 3


def add_unknown_words(report: Report, model: NaiveBayes, messages: Sequence[Words]) -> Json:
    """Add the test words that are out of vocabulary, and the messages skipped for it."""
    unknown = [
        [word for word in words if word not in model.counts.vocabulary] for words in messages
    ]
    found = {
        "test_words": sum(map(len, messages)),
        "unknown_words": sum(map(len, unknown)),
        "distinct_unknown_words": len(set().union(*unknown)),
        "messages_with_unknown_words": sum(map(bool, unknown)),
        "skipped": sum(not model.can_score(words) for words in messages),
    }
    report.add(
        "Out of vocabulary: {unknown_words:,} of the {test_words:,} words in the test set, "
        "{distinct_unknown_words:,} distinct, in {messages_with_unknown_words:,} messages. "
        "Skipped, for having no known word: {skipped:,}.".format(**found)
    )
    return found


def add_confidence(
    report: Report, model: NaiveBayes, test: Sequence[Message], messages: Sequence[Words]
) -> Json:
    """Add the test messages that the model is most sure of, each way, and least sure of."""
    scored = {
        message: model.log_ratio(words) / math.log(10)
        for message, words in zip(test, messages)
        if model.can_score(words)
    }
    by_margin = sorted(scored, key=lambda m: abs(scored[m]))
    unsure, ranked = by_margin[:EXAMPLES], sorted(by_margin[EXAMPLES:], key=scored.__getitem__)
    positive, negative = model.classes
    groups = {
        f"confident {'scam' if model.classes == LABELS else positive}": [
            m for m in reversed(ranked) if scored[m] > 0
        ][:EXAMPLES],
        f"confident {negative}": [m for m in ranked if scored[m] < 0][:EXAMPLES],
        "R near 1": unsure,
    }
    examples = [(name, m) for name, group in groups.items() for m in group]
    rows: list[list[Cell]] = [
        [name, power_of_ten(scored[m]), fixed(scored[m]), m.label, m.text] for name, m in examples
    ]
    title = f"Confidence: R = P({positive}|x) / P({negative}|x)"
    report.add(Table("confidence", title, ["kind", "R", "log10 R", "actual", "message"], rows))
    return {
        "confidence": [
            {
                "kind": name,
                "ratio": power_of_ten(scored[m]).value,
                "log10_ratio": scored[m],
                "label": m.label,
                "text": m.text,
            }
            for name, m in examples
        ]
    }


def add_before_and_after(report: Report, models: Mapping[str, NaiveBayes], test: Labelled) -> Json:
    """Set each model beside the first, the supervised one. Return the findings for each by name."""
    messages, labels = test
    predictions = {name: list(map(model.predict, messages)) for name, model in models.items()}
    predicted = {name: [label for label, _ in found] for name, found in predictions.items()}
    first, *others = models
    found: Json = {}
    scores: list[list[Cell]] = []
    changes: list[list[Cell]] = []
    for name, model in models.items():
        score = score_json(ConfusionMatrix(labels, predicted[name], model.classes))
        paired = mcnemar(labels, predicted[first], predicted[name])
        margins = [abs(model.log_ratio(words)) for words in messages]
        confidence = sum(max(p, 1 - p) for _, p in predictions[name]) / len(labels)
        margin = sum(margins) / len(labels) / math.log(10)
        found[name] = {
            "test": score,
            "mean_confidence": confidence,
            "mean_log10_ratio": margin,
        }
        cells = [score[cell] for cell in ("tp", "fp", "fn", "tn", "undecided")]
        scores.append([name, *cells, percent(score["accuracy"]), percent(score["f_score"])])
        changes.append([name, percent(confidence), fixed(margin, 2)])
        if name != first:
            found[name]["mcnemar"] = {
                "fixed": paired.only_second,
                "broken": paired.only_first,
                "p_value": paired.p_value,
            }
    header = ["model", "tp", "fp", "fn", "tn", "undecided", "accuracy", "F-score"]
    report.add(
        Heading("Before and after"), Table("before_and_after", "On the test set", header, scores)
    )
    report.add(*(verdict(name, **found[name]["mcnemar"]) for name in others))
    header = ["model", "mean P(predicted class)", "mean |log10 R|"]
    report.add(Table("confidence_change", "Confidence on the test set", header, changes))
    return found


def verdict(name: str, fixed: int, broken: int, p_value: float) -> str:
    """Put McNemar's test into words."""
    finding = "within noise"
    if p_value < SIGNIFICANT:
        finding = "a real gain" if fixed > broken else "a real loss"
    changes = f"corrects {fixed} and breaks {broken}"
    return f"{name[0].upper()}{name[1:]}: it {changes}. McNemar's p = {p_value:.2g}: {finding}."


def add_word_changes(report: Report, before: NaiveBayes, after: Mapping[str, NaiveBayes]) -> Json:
    """Add the words that entered and left the most predictive lists."""
    found: Json = {name: {} for name in after}
    rows = []
    ratios: list[list[Cell]] = []
    tops, later = most_predictive(before), {n: word_ratios(model) for n, model in after.items()}
    for name, model in after.items():
        new_tops = most_predictive(model)
        for label, top in tops.items():
            old, new = ([word for word, _ in t] for t in (top, new_tops[label]))
            entered, left = [w for w in new if w not in old], [w for w in old if w not in new]
            found[name][label] = {"entered": entered, "left": left}
            rows.append([name, label, " ".join(entered) or "(none)", " ".join(left) or "(none)"])
    title = "Changes in the most predictive words"
    report.add(Table("word_changes", title, ["model", "list", "entered", "left"], rows))
    for label, top in tops.items():
        ratios += [
            [label, word, ratio, *(later[n][label][word] for n in after)] for word, ratio in top
        ]
        for name in after:
            found[name][label]["ratios"] = [
                {"word": word, "before": ratio, "after": later[name][label][word]}
                for word, ratio in top
            ]
    title = "R for the supervised model's most predictive words, before and after"
    report.add(Table("word_ratios", title, ["list", "word", "supervised", *after], ratios))
    return found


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
        [n + 1, fixed(model.predict(pool[n]).score), texts[n]] for n in numbers[:10]
    ]
    if rows:
        title = f"Most worth labelling: the least confident (--json lists {len(numbers):,})"
        report.add(
            Table("worth_labelling", title, ["message", f"P({model.classes[0]})", "text"], rows)
        )
    report.results["active_learning"]["worth_labelling"] = [
        {"number": n, "text": texts[n]} for n in numbers
    ]
