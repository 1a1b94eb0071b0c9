"""What every experiment does: train a model, score it, and explain a message."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple

from teaching._support.corpus import Corpus
from teaching._support.explanations.message import add_explanation, working
from teaching._support.filter import SpamFilter
from teaching._support.progress import Progress, no_progress
from teaching._support.report import Json, Report
from teaching.classifier import LABELS, Model, Prediction, Words
from teaching.errors import check_whole
from teaching.evaluation import ConfusionMatrix
from teaching.evaluation.validation import Labelled
from teaching.experiments.sections import add_mistakes, add_score, new_report

RunJobs = Callable[[Callable[[Any], Any], Sequence[Any]], list[Any]]  # like map, but gives a list


def one_by_one(function: Callable[[Any], Any], jobs: Sequence[Any]) -> list[Any]:
    """Run jobs in this process."""
    return [function(job) for job in jobs]


class Option(NamedTuple):
    """One setting of an experiment. `kind` is int, float, bool, list (of ints) or its choices."""

    name: str
    kind: type | Sequence[str]
    default: Any
    about: str


def features_option(usual: str) -> Option:
    """Return the choice between a part's usual tokeniser and the two others."""
    about = "rich adds punctuation and lengths; pairs adds each two adjacent words"
    return Option("features", [usual, "rich", "pairs"], usual, about)


class Outcome(NamedTuple):
    """What an experiment gives back: its report, the filter that it trained, and its score."""

    report: Report
    spam_filter: SpamFilter
    score: ConfusionMatrix
    finding: str  # a sentence or two, for the summary of the whole course


class Experiment(Generic[Model]):
    """One part of the course. A subclass names its model, and overrides the steps that differ."""

    model_class: type[Model]
    title: str
    corpus = "sms"  # the real corpus
    tokeniser = "words"  # unless there is a `features` option
    options: Sequence[Option] = ()
    coursework: ClassVar[Mapping[str, Any]] = {}  # the settings of the whole course, if not these
    first_run: ClassVar[Mapping[str, Any]] = {}  # and more for the course on a sample, to be quick
    with_pool = False  # does it need unlabelled messages?
    slow = False  # does it take many seconds to train?

    def __init__(self, seed: int = 0, progress: Progress = no_progress, **settings: Any) -> None:
        self.seed, self.progress = check_whole("seed", seed, least=0), progress
        self.settings = {option.name: option.default for option in self.options} | settings
        self.tokeniser = self.settings.pop("features", self.tokeniser)
        self.cores = 1  # how many jobs `run_jobs` runs at once: a command may change both
        self.run_jobs: RunJobs = one_by_one
        self.texts: Sequence[str] = ()  # of the training messages
        self.classes: tuple[str, ...] = LABELS
        self.model = self.new_model()

    @classmethod
    def split(cls, corpus: Corpus, seed: int) -> Corpus:
        """Return the corpus cut into the sets that this part needs."""
        return corpus.split(seed, cls.with_pool)

    @classmethod
    def about(cls) -> str:
        """Return the first line of the command's help."""
        return f"{cls.title}. The real corpus is {cls.corpus}."

    def new_model(self) -> Model:
        """Return an untrained model with the experiment's settings."""
        return self.model_class(**self.settings)

    def in_shares(
        self, function: Callable[[Sequence[Any]], list[Any]], items: Sequence[Any], shares: int
    ) -> list[Any]:
        """Return `function(items)`, which has a result for each item, by running it as many jobs.

        The items are dealt out like cards, so each job gets its share of the slow ones.
        """
        results: list[Any] = [None] * len(items)
        jobs = [items[number::shares] for number in range(min(shares, len(items)))]
        for number, found in enumerate(self.run_jobs(function, jobs)):
            results[number::shares] = found
        return results

    def run(self, corpus: Corpus, explain: str | int | None = None) -> Outcome:
        """Train and test. `explain` is a text to work through, or the number of a test message."""
        if isinstance(explain, int):
            number = check_whole("explain_test", explain, most=len(corpus.test))
            explain = corpus.test[number - 1].text
        self.texts = [message.text for message in corpus.train]
        self.classes = corpus.classes
        outcome = self.train_and_test(new_report(self.title, corpus), corpus)
        if explain is not None:
            self.add_explanation(outcome.report, outcome.spam_filter, explain)
        return outcome

    def train_and_test(self, report: Report, corpus: Corpus) -> Outcome:
        """Fill the report: the training, the test score, and whatever else the part shows."""
        reader = SpamFilter(self.model, self.tokeniser)
        train, test = reader.training_set(corpus.train), reader.labelled(corpus.test)
        report.results["settings"] = {"features": self.tokeniser}
        self.train(report, train, test)
        report.results["settings"] |= self.model.settings
        predictions = self.predict(test.messages)
        matrix = ConfusionMatrix(test.labels, [label for label, _ in predictions], self.classes)
        report.results |= add_score(report, matrix, corpus)
        report.results |= add_mistakes(report, corpus, predictions)
        finding = self.add_findings(report, corpus, train, test)
        return Outcome(report, SpamFilter(self.model, self.tokeniser), matrix, finding)

    def train(self, report: Report, train: Labelled, test: Labelled) -> None:
        """Train the model. The test set is here only to be plotted."""
        self.model.fit(*train, self.classes)

    def predict(self, messages: Sequence[Words]) -> list[Prediction]:
        """Return the prediction for each test message."""
        return [self.model.predict(words) for words in messages]

    def add_findings(self, report: Report, corpus: Corpus, train: Labelled, test: Labelled) -> str:
        """Add the part's own sections, and return its main finding in a sentence or two."""
        return ""

    def add_explanation(self, report: Report, spam_filter: SpamFilter, text: str) -> None:
        """Work through one message."""

        def add_working(report: Report, model: Model, words: Words) -> Json:
            return self.explain(report, model, text, words)

        model, words = spam_filter.model, spam_filter.tokenise(text)
        add_explanation(report, model, spam_filter.tokeniser, text, words, add_working)

    def explain(self, report: Report, model: Model, text: str, words: Words) -> Json:
        """Add the model's working for one message, and return the same for the results."""
        return working(report, model, words, self.texts)
