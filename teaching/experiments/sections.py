"""The sections that every experiment's report has: its data, its test score and its mistakes."""

from collections.abc import Sequence

from teaching._support.corpus.messages import Corpus, Message, labels_of
from teaching._support.report import Cell, Heading, Json, Report, Table, fixed, out_of, percent
from teaching.classifier import HAM, SPAM, Prediction
from teaching.evaluation.scores import Score, accuracy, f_score, precision, rate, recall

MISTAKES = 5  # in the report; its JSON has four times as many


def score_json(score: Score) -> Json:
    """Return a score as `--json` gives it."""
    cells = {name: getattr(score, name) for name in ("tp", "fp", "fn", "tn", "undecided")}
    rates = {"accuracy": accuracy, "precision": precision, "recall": recall, "f_score": f_score}
    return cells | {name: rate_of(score) for name, rate_of in rates.items()}


def new_report(title: str, corpus: Corpus) -> Report:
    """Start a report by saying which data it used."""
    report = Report(title)
    labels = labels_of([*corpus.train, *corpus.test, *(corpus.pool or ())])
    spam, ham = labels.count(SPAM), labels.count(HAM)
    sizes = {"train": len(corpus.train), "test": len(corpus.test)}
    text = f"Data: {corpus.name}, {spam + ham:,} labelled messages ({spam:,} spam, {ham:,} ham)."
    if corpus.test:
        pool = "" if corpus.pool is None else f", {len(corpus.pool):,} in the pool"
        text += (
            f" Split {corpus.how}: {sizes['train']:,} to train{pool}, {sizes['test']:,} to test."
        )
        report.results["split"] = sizes | ({"pool": len(corpus.pool or ())} if pool else {})
    report.add(text, *filter(None, [corpus.reading, corpus.note]))
    report.results["data"] = {"messages": spam + ham, SPAM: spam, HAM: ham}
    report.results["source"] = {"name": corpus.name, "note": corpus.note, "reading": corpus.reading}
    return report


def repeated(corpus: Corpus) -> int:
    """Count the test messages whose text is also in the training data."""
    trained_on = {message.text for message in corpus.train}
    return sum(message.text in trained_on for message in corpus.test)


def accuracy_when_decided(score: Score) -> float | None:
    """Return the share that is right, of the messages that got a label."""
    return rate(score.right, score.messages - score.undecided)


def score_tables(score: Score) -> list[Table]:
    """Return the confusion matrix, and the rates."""
    spam, ham = score.spam, score.ham
    matrix: list[list[Cell]] = [
        ["actual spam", score.tp, score.fn, score.undecided_spam, out_of(score.tp, spam)],
        ["actual ham", score.fp, score.tn, score.undecided_ham, out_of(score.tn, ham)],
        [
            "all",
            score.tp + score.fp,
            score.fn + score.tn,
            score.undecided,
            out_of(score.right, score.messages),
        ],
    ]
    rates: list[list[Cell]] = [
        ["accuracy", percent(accuracy(score)), "of all the messages, those that are right"],
        ["precision", percent(precision(score)), "of those called spam, those that are spam"],
        ["recall", percent(recall(score)), "of all the spam, that which is caught"],
        ["F-score", percent(f_score(score)), "the harmonic mean of precision and recall"],
    ]
    if score.undecided:
        on_decided = accuracy_when_decided(score)
        rates.append(["accuracy when decided", percent(on_decided), "leaving out the undecided"])
    header = ["", "predicted spam", "predicted ham", "undecided", "right"]
    return [
        Table("confusion_matrix", "Confusion matrix", header, matrix),
        Table("rates", "Rates", ["rate", "value", "meaning"], rates),
    ]


def add_score(report: Report, score: Score, corpus: Corpus) -> Json:
    """Add the test score, and what it should be held against. Return the same for the results."""
    always_ham, repeats = score.ham / score.messages, repeated(corpus)
    report.add(
        Heading("Test score"),
        *score_tables(score),
        f"Always answering ham would have an accuracy of {percent(always_ham)}. Of the "
        f"{score.messages:,} test messages, {repeats:,} also occur in the training data.",
    )
    return {
        "test": score_json(score),
        "right": {
            SPAM: [score.tp, score.spam],
            HAM: [score.tn, score.ham],
            "all": [score.right, score.messages],
        },
        "accuracy_when_decided": accuracy_when_decided(score),
        "always_ham_accuracy": always_ham,
        "test_messages_in_training": repeats,
    }


def add_mistakes(
    report: Report, test: Sequence[Message], predictions: Sequence[Prediction], options: str = ""
) -> Json:
    """Add the test messages whose score is furthest from their true class."""
    mistakes: list[Json] = [
        {"number": n, "text": m.text, "label": m.label, "predicted": p.label, "score": p.score}
        for n, (m, p) in enumerate(zip(test, predictions), 1)
        if p.label != m.label
    ]
    mistakes.sort(key=lambda mistake: -abs(mistake["score"] - (mistake["label"] == SPAM)))
    rows: list[list[Cell]] = [
        [m["number"], m["label"], m["predicted"], fixed(m["score"]), m["text"]]
        for m in mistakes[:MISTAKES]
    ]
    if rows:
        title = "The worst mistakes. A score runs from 0 for surely ham to 1 for surely spam"
        report.add(
            Table("mistakes", title, ["number", "actual", "called", "score", "message"], rows),
            f"To see why the first went wrong, add: {options}--explain-test {rows[0][0]}",
        )
    return {"mistakes": mistakes[: 4 * MISTAKES]}
