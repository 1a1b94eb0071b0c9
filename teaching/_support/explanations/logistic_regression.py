"""One message through logistic regression: each word's input, its weight, and their sum."""

import heapq
from collections.abc import Sequence

from teaching._support.report import BarChart, Cell, Json, Report, Table, fixed
from teaching._support.report.blocks import clip
from teaching.classifier import Words
from teaching.logistic_regression.model import LogisticRegression, input_vector, weighted_sum

SHOWN = 20


def explain(report: Report, model: LogisticRegression, words: Words, names: Sequence[str]) -> Json:
    """Add the weighted sum, word by word. `names` says what to call the model's two classes."""
    positive, negative = names
    inputs = input_vector(words, model.importance)
    ignored = [word for word in dict.fromkeys(words) if word not in inputs]
    working: list[Json] = [{"word": "(the bias)", "input": 1.0, "weight": model.bias}]
    working += [{"word": w, "input": x, "weight": model.weights[w]} for w, x in inputs.items()]
    rows: list[list[Cell]] = []
    total, pushes = 0.0, []
    for row in working:
        row["product"] = row["input"] * row["weight"]
        row["sum"] = total = total + row["product"]
        rows.append([row["word"], *(fixed(row[k]) for k in ("input", "weight", "product", "sum"))])
        pushes.append((row["word"], row["product"]))
    bars = sorted(heapq.nlargest(SHOWN, pushes, lambda bar: abs(bar[1])), key=lambda b: -b[1])
    z, (label, p) = weighted_sum(model.weights, model.bias, inputs), model.predict(words)
    if ignored:
        report.add(f"With no input, and so ignored: {clip(', '.join(ignored), 400)}.")
    called = dict(zip(model.classes, names)).get(label, label)
    header = ["word", "input x", "weight w", "w · x", "running sum"]
    report.add(
        "A word's input is its importance, scaled so that the inputs together have length 1.",
        Table("explanation_words", "z = b + Σ w · x", header, rows),
        BarChart(
            "explanation", "What pushed which way", "its share of z", bars, (positive, negative)
        ),
        f"P({positive}) = 1 / (1 + exp({fixed(-z)})) = {p:.6g}. The message is {called}"
        + ("." if inputs else ": it has no known word."),
    )
    return {"working": working, "ignored_words": ignored, "weighted_sum": z}
