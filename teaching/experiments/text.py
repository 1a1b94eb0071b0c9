"""One message at each stage of its trip from text to numbers."""

from teaching._support.explanations.stems import porter_steps, stemming_table
from teaching._support.report import Heading, Report, Table
from teaching.text.stop_words import STOP_WORDS
from teaching.text.tokenisers import TOKENISERS, split_pieces
from teaching.text.vectors import count_vector

USED_BY = {"spaces": "nearest neighbour", "words": "naive Bayes", "stems": "the networks"}
USED_BY |= {"rich": "--features rich", "pairs": "--features pairs"}


def run(text: str) -> Report:
    """Show the tokens, the stemming and the count vectors."""
    report = Report("From a message to a vector")
    tokens = {name: TOKENISERS[name](text) for name in USED_BY}
    rows = [[name, USED_BY[name], " | ".join(tokens[name]) or "(none)"] for name in USED_BY]
    report.add(
        f"Message: “{text}”",
        Table("tokens", "Five ways to cut it up", ["tokeniser", "used by", "tokens"], rows),
        stemming_table(text),
        Heading("Count vectors"),
        "Every word that is not listed has a count of 0. A network sees only whether a count is 0.",
    )
    vectors = {name: count_vector(tokens[name]) for name in ("words", "stems")}
    for name, vector in vectors.items():
        report.add(
            Table(f"counts_of_{name}", f"Of the {name}", ["token", "count"], [*vector.items()])
        )
    pieces = split_pieces(text)
    report.results = {
        "tokens": tokens,
        "stop_words": [piece for piece in pieces if piece in STOP_WORDS],
        "porter_steps": {p: dict(porter_steps(p)) for p in pieces if p not in STOP_WORDS},
        "count_vectors": vectors,
    }
    return report
