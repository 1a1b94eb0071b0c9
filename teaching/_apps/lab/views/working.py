"""A model's working for one message: its own explanation, under a picture of the main idea."""

from collections.abc import Sequence
from functools import partial

from teaching._apps.lab.markup import Html, blocks, join, panel, problem, tag
from teaching._support.explanations import message
from teaching._support.filter import SpamFilter
from teaching._support.report import Json, Report, fixed
from teaching._support.report.blocks import ActivationDrawing, clip
from teaching._support.report.drawings import neighbour_drawing
from teaching.classifier import HAM, SPAM, UNDECIDED
from teaching.text.vectors import count_vector

SHOWN, STRONGEST = 60, 23  # words: as tokens, and with their pulls
SIGNS = {SPAM: "▲", HAM: "●"}


def working(spam_filter: SpamFilter, text: str, texts: Sequence[str]) -> Html:
    """Return the picture, the message's tokens and count vector, and the explanation in full."""
    report, model, tokens = Report(""), spam_filter.model, spam_filter.tokenise(text)
    add_working = partial(message.working, texts=texts)
    message.add_explanation(report, model, spam_filter.tokeniser, text, tokens, add_working)
    found = report.results["explanation"]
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
        rows = [(s["word"], s["count"] * (s["log"] - h["log"])) for s, h in pairs]
        return pulls(rows, "log R", found["log_ratio"], found["label"])
    if "weighted_sum" in found:
        rows = [(row["word"], row["product"]) for row in found["working"]]
        return pulls(rows, "z", found["weighted_sum"], found["label"])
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

    >>> signed(1.5), signed(float("-inf")), signed(float("nan"))
    ('+1.50', '−∞', 'undefined')
    """
    return "+" * (value > 0) + fixed(value, 2).text.replace("-", "−")


def strongest(rows: list[tuple[str, float]]) -> list[tuple[str, float]]:
    """Keep the prior or the bias, and the words that pull hardest. The rest become one sum."""
    first, *words = rows
    if len(words) <= STRONGEST:
        return rows
    kept = {word for word, _ in sorted(words, key=lambda row: -abs(row[1]))[: STRONGEST - 1]}
    rest = [pull for word, pull in words if word not in kept]
    return [first, *[row for row in words if row[0] in kept], (f"({len(rest):,} more)", sum(rest))]


def pulls(rows: list[tuple[str, float]], name: str, total: float, label: str) -> Html:
    """Show each word with its pull and the sum so far, and then the model's own `total`."""
    items, so_far = [], 0.0
    for word, pull in strongest(rows):
        side, so_far = SPAM if pull > 0 else HAM if pull < 0 else "", so_far + pull
        strength = sum(abs(pull) > step for step in (1, 3))
        parts = tag("b", clip(word, 20)), tag("span", SIGNS.get(side), " ", signed(pull))
        items.append(tag(f"li.{side}.pull{strength}", *parts, tag("small", "Σ ", signed(so_far))))
    said = f"The running sum Σ ends at {name} = ", tag("b", signed(total)), ". Above 0 is spam."
    end = tag("p.total", *said, label == UNDECIDED and " But this message is undecided: see below.")
    if abs(so_far - total) > 0.005 or label == (HAM if total > 0 else SPAM):
        end = problem(
            f"These pulls are added by the note's formula, not by your code, and come to "
            f"{signed(so_far)}. Your code gives {name} = {signed(total)}, and the verdict {label}."
        )
    return panel("Each word pulls towards ▲ spam or ● ham", chips("pulls", items), end)
