"""Tokenisers, and count vectors."""

from random import Random

from teaching._apps.tutor.task import Code, Task
from teaching._apps.tutor.tasks.draws import WORDS, message, without_zeros

PIECES = "Win CASH now 100 The prizes You are Calling free this meeting was Offers only".split()  # noqa: SIM905
CAPITALS = "It leaves the capitals as they are. Lower-case the text first."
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
        "split_on_spaces": Task(
            ["Win CASH, now!", *marked],
            edges=SPACES,
            mistakes={
                CAPITALS: ".lower() =>",
                "It drops the punctuation. Only white space is cut out.": "=> split_words(text)",
            },
        ),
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
                "the text is Chinese: `add_spaces` cuts it up": ["中奖了!"],
                "letters and digits are side by side: they make one run": ["win4u 2day"],
                **SPACES,
            },
            mistakes={
                CAPITALS: "normalise(text) => text",
                "It cuts only at spaces, so punctuation stays on the words.": (
                    "=> normalise(text).split()"
                ),
                "It cuts a word at its apostrophe.": r"=> re.findall(r'\w+', normalise(text))",
                "It drops the digits. A run of digits is a word too.": (
                    r"""=> re.findall(r"[^\W\d]+(?:'[^\W\d]+)*", normalise(text))"""
                ),
                "It deletes punctuation, which joins the words on either side. Cut there.": (
                    r"""=> re.sub(r"[^\w\s']", "", normalise(text)).split()"""
                ),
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
            mistakes={
                CAPITALS: ".lower() =>",
                "It keeps empty pieces, which `split` leaves between two separators.": (
                    r"=> re.split(r'[\s.,:\-–—]', text.lower())"
                ),
                "It cuts at all punctuation. Only dots, commas, colons and dashes separate.": [
                    r"=> re.findall(r'\w+', text.lower())"
                ],
                "It deletes the separators, which joins the pieces on either side. Cut there.": (
                    r"=> re.sub(r'[.,:\-–—]', '', text.lower()).split()"
                ),
            },
        ),
        "preprocess": Task(
            ["You are winning the prizes.", "This was only one of his wills", *marked, *joined[:4]],
            edges={
                "a stem comes out empty: it is dropped": ["win -s prizes 's s", "s"],
                "every word is a stop word: nothing is left": ["You are the"],
                **SPACES,
            },
            mistakes={
                "It keeps the stop words.": "if piece not in STOP_WORDS =>",
                "It keeps only the stop words.": "not in => in",
                "It does not stem.": "cached_stem(piece) => piece",
                "It stems before it drops the stop words, so `this` becomes `thi` and stays.": (
                    "if piece not => if cached_stem(piece) not"
                ),
                "It cuts the text with another tokeniser. Use `split_pieces`.": [
                    "split_pieces => split_words",
                    "split_pieces => str.split",
                    "split_pieces => split_on_spaces",
                ],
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
            mistakes={
                "Every count is 1. A repeated word adds to its count.": "counts.get(word, 0) + =>",
            },
            view=without_zeros,
        ),
        "Vocabulary.positions": Task(
            [(known, ["now", "win", "now"]), *((known, words) for words in messages)],
            edges={
                "a word is unknown: it leaves no trace": [
                    (known, ["tea", "cash"]),
                    (known, ["tea"]),
                ],
                "there are no words: there are no positions": [(known, [])],
                "the vocabulary is large: a set has no order, so sort it": [
                    (Code("Vocabulary(map(str, range(40)))"), ["33", "8", "2", "17"])
                ],
            },
            mistakes={
                "A repeated word's position comes again. Give each once.": "{ => [ && } => ]",
                "It keeps the order of the message. Sort the positions.": [
                    "sorted({ => list([ && } => ]",
                    "sorted({ => list(dict.fromkeys( && } => )",
                ],
                "It gives positions in the message. Give each word's position in the vocabulary.": (
                    "=> [n for n, word in enumerate(words) if word in self.position]"
                ),
                "It returns the whole vector of 0s and 1s. Return where the 1s are.": (
                    "=> [int(word in words) for word in self.words]"
                ),
                "It loses position 0, which an `if` takes for False.": (
                    "word in self.position => self.position.get(word)"
                ),
            },
        ),
    }
