"""The nearest-neighbour experiment: the test score, and the running time."""

from teaching.classifier import Progress, no_progress
from teaching.corpus.messages import Corpus, labels_of
from teaching.evaluation import count_outcomes
from teaching.evaluation.sections import Outcome, add_score, new_report
from teaching.nearest_neighbour.explain import explain
from teaching.nearest_neighbour.model import NearestNeighbour
from teaching.nearest_neighbour.running_time import add_running_time
from teaching.spam_filter import SpamFilter


def run(
    corpus: Corpus,
    model: NearestNeighbour,
    text: str | None = None,
    progress: Progress = no_progress,
) -> Outcome:
    """Train and test the model, and explain `text` if there is one."""
    report = new_report("Nearest neighbour", corpus)
    spam_filter = SpamFilter(model, "spaces").fit(corpus.train)
    test, predicted = spam_filter.documents(corpus.test), []
    for number, words in enumerate(test):
        progress("nearest neighbour", number / len(test))
        predicted.append(model.predict(words).label)
    score = count_outcomes(labels_of(corpus.test), predicted)
    report.add(
        "Each test message takes the label of the training messages most like it (similarity "
        "{similarity}, k = {k}, search {search}). A tie is undecided.".format(**model.settings)
    )
    report.results |= {"settings": model.settings, **add_score(report, score, corpus)}
    if score.undecided > score.messages / 10 and model.settings["similarity"] == "overlap":
        report.add(
            f"{score.undecided:,} messages are undecided. A short message has only a few possible "
            "overlaps, so the classes often tie. Try --similarity jaccard, or --k 5."
        )
    add_running_time(report, model.documents, test)
    if text is not None:
        explain(report, model, corpus.train, text)
    return Outcome(report, spam_filter, score)
