"""One message's neighbours, and their vote."""

from collections.abc import Sequence

from teaching.classifier import HAM, LABELS, SPAM, UNDECIDED, Json
from teaching.corpus import Message
from teaching.linked_list import Term
from teaching.linked_list.lesson import draw
from teaching.nearest_neighbour.model import NearestNeighbour, nearest
from teaching.report import Cell, Heading, Report, Table, fixed
from teaching.report.blocks import clip
from teaching.text.tokenisers import split_on_spaces
from teaching.text.vectors import count_vector

SHOWN = 12


def explain(report: Report, model: NearestNeighbour, train: Sequence[Message], text: str) -> None:
    """Add the message as a list, its neighbours with the fraction for each, and the vote."""
    words = split_on_spaces(text)
    terms = count_vector(words)
    sums = model.search.compare(words)
    similarities = model.similarities(words)
    voters = set(nearest(similarities, model.k))
    ranked = sorted(range(len(similarities)), key=lambda n: -similarities[n])
    best_of_each = {next(n for n in ranked if model.labels[n] == label) for label in LABELS}
    neighbours: list[Json] = [
        {
            "label": model.labels[n],
            "text": clip(train[n].text),
            "shared_terms": sorted(terms.keys() & model.documents[n]),
            "fraction": model.similarity.working.format(
                shared=sums.shared[n], source=sums.source, target=sums.targets[n]
            ),
            "similarity": similarities[n],
            "votes": n in voters,
        }
        for rank, n in enumerate(ranked)
        if similarities[n] > 0 and (n in voters or n in best_of_each or rank < 3)
    ]
    votes = {label: sum(model.labels[n] == label for n in voters) for label in LABELS}
    prediction = model.predict(words)
    report.add(Heading("Explanation"), f"“{clip(text)}” as a linked list of [word|count] nodes:")
    report.add(draw(Term(word, count) for word, count in terms.items()))
    if neighbours:
        shown = neighbours[:SHOWN]
        shown += [n for n in neighbours if n["label"] not in {s["label"] for s in shown}][:1]
        rows: list[list[Cell]] = [
            [
                n["label"] + " (votes)" * n["votes"],
                f"{n['fraction']} = {fixed(n['similarity'])}",
                clip(" ".join(n["shared_terms"]), 80),
                clip(n["text"], 80),
            ]
            for n in shown
        ]
        header = ["class", model.settings["similarity"], "shared terms", "message"]
        title = "The nearest messages, and the nearest of each class"
        title += f" ({len(shown)} of {len(neighbours):,})" * (len(neighbours) > len(shown))
        tie = "The classes tie, so the" if prediction.label == UNDECIDED else "The"
        report.add(
            Table("explanation", title, header, rows),
            f"With k = {model.k}, and any that are level with the k-th, the vote is {votes[SPAM]} "
            f"for spam and {votes[HAM]} for ham. {tie} message is {prediction.label}.",
        )
    else:
        report.add("No training message shares a term with it, so none votes: it is undecided.")
    report.results["explanation"] = {
        "text": text,
        "terms": terms,
        "neighbours": neighbours,
        "votes": votes,
        **prediction._asdict(),
    }
