"""A model's working for one message: its own explanation, under a picture of the main idea."""

import math
from collections.abc import Sequence
from typing import Any

from teaching._apps.lab.markup import Html, blocks, join, panel, tag
from teaching._support.filter import SpamFilter
from teaching._support.report import Json, Report, fixed
from teaching._support.report.blocks import ActivationDrawing, clip
from teaching._support.report.drawings import neighbour_drawing
from teaching.classifier import HAM, SPAM
from teaching.experiments.base import Experiment
from teaching.text.vectors import count_vector

SHOWN = 60  # words
SIGNS = {SPAM: "▲", HAM: "●"}


def working(experiment: Experiment[Any], spam_filter: SpamFilter, text: str) -> Html:
    """Return the picture, the message's tokens and count vector, and the explanation in full."""
    report = Report("")
    experiment.add_explanation(report, spam_filter, text)
    found, tokens = report.results["explanation"], spam_filter.tokenise(text)
    _heading, _message, *explanation = report.blocks
    ignored = set(found.get("ignored_words", ()))
    vector = [
        tag("li.ignored" if word in ignored else "li", clip(word, 24), tag("b", count))
        for word, count in count_vector(tokens).items()
    ]
    return join(
        picture(found),
        panel(
            "Stems" if spam_filter.tokeniser == "stems" else "Tokens",
            chips("tokens", [tag("li", clip(token, 24)) for token in tokens[: SHOWN + 1]]),
            tag("h2", "Count vector"),
            chips("vector", vector),
            bool(ignored) and tag("p.hint", "The model ignores the words that are struck out."),
        ),
        panel("The working in full", blocks(*explanation)),
    )


def chips(kind: str, items: Sequence[Html]) -> Html:
    """Return a row of small boxes."""
    if not items:
        return tag("p.hint", "There are none.")
    return tag(f"ul.chips.{kind}", list(items[:SHOWN]), len(items) > SHOWN and tag("li", "…"))


def picture(found: Json) -> Html | None:
    """Draw whichever kind of working an explanation has."""
    if "neighbours" in found:
        return neighbours(found)
    if "layers" in found:
        layers = [(layer["activation"], layer["activations"]) for layer in found["layers"]]
        units = ActivationDrawing("", "Each bar is one unit", list(found["active_inputs"]), layers)
        return panel("The network's activations", blocks(units))
    if "log_ratio" in found:
        pairs = zip(found["working"][SPAM], found["working"][HAM])
        rows = [
            (s["word"], s["count"] * (s["log"] - h["log"]), s["sum"] - h["sum"]) for s, h in pairs
        ]
        return pulls("log R", rows)
    if "weighted_sum" in found:
        return pulls("z", [(row["word"], row["product"], row["sum"]) for row in found["working"]])
    return None


def neighbours(found: Json) -> Html:
    """Show the nearest messages round the new one, and their texts beside them."""
    near = neighbour_drawing("", "More similar is nearer", found["neighbours"])
    texts = [
        tag("li", tag(f"b.{n.label}", SIGNS[n.label]), " ", clip(n.text, 70))
        for n in near.neighbours
    ]
    drawing = near._replace(neighbours=[n._replace(text="") for n in near.neighbours])
    spam, ham = found["votes"][SPAM], found["votes"][HAM]
    hint = "The k nearest vote, and so does any message that is tied with the last of them."
    if spam + ham > len(texts):
        hint += f" Only {len(texts)} of the {spam + ham:,} voters are drawn."
    return panel(
        f"The nearest neighbours vote: {spam:,} for spam, {ham:,} for ham",
        tag("p.hint", hint),
        tag("div.beside", blocks(drawing), tag("ol.messages", texts)),
    )


def signed(value: float) -> str:
    """Write a number with its sign.

    >>> signed(1.5), signed(-math.inf), signed(math.nan)
    ('+1.50', '−∞', 'undefined')
    """
    return "+" * (value > 0) + fixed(value, 2).text.replace("-", "−")


def pulls(total: str, rows: Sequence[tuple[str, float, float]]) -> Html:
    """Show each word with its pull, and the sum so far."""
    items = []
    for word, pull, so_far in rows[: SHOWN + 1]:
        side = SPAM if pull > 0 else HAM if pull < 0 else ""
        strength = 0 if math.isnan(pull) else sum(abs(pull) > step for step in (1, 3))
        parts = tag("b", clip(word, 20)), tag("span", SIGNS.get(side), " ", signed(pull))
        items.append(tag(f"li.{side}.pull{strength}", *parts, tag("small", "Σ ", signed(so_far))))
    end = f"The running sum Σ ends at {total} = ", tag("b", signed(rows[-1][2]))
    return panel(
        "Each word pulls towards ▲ spam or ● ham",
        chips("pulls", items),
        tag("p.total", *end, ". Above 0 is spam."),
    )
