"""Tokenisers, and count vectors."""

from random import Random

from teaching._apps.tutor.task import Code, Task
from teaching._apps.tutor.tasks.draws import WORDS, message, without_zeros

PIECES = "Win CASH now 100 The prizes You are Calling free this meeting was Offers only".split()  # noqa: SIM905


def cutting(*texts: str) -> Task:
    """Return the task for a tokeniser, with the cases that all of them meet."""
    task = Task(texts)
    task.edge("spaces come in a run or at an end: no token is empty", "win  cash", " win cash ")
    task.edge("there is a tab or a line break: any white space separates", "win\tcash\nnow")
    task.edge("there is no text: there are no tokens", "", "  ")
    return task


def add_tasks(tasks: dict[str, Task], random: Random) -> None:
    """Add the task for each function."""

    def text(*gaps: str) -> str:
        words = random.sample(PIECES, 5)
        return "".join(word + random.choice(gaps) for word in words) + words[0]

    marked = [text(" ", ", ", "! ", ". ", "? ") for _ in range(6)]
    joined = [text(" ", *gaps) for gaps in (",", ".", ":", "-", ",.", ":-", "!?", ";/")]
    messages = [["win", "cash", "win"], *(message(random, most=8) for _ in range(7))]
    known = Code(f"Vocabulary({WORDS})")

    tasks["split_on_spaces"] = cutting("Win CASH, now!", *marked)

    task = tasks["split_words"] = cutting("Win CASH, now!", "Don't pay £100", *marked, *joined[:4])
    task.edge("an apostrophe is at the edge of a word: only one inside is kept", "'yes' ' dogs'")
    task.edge("a word has two apostrophes: it is still one word", "rock'n'roll")
    task.edge("there is a curly apostrophe or an underscore: use `normalise`", "WON’T", "free_cash")
    task.edge("a letter is not English: it is a letter all the same", "Café déjà vu", "Привет мир")
    task.edge("letters and digits are side by side: they make one run", "win4u 2day")

    task = tasks["split_pieces"] = cutting("Re: half-price, today!", *marked, *joined)
    task.edge("there is a long dash: – and — separate too", "win–cash—now")
    task.edge("separators come together or at an end: no piece is empty", "win... cash.", "-- ok")
    task.edge("there are other symbols: they stay in their piece", "won't pay £5 (a_b) 2+2")

    task = tasks["preprocess"] = cutting(
        "You are winning the prizes.", "This was only one of his wills", *marked, *joined[:4]
    )
    task.edge("a stem comes out empty: it is dropped", "win -s prizes 's s", "s")
    task.edge("every word is a stop word: nothing is left", "You are the")

    task = tasks["count_vector"] = Task(messages, view=without_zeros)
    task.edge("there are no words: the vector is empty", [])
    task.edge("words differ in case: they are tokens already, and count apart", ["Win", "win", "£"])

    task = tasks["Vocabulary.positions"] = Task(
        [(known, ["now", "win", "now"]), *((known, words) for words in messages)]
    )
    task.usual("a word is unknown: it leaves no trace", (known, ["tea", "cash"]), (known, ["tea"]))
    task.edge("there are no words: there are no positions", (known, []))
    task.edge(
        "the vocabulary is large: a set has no order, so sort it",
        (Code("Vocabulary(map(str, range(40)))"), ["33", "8", "2", "17"]),
    )
