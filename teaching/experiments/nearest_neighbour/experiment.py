"""The nearest-neighbour experiment: the test score, the three similarities, the running time."""

from collections.abc import Sequence
from functools import partial

from teaching._support.corpus import Corpus
from teaching._support.explanations.nearest_neighbour import index_of
from teaching._support.progress import Progress, no_progress
from teaching._support.report import Heading, Json, Report, Table, percent
from teaching.classifier import Prediction, Words
from teaching.evaluation import ConfusionMatrix
from teaching.evaluation.validation import Labelled
from teaching.experiments.base import Experiment, Option
from teaching.experiments.nearest_neighbour.running_time import add_running_time
from teaching.experiments.sections import headline, score_json
from teaching.nearest_neighbour.model import NearestNeighbour, as_document
from teaching.nearest_neighbour.search import SEARCHES
from teaching.nearest_neighbour.similarity import SIMILARITIES

MANY_PAIRS = 2_000_000  # of a test message and a training message: about two seconds of work


def by_every_similarity(
    model: NearestNeighbour, messages: Sequence[Words], progress: Progress = no_progress
) -> list[dict[str, Prediction]]:
    """Predict by the model's own similarity and search, and by the others through an index."""
    index, rows = index_of(model), list[dict[str, Prediction]]()
    for words in messages:
        progress("nearest neighbour", len(rows) / len(messages))
        source, row = as_document(words), {}
        # Overlap and Jaccard are two formulas on the same sums.
        sums = {False: index.sums(source, SIMILARITIES["overlap"])}
        sums[True] = index.sums(source, SIMILARITIES["cosine"])
        for name, similarity in SIMILARITIES.items():
            if similarity == model.similarity and model.search is not index:
                row[name] = model.decide(model.search.similarities(source, similarity))
            else:
                row[name] = model.decide(similarity.to_each(*sums[similarity.uses_counts]))
        rows.append(row)
    return rows


def train_and_predict(
    settings: Json, train: Labelled, classes: Sequence[str], messages: Sequence[Words]
) -> list[dict[str, Prediction]]:
    """Do the same in a worker, which builds the linked lists sooner than it could be sent them."""
    return by_every_similarity(NearestNeighbour(**settings).fit(*train, classes), messages)


class NearestNeighbourExperiment(Experiment[NearestNeighbour]):
    """Label each message as the training messages most like it."""

    model_class = NearestNeighbour
    title = "Nearest neighbour"
    corpus = "emails"
    tokeniser = "spaces"
    options = (
        Option("similarity", list(SIMILARITIES), "overlap", "how to compare two messages"),
        Option("k", int, 1, "how many neighbours vote"),
        Option("search", list(SEARCHES), "index", "lists gives the same answers, in minutes"),
    )

    def train(self, report: Report, train: Labelled, test: Labelled) -> None:
        self.model.fit(*train, self.classes)
        self.training_set = train
        report.add(
            "Each test message takes the label of the training messages most like it (similarity "
            "{similarity}, k = {k}, search {search}). A tie is undecided.".format(**self.settings)
        )

    def predict(self, messages: Sequence[Words]) -> list[Prediction]:
        """Predict by every similarity. With many messages, each core takes a share of them."""
        if self.cores > 1 and len(messages) * len(self.model.documents) > MANY_PAIRS:
            work = partial(train_and_predict, self.settings, self.training_set, self.classes)
            rows = self.in_shares(work, messages, self.cores)
        else:
            rows = by_every_similarity(self.model, messages, self.progress)
        self.predictions = {name: [row[name] for row in rows] for name in SIMILARITIES}
        return self.predictions[self.settings["similarity"]]

    def add_findings(self, report: Report, corpus: Corpus, train: Labelled, test: Labelled) -> str:
        scores = {
            name: ConfusionMatrix(test.labels, [label for label, _ in predictions], self.classes)
            for name, predictions in self.predictions.items()
        }
        rows = [[name, *headline(matrix).values()] for name, matrix in scores.items()]
        header = ["similarity", *headline(scores["overlap"])]
        report.add(
            Heading("Three similarities"),
            Table("similarities", f"On the test set, with k = {self.model.k}", header, rows),
        )
        if scores["overlap"].undecided > len(test.labels) / 10:
            report.add(
                f"By overlap, {scores['overlap'].undecided:,} messages are undecided. A short "
                "message has only a few possible overlaps, so the classes often tie."
            )
        report.results["similarities"] = {name: score_json(s) for name, s in scores.items()}
        add_running_time(report, train.messages, test.messages)
        found = ", ".join(
            f"{name} {percent(s.right / s.messages, 1)}" for name, s in scores.items()
        )
        return f"The accuracy depends on the similarity: {found}."
