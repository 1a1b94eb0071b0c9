"""A confusion matrix and its rates as tables, under the data's own names for the classes."""

from collections import Counter
from collections.abc import Sequence

from teaching._support.report.blocks import Cell, Table, out_of, percent
from teaching.classifier import LABELS, SPAM, UNDECIDED
from teaching.evaluation.confusion import ConfusionMatrix, macro_average, micro_average
from teaching.evaluation.scores import Score, accuracy, f_score, precision, rate, recall

RATES = {"precision": precision, "recall": recall, "f_score": f_score}


def accuracy_when_decided(score: Score | ConfusionMatrix) -> float | None:
    """Return the share that is right, of the messages that got a label."""
    return rate(score.right, score.messages - score.undecided)


def confusion_table(classes: Sequence[str], pairs: Counter[tuple[str, str]]) -> Table:
    """Return a row for each actual class, and a column for each prediction, undecided last."""
    answers = [*classes, UNDECIDED]
    counts = [[pairs[actual, answer] for answer in answers] for actual in classes]
    if len(classes) > 2:
        title = "Confusion matrix: the rows are the actual classes, and the columns the predicted"
        rows: list[list[Cell]] = [[actual, *row] for actual, row in zip(classes, counts)]
        return Table("confusion_matrix", title, ["actual", *answers], rows)
    right = [row[n] for n, row in enumerate(counts)]
    rows = [[f"actual {c}", *row, out_of(n, sum(row))] for c, row, n in zip(classes, counts, right)]
    totals = [sum(column) for column in zip(*counts)]
    rows.append(["all", *totals, out_of(sum(right), sum(totals))])
    header = ["", *(f"predicted {label}" for label in classes), UNDECIDED, "right"]
    return Table("confusion_matrix", "Confusion matrix", header, rows)


def rates_table(score: Score, positive: str = SPAM) -> Table:
    """Return the rates of two classes."""
    found = f"of those that are {positive}, those that are called so"
    if positive == SPAM:
        found = "of all the spam, that which is caught"
    called = f"of those called {positive}, those that are {positive}"
    rows: list[list[Cell]] = [
        ["accuracy", percent(accuracy(score)), "of all the messages, those that are right"],
        ["precision", percent(precision(score)), called],
        ["recall", percent(recall(score)), found],
        ["F-score", percent(f_score(score)), "the harmonic mean of precision and recall"],
    ]
    if score.undecided:
        on_decided = accuracy_when_decided(score)
        rows.append(["accuracy when decided", percent(on_decided), "leaving out the undecided"])
    return Table("rates", "Rates", ["rate", "value", "meaning"], rows)


def per_class_table(matrix: ConfusionMatrix) -> Table:
    """Return each class's rates against the rest, and their two averages."""
    scores = matrix.scores()
    rows: list[list[Cell]] = [
        [label, out_of(score.tp, score.spam), *(percent(of(score)) for of in RATES.values())]
        for label, score in zip(matrix.classes, scores)
    ]
    overall = out_of(matrix.right, matrix.messages)
    for name, average, right in ("macro", macro_average, ""), ("micro", micro_average, overall):
        rates = [percent(average(of, scores)) for of in RATES.values()]
        rows.append([f"({name} average)", right, *rates])
    header = ["class", "right", "precision", "recall", "F-score"]
    return Table("per_class", "Each class against the rest", header, rows)


def score_tables(matrix: ConfusionMatrix) -> list[Table]:
    """Return the confusion matrix, and the rates that suit its classes."""
    tables = [confusion_table(matrix.classes, matrix.pairs)]
    if len(matrix.classes) == 2:
        tables.append(rates_table(matrix.score(matrix.classes[0]), matrix.classes[0]))
    if matrix.classes != LABELS:
        tables.append(per_class_table(matrix))
    return tables
