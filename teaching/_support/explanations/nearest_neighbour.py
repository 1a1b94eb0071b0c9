"""One message's neighbours, and their vote."""

from collections.abc import Sequence

from teaching._support.report import Cell, Json, Report, Table, fixed
from teaching._support.report.blocks import clip
from teaching._support.report.drawings import whole_list
from teaching.classifier import UNDECIDED, Words
from teaching.nearest_neighbour.model import NearestNeighbour, as_document, nearest
from teaching.nearest_neighbour.search import IndexSearch
from teaching.nearest_neighbour.similarity import cosine, jaccard, overlap

SHOWN = 12
FRACTIONS: dict[object, str] = {
    overlap: "{shared}/{source}",
    jaccard: "{shared}/({source}+{target}−{shared})",
    cosine: "{shared}/√({source}·{target})",
}


def index_of(model: NearestNeighbour) -> IndexSearch:
    """Return the model's own index, or a new one if it walks the lists."""
    return model.search if isinstance(model.search, IndexSearch) else IndexSearch(model.documents)


def explain(
    report: Report, model: NearestNeighbour, words: Words, texts: Sequence[str] = ()
) -> Json:
    """Add the message as a list, its neighbours with the fraction for each, and the vote.

    A neighbour is shown by its entry in `texts` if those are given, and otherwise by its words.
    """
    source = as_document(words)
    terms = {term.word: term.count for term in source}
    shared, size, sizes = index_of(model).sums(source, model.similarity)
    fraction = FRACTIONS.get(model.similarity.formula, "formula({shared}, {source}, {target})")
    similarities = model.similarities(words)
    voters = set(nearest(similarities, model.k))
    ranked = sorted(range(len(similarities)), key=lambda n: -similarities[n])
    best_of_each = {next(n for n in ranked if model.labels[n] == label) for label in model.classes}
    neighbours: list[Json] = [
        {
            "label": model.labels[n],
            "text": clip(texts[n] if texts else " ".join(t.word for t in model.documents[n])),
            "shared_terms": sorted(t.word for t in model.documents[n] if t.word in terms),
            "fraction": fraction.format(shared=shared[n], source=size, target=sizes[n]),
            "similarity": similarities[n],
            "votes": n in voters,
        }
        for rank, n in enumerate(ranked)
        if similarities[n] > 0 and (n in voters or n in best_of_each or rank < 3)
    ]
    votes = {label: sum(model.labels[n] == label for n in voters) for label in model.classes}
    prediction = model.decide(similarities)
    report.add(
        "The message as a linked list of [word|count] nodes:",
        whole_list("explanation_list", source.terms),
    )
    if neighbours:
        shown = neighbours[:SHOWN]
        for neighbour in neighbours:
            if len(shown) < 2 * SHOWN and all(neighbour["label"] != n["label"] for n in shown):
                shown.append(neighbour)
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
        *others, last = [f"{n} for {label}" for label, n in votes.items() if n or len(votes) == 2]
        tally = f"{', '.join(others)} and {last}" if others else last
        report.add(
            Table("explanation", title, header, rows),
            f"With k = {model.k}, and any that are tied with the k-th, the vote is "
            f"{tally}. {tie} message is {prediction.label}.",
        )
    else:
        report.add("No training message shares a term with it, so none votes: it is undecided.")
    return {
        "terms": terms,
        "neighbours": neighbours,
        "votes": votes,
        "probabilities": model.class_probabilities(words),
    }
