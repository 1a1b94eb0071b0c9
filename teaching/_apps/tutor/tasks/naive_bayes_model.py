"""A whole naive Bayes model: fit and predict."""

from random import Random
from typing import Any

from teaching._apps.tutor.task import Task, named
from teaching._apps.tutor.tasks.draws import (
    EVEN,
    PLAIN_SET,
    counted,
    learned,
    message,
    model,
    training_set,
)
from teaching._apps.tutor.values import Record
from teaching.classifier import HAM, SPAM

RANGE = "the message is long: its probability rounds to 0, so stay in logarithms"


def fitted(result: Any, trained: Any, *arguments: Any) -> Any:
    """Return what a model has learned, and what `fit_counts` works out from it."""
    if not hasattr(trained, "counts"):
        return "a model with no counts"
    return Record("NaiveBayes", **learned(trained), priors=getattr(trained, "priors", None))


def tasks(random: Random) -> dict[str, Task]:
    """Return the task for each function."""
    sets = [PLAIN_SET, *(training_set(random) for _ in range(4))]
    models = [model(s, a) for s, a in zip(sets, ["", "alpha=0.5", "", "alpha=2", "alpha=0.1"])]
    plain, unsmoothed = models[0], model(PLAIN_SET, "alpha=0")
    fixed = model(PLAIN_SET, "dictionary_size=20")
    asked = [(plain, ["win", "win", "now"]), (plain, ["lunch", "tea"])]
    asked += [(m, s[0][n] + message(random)) for m, s in zip(models, sets) for n in (0, 1)]
    dictionary = "there is a `dictionary_size`: UNSEEN stands for every unknown word"
    start = named(
        "counts",
        "Counts({'spam': 1, 'ham': 2}, {'spam': {'win': 2}, 'ham': {'ok': 1, 'hi': 3}}, "
        "frozenset(['win', 'ok', 'hi']))",
    )
    return {
        "Counts.plus": Task(
            [(start, [["win", "cash", "win"]], [SPAM]), *((start, *s) for s in sets)],
            edges={
                "there is nothing to add: the counts are the same": [(start, [], [])],
                "a message has no words: it is still a message": [(start, [[]], [HAM])],
            },
            mistakes={
                "It does not count the new messages.": "sizes[label] += 1 => pass",
                "It counts words where it should count messages.": "+= 1 => += len(words)",
                "It counts a repeated word once in a message.": (
                    "vector(words) => vector(set(words))"
                ),
                "Both classes get a message's words, as they do if they share one dict.": (
                    "sizes[label] += 1 => sizes[label] += 1; "
                    "add_vector(totals[min(set(sizes) - {label})], count_vector(words))"
                ),
                "It leaves the vocabulary as it was.": ".union(*messages) =>",
                "Its vocabulary loses the old words.": "self.vocabulary => frozenset()",
                "It starts from nothing. Add to the counts that there are.": [
                    "dict(self.words[label]) => {}",
                    "dict(self.words[label]) => {} && dict(self.messages) => dict(spam=0,ham=0) && "
                    "self.vocabulary => frozenset()",
                ],
                "It overwrites a word's total. Add to it.": (
                    "add_vector(totals[label], => totals[label].update("
                ),
            },
            view=lambda result, *_: counted(result),
        ),
        "NaiveBayes.learn": Task(
            [(named("model", "NaiveBayes()"), *training) for training in sets],
            edges={"the model was trained before: it forgets all that": [(plain, *EVEN)]},
            mistakes={
                "It sets `counts`, but never calls `fit_counts`, which works out the priors.": (
                    "self.fit_counts( => self.counts = ("
                ),
                "It counts a repeated word once in a message.": (
                    "(messages, => (list(map(set, messages)),"
                ),
            },
            view=fitted,
            changes=True,
        ),
        "NaiveBayes.probabilities": Task(
            models,
            edges={
                dictionary: [fixed],
                "α is 0: a word that a class never had gets 0": [unsmoothed],
            },
            mistakes={
                "It gives each class only its own words. Both need the whole vocabulary.": (
                    "(words, label) => (self.counts.words[label], label)"
                ),
                "It does not smooth. Add α to each count, and V·α to the total.": (
                    "self.probabilities_of(words, label) => "
                    "word_probabilities(words, self.counts, label, 0, self.dictionary_size)"
                ),
                "It includes UNSEEN even with no `dictionary_size`.": (
                    "if self.dictionary_size => if True"
                ),
                "It smooths with α = 1, whatever the model's α is.": (
                    "self.probabilities_of(words, label) => "
                    "word_probabilities(words, self.counts, label, 1, self.dictionary_size)"
                ),
            },
        ),
        "NaiveBayes.logs": Task(
            models,
            edges={
                dictionary: [fixed],
                "a probability is 0: its logarithm is −∞, which `log` gives and `math.log` "
                "does not": [unsmoothed],
            },
            mistakes={"It takes no logarithms.": "log(p) => p"},
        ),
        "NaiveBayes.scores": Task(
            asked,
            edges={
                dictionary: [(fixed, ["win", "tea", "moon"])],
                "no word is known: each score is log P(c)": [(plain, ["tea"]), (plain, [])],
                RANGE: [(plain, named("words", "['win', 'ok'] * 400"))],
                "a word has probability 0: that class scores −∞": [(unsmoothed, ["win"])],
            },
            mistakes={
                "It leaves out the prior.": "self.priors[label] => 1",
                "It adds the prior itself, and not its logarithm.": (
                    "self.priors[label] => math.exp(self.priors[label])"
                ),
                "It adds probabilities. Use `logs`.": "self.logs => self.probabilities",
                "It scores a repeated word once.": "vector(words) => vector(set(words))",
            },
        ),
        "NaiveBayes.classify": Task(
            asked,
            edges={
                "no word is known: it is UNDECIDED, and the score is the prior": [
                    (plain, ["tea"]),
                    (plain, []),
                ],
                "the classes tie: it is UNDECIDED": [
                    (model(EVEN), ["now"]),
                    (model(EVEN), ["win", "ok"]),
                ],
                "there is a `dictionary_size`: even a message of unknown words gets a label": [
                    (fixed, ["tea"]),
                    (fixed, []),
                ],
                RANGE: [(plain, named("words", "['win', 'ok'] * 400"))],
                "one class is ruled out: the other wins": [
                    (unsmoothed, ["win"]),
                    (unsmoothed, ["ok"]),
                ],
            },
            mistakes={
                "Its score is the winner's posterior. It should be P(spam|x), whichever wins.": (
                    "self.prediction => Prediction && , chances) => , max(chances.values()))"
                ),
                "Its score is P(ham|x). It should be P(spam|x).": (
                    "self.prediction => Prediction && , chances) => , chances['ham'])"
                ),
                "Its score is a logarithm. It should be the posterior P(spam|x).": [
                    ", chances) => , self.scores(words))",
                    "self.prediction => Prediction && , chances) => , self.log_ratio(words))",
                ],
                "It picks the less likely class.": (
                    "winner(chances) => winner({c: -p for c, p in chances.items()})"
                ),
                "It calls everything spam, as `decide` does if given a probability. It "
                "wants log R.": "winner(chances) => winner({'spam': chances['spam'], 'ham': 0})",
            },
        ),
    }
