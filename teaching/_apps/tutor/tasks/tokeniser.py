"""Tokenisers, and count vectors."""

from random import Random

from teaching._apps.tutor.task import Code, Task
from teaching._apps.tutor.tasks.draws import WORDS, message, without_zeros

PIECES = "Win CASH now 100 The prizes You are Calling free this meeting was Offers only".split()  # noqa: SIM905
SPACES = {
    "spaces come in a run or at an end: no token is empty": ["win  cash", " win cash "],
    "there is a tab or a line break: any white space separates": ["win\tcash\nnow"],
    "there is no text: there are no tokens": ["", "  "],
}


def tasks(random: Random) -> dict[str, Task]:
    """Return the task for each function."""

    def text(*gaps: str) -> str:
        words = random.sample(PIECES, 5)
        return "".join(word + random.choice(gaps) for word in words) + words[0]

    marked = [text(" ", ", ", "! ", ". ", "? ") for _ in range(6)]
    joined = [text(" ", *gaps) for gaps in (",", ".", ":", "-", ",.", ":-", "!?", ";/")]
    messages = [["win", "cash", "win"], *(message(random, most=8) for _ in range(7))]
    known = Code(f"Vocabulary({WORDS})")
    return {
        "split_on_spaces": Task(["Win CASH, now!", *marked], edges=SPACES),
        "split_words": Task(
            ["Win CASH, now!", "Don't pay £100", *marked, *joined[:4]],
            edges={
                "an apostrophe is at the edge of a word: only one inside is kept": [
                    "say 'yes' now",
                    "the dogs' bowl",
                    "a ' b",
                ],
                "a word has two apostrophes: it is still one word": ["rock'n'roll"],
                "there is a curly apostrophe or an underscore: `normalise` sees to those": [
                    "You WON’T win",
                    "free_cash",
                ],
                "a letter is not English: it is a letter all the same": [
                    "Café déjà vu",
                    "Привет мир",
                ],
                "letters and digits are side by side: they make one run": ["win4u 2day"],
                **SPACES,
            },
        ),
        "split_pieces": Task(
            ["Re: half-price, today!", *marked, *joined],
            edges={
                "there is a long dash: – and — separate too": ["win–cash—now"],
                "separators come together or at an end: no piece is empty": [
                    "win... cash.",
                    "-- ok",
                ],
                "there are other symbols: they stay in their piece": ["won't pay £5 (a_b) 2+2"],
                **SPACES,
            },
        ),
        "preprocess": Task(
            ["You are winning the prizes.", "This was only one of his wills", *marked, *joined[:4]],
            edges={
                "a stem comes out empty: it is dropped": ["win -s prizes 's s", "s"],
                "every word is a stop word: nothing is left": ["You are the"],
                **SPACES,
            },
        ),
        "count_vector": Task(
            messages,
            edges={
                "there are no words: the vector is empty": [[]],
                "words differ in case: they are tokens already, and count apart": [
                    ["Win", "win", "£"]
                ],
            },
            view=without_zeros,
        ),
        "Vocabulary.positions": Task(
            [(known, ["now", "win", "now"]), *((known, words) for words in messages)],
            usual={
                "a word is unknown: it leaves no trace": [
                    (known, ["tea", "cash"]),
                    (known, ["tea"]),
                ]
            },
            edges={
                "there are no words: there are no positions": [(known, [])],
                "the vocabulary is large: a set has no order, so sort it": [
                    (Code("Vocabulary(map(str, range(40)))"), ["33", "8", "2", "17"])
                ],
            },
        ),
    }
