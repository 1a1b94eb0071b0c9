"""The sections that every experiment's report has: its data, its test score and its mistakes."""

from collections import Counter
from collections.abc import Mapping, Sequence

from teaching._support.corpus.messages import Corpus, labels_of
from teaching._support.report import Cell, Heading, Json, Report, Table, fixed, out_of, percent
from teaching._support.report.blocks import cell_text, clip
from teaching._support.report.scores import RATES, accuracy_when_decided, score_tables
from teaching.classifier import LABELS, UNDECIDED, Prediction
from teaching.evaluation.confusion import ConfusionMatrix, macro_average
from teaching.evaluation.scores import accuracy, f_score, rate

MISTAKES = 5  # in the report; its JSON has four times as many


def score_json(matrix: ConfusionMatrix) -> Json:
    """Return a score as `--json` gives it. With over two classes, its rates are macro averages."""
    if len(matrix.classes) == 2:
        score = matrix.score(matrix.classes[0])
        found = {name: getattr(score, name) for name in ("tp", "fp", "fn", "tn", "undecided")}
        return found | {"accuracy": accuracy(score)} | {n: of(score) for n, of in RATES.items()}
    scores = matrix.scores()
    return {
        "errors": matrix.errors,
        "undecided": matrix.undecided,
        "accuracy": rate(matrix.right, matrix.messages),
        **{name: macro_average(of, scores) for name, of in RATES.items()},
    }


def classes_json(matrix: ConfusionMatrix) -> Json:
    """Return the keys that describe a result on any number of classes."""
    classes, scores = matrix.classes, matrix.scores()
    return {
        "confusion": {a: {p: matrix.pairs[a, p] for p in (*classes, UNDECIDED)} for a in classes},
        "per_class": {
            label: {name: of(score) for name, of in RATES.items()}
            for label, score in zip(classes, scores)
        },
        "macro_f_score": macro_average(f_score, scores),
    }


def headline(matrix: ConfusionMatrix) -> dict[str, Cell]:
    """Return the few figures by which a table compares models, each under its heading."""
    score = score_json(matrix)
    figures: dict[str, Cell] = {"right": out_of(matrix.right, matrix.messages)}
    if len(matrix.classes) == 2:
        pairs = zip(matrix.classes, matrix.scores())
        figures = {f"{label} right": out_of(s.tp, s.spam) for label, s in pairs}
    return figures | {"undecided": score["undecided"], "accuracy": percent(score["accuracy"])}


def words_table(
    name: str, title: str, link: str, figure: str, words: Mapping[str, Sequence[tuple[str, float]]]
) -> Table:
    """Return each class's words with their figures: two classes side by side, or more in rows."""
    if len(words) == 2:
        header = [text for label in words for text in (f"{link} {label}", figure.format(label))]
        return Table(name, title, header, [[*a, *b] for a, b in zip(*words.values())])
    rows = [
        [label, ", ".join(f"{clip(word, 14)} ({cell_text(value)})" for word, value in found[:6])]
        for label, found in words.items()
    ]
    return Table(name, title, ["class", f"words, each with its {figure.format('c')}"], rows)


def new_report(title: str, corpus: Corpus) -> Report:
    """Start a report by saying which data it used."""
    report = Report(title)
    found = Counter(labels_of([*corpus.train, *corpus.test, *(corpus.pool or ())]))
    counts = {label: found[label] for label in corpus.classes}
    form = "{n:,} {label}" if tuple(counts) == LABELS else "{label}: {n:,}"  # it may be a number
    each = ", ".join(form.format(n=n, label=label) for label, n in counts.items())
    total = sum(counts.values())
    sizes = {"train": len(corpus.train), "test": len(corpus.test)}
    text = f"Data: {corpus.name}, {total:,} labelled messages ({each})."
    if corpus.test:
        pool = "" if corpus.pool is None else f", {len(corpus.pool):,} in the pool"
        text += (
            f" Split {corpus.how}: {sizes['train']:,} to train{pool}, {sizes['test']:,} to test."
        )
        report.results["split"] = sizes | ({"pool": len(corpus.pool or ())} if pool else {})
    report.results["classes"] = corpus.classes
    report.results["data"] = {"messages": total}
    if len(counts) == 2:
        report.results["data"] |= dict(zip(LABELS, counts.values()))
        text += f" The positive class is {corpus.classes[0]}." * (corpus.classes != LABELS)
    report.results["data"]["classes"] = counts
    report.add(text, *filter(None, [corpus.reading, corpus.note]))
    report.results["source"] = {"name": corpus.name, "note": corpus.note, "reading": corpus.reading}
    return report


def repeated(corpus: Corpus) -> int:
    """Count the test messages whose text is also in the training data."""
    trained_on = {message.text for message in corpus.train}
    return sum(message.text in trained_on for message in corpus.test)


def usual_answer(labels: Sequence[str], classes: Sequence[str]) -> str:
    """Return what a model that does nothing would answer: ham, or else the commonest class."""
    return classes[1] if classes == LABELS else max(classes, key=Counter(labels).__getitem__)


def add_score(report: Report, matrix: ConfusionMatrix, corpus: Corpus) -> Json:
    """Add the test score, and what it should be held against. Return the same for the results."""
    classes, total, repeats = matrix.classes, matrix.messages, repeated(corpus)
    sizes, usual = Counter(matrix.actual), usual_answer(labels_of(corpus.train), classes)
    overall = f"The accuracy is {percent(matrix.right / total)}. " * (len(classes) > 2)
    report.add(
        Heading("Test score"),
        *score_tables(matrix),
        f"{overall}Always answering {usual} would have an accuracy of "
        f"{percent(sizes[usual] / total)}. Of the {total:,} test messages, {repeats:,} also occur "
        "in the training data.",
    )
    two = len(classes) == 2
    return {
        **({"test": score_json(matrix)} if two else {}),
        "right": {label: [matrix.pairs[label, label], sizes[label]] for label in classes}
        | {"all": [matrix.right, total]},
        **classes_json(matrix),
        "accuracy_when_decided": accuracy_when_decided(matrix),
        **({"always_ham_accuracy": sizes[classes[1]] / total} if two else {}),
        "baseline": {"label": usual, "accuracy": sizes[usual] / total},
        "test_messages_in_training": repeats,
    }


def add_mistakes(
    report: Report, corpus: Corpus, predictions: Sequence[Prediction], options: str = ""
) -> Json:
    """Add the test messages about which the model is wrong and most sure."""
    mistakes: list[Json] = [
        {"number": n, "text": m.text, "label": m.label, "predicted": p.label, "score": p.score}
        for n, (m, p) in enumerate(zip(corpus.test, predictions), 1)
        if p.label != m.label
    ]
    if len(corpus.classes) == 2:
        positive, negative = corpus.classes
        mistakes.sort(key=lambda mistake: -abs(mistake["score"] - (mistake["label"] == positive)))
        meaning = f"A score runs from 0 for surely {negative} to 1 for surely {positive}"
    else:
        mistakes.sort(key=lambda mistake: -mistake["score"])
        meaning = "The score is that of the class that won"
    rows: list[list[Cell]] = [
        [m["number"], m["label"], m["predicted"], fixed(m["score"]), m["text"]]
        for m in mistakes[:MISTAKES]
    ]
    if rows:
        header = ["number", "actual", "called", "score", "message"]
        report.add(
            Table("mistakes", f"The worst mistakes. {meaning}", header, rows),
            f"To see why the first went wrong, add: {options}--explain-test {rows[0][0]}",
        )
    return {"mistakes": mistakes[: 4 * MISTAKES]}
