"""Questions on naive Bayes, and on a round of self-training with it."""

from collections.abc import Sequence
from functools import partial
from itertools import combinations
from typing import Any

from teaching._apps.practice.question import LETTERS, WORDS, Question, Redraw, Use
from teaching._support.explanations.naive_bayes import posterior_steps, working
from teaching._support.report import Table
from teaching._support.report.shapes import term
from teaching.classifier import LABELS, SPAM, Words, winner
from teaching.logarithms import log
from teaching.naive_bayes import NaiveBayes
from teaching.naive_bayes.formulas import decide
from teaching.semi_supervised.self_training import self_train

LOG_SLACK = 0.06  # a small probability that was rounded has a much less exact logarithm


def trained(q: Question, model: NaiveBayes, pool: Words, classes: Sequence[str]) -> NaiveBayes:
    """Train the model on a few short messages of each class, and add all that to the text."""
    labels = sorted([*classes, *classes, q.one(classes)], key=classes.index)
    favoured = {label: q.some(pool, len(pool) - 2) for label in classes}
    messages = [[q.one(favoured[label]) for _ in range(q.whole(2, 3))] for label in labels]
    rows = [[label, " ".join(words)] for label, words in zip(labels, messages)]
    meaning = "how many distinct words they have. A word that is in none of them is ignored"
    if model.dictionary_size:
        meaning = f"{model.dictionary_size}, the size of a fixed dictionary that has every word "
        meaning += "here. A word that training never saw has a count of 0 before smoothing"
    q.text += (
        Table("training", "The training messages", ["class", "message"], rows),
        f"Multinomial naive Bayes is trained on these, with the smoothing α = {model.alpha:g}. "
        f"V is {meaning}. The priors are not smoothed.",
    )
    return model.fit(messages, labels)


def probability(model: NaiveBayes, word: str, label: str, use: Use) -> Any:
    """Return p(w|c)."""
    return use("word_probabilities")([word], model.counts, label, **model.settings)[word]


def score(model: NaiveBayes, words: Words, label: str, use: Use, *given: float) -> Any:
    """Return a class's score. Its prior and its words' probabilities may be `given`, in order."""
    vector = use("message_vector")(words, model.counts.vocabulary, bool(model.dictionary_size))
    prior, *known = given or [use("prior")(model.counts, label)]
    chances = {word: probability(model, word, label, use) for word in vector}
    chances.update(zip(model.vector(words), known))
    return use("log_score")(prior, vector, {word: log(p) for word, p in chances.items()})


def naive_bayes(q: Question, classes: Sequence[str] = LABELS, fixed: bool = False) -> None:
    """Classify a message with a repeated word and an unknown one. V may be `fixed`."""
    size = q.whole(9, 15) if fixed else None
    unknown, *pool = q.some(WORDS, 6)
    model = trained(q, NaiveBayes(q.one([0.5, 2, 3]), size), pool, classes)
    label, *others = q.some(classes)
    twice, once = q.some(sorted(model.counts.vocabulary), 2)
    words = q.some([twice, twice, once, unknown])
    q.text.append(
        f"The new message x is “{' '.join(words)}”. A class's score is the natural logarithm (ln) "
        "of the product of its prior and the words' probabilities, with no multinomial coefficient."
    )
    first, *rows = working(model, words, label)
    q.add(
        f"What is the prior P({label})?",
        lambda use: use("prior")(model.counts, label),
        f"Its share of the messages: {first['fraction']} =",
        "prior: share of the words, other class",
    )
    wrong_v = "dictionary" if size else "class's own words"
    for row in rows:
        q.add(
            f"What is p({row['word']}|{label})?",
            partial(probability, model, row["word"], label),
            f"(count + α) / (total + V·α) = {row['fraction']} =",
            f"word_probabilities: nothing below, adds V below, does not smooth, {wrong_v}",
        )
    factors, scores = q.steps[:], {}
    slips = "log_score: leaves out the prior, repeated word once, base 10; message_vector: "
    for name in label, *others:
        rows = working(model, words, name)
        lines = [f"{r['word']}: {r['count']} × log({r['fraction']})" for r in rows]
        scores[name] = q.add(
            f"What is the score of {name}?",
            partial(score, model, words, name),
            "\n".join([*lines, " + ".join(f"({r['count'] * r['log']:.4f})" for r in rows) + " ="]),
            slips + ("ignores unknown words" if size else "counts unknown words"),
            *(factors if name == label else []),
            slack=LOG_SLACK,
        )
    needs, lines = list(scores.values()), posterior_steps({c: scores[c].answer for c in scores})
    if any(abs(a.answer - b.answer) < 2 * LOG_SLACK for a, b in combinations(needs, 2)):
        raise Redraw
    q.add(
        "Which class does the message get?",
        lambda use, *values: winner(dict(zip(scores, values))),
        "The highest score wins, and of negative numbers that is the one nearest to 0:",
        "",
        *needs,
    )
    q.add(
        f"What is the posterior P({label}|x)?",
        lambda use, *values: use("posterior")(dict(zip(scores, values)))[label],
        "\n".join(lines[:2]),
        "posterior: divides the scores, do not add up",
        *needs,
    )


