"""Small random values, and views of answers, that several exercises use."""

from random import Random
from typing import Any

from teaching._apps.tutor.task import Code, named
from teaching._apps.tutor.values import Record
from teaching.classifier import HAM, SPAM

WORDS = ["win", "cash", "now", "free", "lunch", "ok", "soon"]
NEW_WORDS = ["yacht", "zebra", "tea", "moon", "kite"]  # which no training set holds
PLAIN_SET = [["win", "cash", "win"], ["lunch", "now"], ["ok", "lunch"]], [SPAM, HAM, HAM]
RANGE = "`exp` overflows or gives 0, so subtract the largest first"
EQUAL = "a value is equal to one in the list, but is another object: compare with ==, not `is`"
EVEN = [["win", "now"], ["ok", "now"]], [SPAM, HAM]  # on "now", the classes tie


def vector(random: Random, size: int, low: float = -2, high: float = 2) -> list[float]:
    """Return numbers of one decimal place, none of them 0."""
    return [round(random.uniform(low, high), 1) or 0.3 for _ in range(size)]


def matrix(random: Random, rows: int, columns: int) -> list[list[float]]:
    """Return a matrix of numbers from −1 to 1."""
    return [vector(random, columns, -1, 1) for _ in range(rows)]


def one_hot(random: Random, size: int) -> list[float]:
    """Return the targets for one class out of several."""
    return random.sample([1.0] + [0.0] * (size - 1), size)


def message(random: Random, words: list[str] = WORDS, most: int = 5) -> list[str]:
    """Return a few words, perhaps with repeats."""
    return random.choices(words, k=random.randint(2, most))


def training_set(random: Random) -> tuple[list[list[str]], list[str]]:
    """Return five messages and their labels. Each class has words that the other lacks."""
    labels = random.sample([SPAM, SPAM, HAM, HAM, random.choice([SPAM, HAM])], 5)
    return [message(random, WORDS[:5] if y == SPAM else WORDS[2:], 4) for y in labels], labels


def model(training: tuple[list[list[str]], list[str]], settings: str = "") -> Code:
    """Return a trained naive Bayes model."""
    return named("model", f"NaiveBayes({settings}).fit{training}")


def counted(counts: Any) -> Record:
    """Return what matters of a Counts. A count of 0 may be there or not."""
    words = {label: {w: x for w, x in own.items() if x} for label, own in counts.words.items()}
    return Record("Counts", messages=counts.messages, words=words, vocabulary=counts.vocabulary)


def learned(trained: Any, *arguments: Any) -> Record:
    """Return what matters of a naive Bayes model."""
    return Record("NaiveBayes", alpha=trained.alpha, **counted(trained.counts))


def without_zeros(counts: Any, *arguments: Any) -> dict[str, float]:
    """Return a sparse vector, in which an entry of 0 may be there or not."""
    return {word: x for word, x in counts.items() if x != 0}


def truth(answer: Any, *arguments: Any) -> Any:
    """Return a yes or a no. An empty string will do for no, as it does in an `if`."""
    return False if isinstance(answer, str) and not answer else answer
