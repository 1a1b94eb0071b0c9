"""One message through naive Bayes, as it would be worked on paper."""

import math

from teaching._support.report import BarChart, Cell, Diagram, Json, Report, Table, fixed
from teaching._support.report.blocks import clip, power_of_ten
from teaching.classifier import LABELS, Words
from teaching.logarithms import log, log_sum_exp
from teaching.naive_bayes.formulas import posterior
from teaching.naive_bayes.model import NaiveBayes
from teaching.text.vectors import count_vector

BARS = 20
WORKED = 3  # of many classes, the likeliest few have their sums shown
LOG_10 = log(10)


def plain(number: float) -> str:
    """Write a count without a needless .0, and a fractional one to two places."""
    return f"{number:.2f}".rstrip("0").rstrip(".")


def working(model: NaiveBayes, words: Words, label: str) -> list[Json]:
    """Return one class's sum: a row for the prior, then one for each word that is scored."""
    counts, alpha = model.counts, model.alpha
    size = model.dictionary_size or len(counts.vocabulary)
    below = f"({plain(counts.total(label))}+{size}·{alpha:g})"
    share = f"{plain(counts.messages[label])}/{plain(sum(counts.messages.values()))}"
    factors = [("(the prior)", 1, share, log(model.priors[label]))]
    for word, x in count_vector(words).items():
        for scored_as in model.vector([word]):  # itself, or UNSEEN, or nothing if it is ignored
            above = f"({plain(counts.words[label].get(word, 0))}+{alpha:g})"
            factors.append((word, x, f"{above} / {below}", model.logs[label][scored_as]))
    rows, total = [], 0.0
    for word, x, fraction, logarithm in factors:
        total += x * logarithm
        rows.append(
            {"word": word, "count": x, "fraction": fraction, "log": logarithm, "sum": total}
        )
    return rows


def explain(report: Report, model: NaiveBayes, words: Words) -> Json:
    """Add each class's log-sum, the step from there to the posterior, and a chart of the words."""
    rows = {label: working(model, words, label) for label in model.classes}
    scores = model.scores(words)
    ranked = list(scores) if len(scores) == 2 else sorted(scores, key=lambda c: -scores[c])
    unknown = [word for word in dict.fromkeys(words) if word not in model.counts.vocabulary]
    fate = "scored with a count of 0" if model.dictionary_size else "ignored"
    if unknown:
        report.add(f"Never seen in training, and so {fate}: {clip(', '.join(unknown), 400)}.")
    if len(ranked) > WORKED:
        report.add(f"These are the sums of the {WORKED} likeliest classes, out of {len(ranked)}.")
    for number, label in enumerate(ranked[:WORKED], 1):
        cells: list[list[Cell]] = [
            [row["word"], row["count"], row["fraction"], fixed(row["log"]), fixed(row["sum"])]
            for row in rows[label]
        ]
        header = ["word", "x", "(count+α) / (total+V·α)", "log", "running sum"]
        title = f"score({label}) = log P({label}) + Σ x · log p(w|{label})"
        name = label if label in LABELS else number  # a user's text is no safe name for a file
        report.add(Table(f"explanation_{name}", title, header, cells))

    first, second = ranked[:2]
    pushes = [
        (a["word"], a["count"] * (a["log"] - b["log"])) for a, b in zip(rows[first], rows[second])
    ]
    strongest = sorted(
        [bar for bar in pushes if not math.isnan(bar[1])], key=lambda bar: -abs(bar[1])
    )
    bars = sorted(strongest[:BARS], key=lambda bar: -bar[1])
    share = (
        "its share of log R" if len(ranked) == 2 else "its share of the gap between the best two"
    )
    report.add(BarChart("explanation", "What pushed which way", share, bars, (first, second)))

    likelihoods = {label: model.log_likelihood(words, label) for label in model.classes}
    report.add(
        f"From the {'two ' * (len(ranked) == 2)}scores to the posterior, with the "
        f"{'larger' if len(ranked) == 2 else 'largest'} taken out of the sum first:",
        Diagram(posterior_steps({label: scores[label] for label in ranked})),
        f"With the multinomial coefficient, which cancels above, log P(x|{first}) is "
        f"{fixed(likelihoods[first])} and log P(x|{second}) is {fixed(likelihoods[second])}.",
        f"The message is {model.predict(words).label}"
        + ("." if model.can_score(words) else ": it has no known word."),
    )
    return {
        "working": rows,
        "unknown_words": unknown,
        "ignored_words": [] if model.dictionary_size else unknown,
        "scores": scores,
        "log_sum_exp": log_sum_exp(scores.values()),
        "posterior": posterior(scores),
        **({"log_ratio": scores[first] - scores[second]} if len(ranked) == 2 else {}),
        "log_likelihood": likelihoods,
    }


def posterior_steps(scores: dict[str, float]) -> list[str]:
    """Return the lines of arithmetic that lead from the scores to each class's posterior."""
    top, *others = sorted(scores.values(), reverse=True)
    if top == -math.inf:
        return ["With α = 0, each class is ruled out by a word that it never had."]
    evidence, chances = fixed(log_sum_exp(scores.values())), posterior(scores)
    terms = "".join(f" + exp({fixed(other - top)})" for other in others)
    left = {label: f"P({clip(label, 20)}|x)" for label in scores}
    room = max(len("log Σ exp"), *map(len, left.values()))
    lines = [f"{'log Σ exp':{room}} = {fixed(top)} + log(1{terms}) = {evidence}"]
    for label, score in scores.items():
        steps = f"exp({fixed(score)} − ({evidence})) = {chances[label]:.6g}"
        lines.append(f"{left[label]:{room}} = {steps}")
    if len(scores) == 2:
        first, second = scores.values()
        gap = f"{fixed(first)} − ({fixed(second)}) = {fixed(first - second)}"
        lines.append(f"{'log R':{room}} = {gap}, so R = {power_of_ten((first - second) / LOG_10)}")
    return lines
