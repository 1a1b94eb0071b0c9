"""One message through naive Bayes, as it would be worked on paper."""

import math

from teaching._support.report import BarChart, Cell, Diagram, Json, Report, Table, fixed
from teaching._support.report.blocks import clip, power_of_ten
from teaching.classifier import HAM, LABELS, SPAM, Words
from teaching.logarithms import log, log_sum_exp
from teaching.naive_bayes.formulas import posterior
from teaching.naive_bayes.model import NaiveBayes
from teaching.text.vectors import count_vector

BARS = 20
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
    rows = {label: working(model, words, label) for label in LABELS}
    unknown = [word for word in dict.fromkeys(words) if word not in model.counts.vocabulary]
    fate = "scored with a count of 0" if model.dictionary_size else "ignored"
    if unknown:
        report.add(f"Never seen in training, and so {fate}: {clip(', '.join(unknown), 400)}.")
    for label in LABELS:
        cells: list[list[Cell]] = [
            [row["word"], row["count"], row["fraction"], fixed(row["log"]), fixed(row["sum"])]
            for row in rows[label]
        ]
        header = ["word", "x", "(count+α) / (total+V·α)", "log", "running sum"]
        title = f"score({label}) = log P({label}) + Σ x · log p(w|{label})"
        report.add(Table(f"explanation_{label}", title, header, cells))

    pushes = [
        (s["word"], s["count"] * (s["log"] - h["log"])) for s, h in zip(rows[SPAM], rows[HAM])
    ]
    strongest = sorted(
        [bar for bar in pushes if not math.isnan(bar[1])], key=lambda bar: -abs(bar[1])
    )
    bars = sorted(strongest[:BARS], key=lambda bar: -bar[1])
    report.add(BarChart("explanation", "What pushed which way", "its share of log R", bars))

    scores, prediction = model.scores(words), model.predict(words)
    evidence, chances = log_sum_exp(scores.values()), posterior(scores)
    log_ratio = scores[SPAM] - scores[HAM]
    likelihoods = {label: model.log_likelihood(words, label) for label in LABELS}
    spam, ham, top, both = map(fixed, (scores[SPAM], scores[HAM], max(scores.values()), evidence))
    ratio = power_of_ten(log_ratio / LOG_10)
    steps = [
        f"log Σ exp = {top} + log(1 + exp({fixed(-abs(log_ratio))})) = {both}",
        f"P(spam|x) = exp({spam} − ({both})) = {chances[SPAM]:.6g}",
        f"P(ham|x)  = exp({ham} − ({both})) = {chances[HAM]:.6g}",
        f"log R     = {spam} − ({ham}) = {fixed(log_ratio)}, so R = {ratio}",
    ]
    if math.isnan(log_ratio):  # ∞ − ∞
        steps = ["With α = 0, each class is ruled out by a word that it never had."]
    report.add(
        "From the two scores to the posterior, with the larger taken out of the sum first:",
        Diagram(steps),
        f"With the multinomial coefficient, which cancels above, log P(x|spam) is "
        f"{fixed(likelihoods[SPAM])} and log P(x|ham) is {fixed(likelihoods[HAM])}.",
        f"The message is {prediction.label}"
        + ("." if model.can_score(words) else ": it has no known word."),
    )
    return {
        "working": rows,
        "unknown_words": unknown,
        "ignored_words": [] if model.dictionary_size else unknown,
        "scores": scores,
        "log_sum_exp": evidence,
        "posterior": chances,
        "log_ratio": log_ratio,
        "log_likelihood": likelihoods,
    }