def log_odds(chance: float) -> float:
    """Return the log R, or the neuron's z, that gives this probability of spam."""
    return log(chance) - log(1 - chance)


def self_training(q: Question) -> None:
    """A round of self-training."""
    words, confidence = q.some(WORDS, 8), q.one([0.7, 0.75, 0.8])
    model = trained(q, NaiveBayes(), words[3:], LABELS)
    # Each has a new word of its own, so the new vocabulary shows which of them were added.
    known = sorted(model.counts.vocabulary)
    pool = {name: (q.one(known), q.one(known), new) for name, new in zip(LETTERS, words[:3])}
    rows = [[name, " ".join(message)] for name, message in pool.items()]
    q.text += (
        Table("pool", "The pool, which has no labels", ["name", "message"], rows),
        "In one round of self-training, each pool message whose likelier class has a posterior of "
        f"at least {confidence} joins the training messages, with all its words, under that class. "
        "The model is then trained again from the start, on all of those.",
    )
    for name, x in pool.items():
        sums = [working(model, x, label) for label in LABELS]
        lines = [" × ".join(r["fraction"] for r in one for _ in range(r["count"])) for one in sums]
        q.add(
            f"Before the round, what is P(spam|{name})?",
            lambda use, x=x: use("posterior")({c: score(model, x, c, use) for c in LABELS})[SPAM],
            "spam: {}\nham: {}\nThe first product, divided by the sum of the two:".format(*lines),
            "log_score: leaves out the prior; posterior: do not add up",
            slack=0.004,
        )
    chances = q.steps[:]

    def joining(use: Use, *values: float) -> set[str]:
        class Believing(NaiveBayes):  # a model that takes the student's word for each P(spam|x)
            def log_ratio(self, words: Any) -> float:
                return log_odds(dict(zip(pool.values(), values))[words])

        new = use("self_train")(Believing().fit_counts(model.counts), pool.values(), confidence)
        return {name for name in pool if pool[name][-1] in new.counts.vocabulary}

    def retrained(use: Use, names: set[str], *values: float) -> Any:
        labels = [decide(log_odds(values[LETTERS.index(name)])) for name in names]
        counts = use("Counts.plus")(model.counts, [pool[name] for name in names], labels)
        return probability(model.refitted(counts), word, label, use)

    sure = [max(p.answer, 1 - p.answer) for p in chances]
    if any(abs(p - confidence) < 0.012 for p in sure):  # rounding must not decide
        raise Redraw
    added = q.add(
        "Which messages does the round add? Give their letters.",
        joining,
        f"The likelier classes have {', '.join(map(term, sure))}. At least {confidence}:",
        "self_train: ignores, ham is hardly ever added",
        *chances,
    )
    needs, word, label = [added, *chances], pool[min(added.answer)][0], q.one(LABELS)
    _, row = working(self_train(model, pool.values(), confidence), [word], label)
    q.add(
        f"After the round, what is p({word}|{label})?",
        retrained,
        f"V now takes in the new words: (count + α) / (total + V·α) = {row['fraction']} =",
        "Counts.plus: vocabulary as it was",
        *needs,
    )
