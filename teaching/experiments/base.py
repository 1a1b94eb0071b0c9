"""What every experiment does: train a model, score it, and explain a message."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, cast

from teaching._support.corpus import Corpus
from teaching._support.filter import SpamFilter
from teaching._support.progress import Progress, no_progress
from teaching._support.report import Heading, Json, Report
from teaching._support.report.blocks import clip
from teaching.classifier import Model, Prediction, Words
from teaching.errors import check_whole
from teaching.evaluation import Score, count_outcomes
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
    """Return the choice between a part's usual tokeniser and the rich one."""
    about = "rich adds punctuation, the lengths of numbers and the message's length"
    return Option("features", [usual, "rich"], usual, about)


class Outcome(NamedTuple):
    """What an experiment gives back: its report, the filter that it trained, and its score."""

    report: Report
    spam_filter: SpamFilter
    score: Score
    finding: str  # a sentence or two, for the summary of the whole course


class Experiment(Generic[Model]):
    """One part of the course. A subclass names its model, and overrides the steps that differ."""

    model_class: type[Model]
    title: str
    corpus = "sms"  # the real corpus
    tokeniser = "words"  # unless there is a `features` option
    options: Sequence[Option] = ()
    coursework: ClassVar[Mapping[str, Any]] = {}  # the settings of the whole course, if not these
    with_pool = False  # does it need unlabelled messages?
    slow = False  # does it take many seconds to train?

    def __init__(self, seed: int = 0, progress: Progress = no_progress, **settings: Any) -> None:
        self.seed, self.progress = check_whole("seed", seed, least=0), progress
        self.settings = {option.name: option.default for option in self.options} | settings
        self.tokeniser = self.settings.pop("features", self.tokeniser)
        self.cores = 1  # how many jobs `run_jobs` runs at once: a command may change both
        self.run_jobs: RunJobs = one_by_one
        self.texts: Sequence[str] = ()  # of the training messages
        self.model = self.new_model()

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
        outcome = self.train_and_test(new_report(self.title, corpus), corpus)
        if explain is not None:
            self.add_explanation(outcome.report, outcome.spam_filter, explain)
        return outcome

    def train_and_test(self, report: Report, corpus: Corpus) -> Outcome:
        """Fill the report: the training, the test score, and whatever else the part shows."""
        train, test = map(
            SpamFilter(self.model, self.tokeniser).labelled, (corpus.train, corpus.test)
        )
        report.results["settings"] = {"features": self.tokeniser}
        self.train(report, train, test)
        report.results["settings"] |= self.model.settings
        predictions = self.predict(test.messages)
        score = count_outcomes(test.labels, [prediction.label for prediction in predictions])
        report.results |= add_score(report, score, corpus)
        report.results |= add_mistakes(report, corpus.test, predictions)
        finding = self.add_findings(report, corpus, train, test)
        return Outcome(report, SpamFilter(self.model, self.tokeniser), score, finding)

    def train(self, report: Report, train: Labelled, test: Labelled) -> None:
        """Train the model. The test set is here only to be plotted."""
        self.model.fit(*train)

    def predict(self, messages: Sequence[Words]) -> list[Prediction]:
        """Return the prediction for each test message."""
        return [self.model.predict(words) for words in messages]

    def add_findings(self, report: Report, corpus: Corpus, train: Labelled, test: Labelled) -> str:
        """Add the part's own sections, and return its main finding in a sentence or two."""
        return ""

    def add_explanation(self, report: Report, spam_filter: SpamFilter, text: str) -> None:
        """Work through one message."""
        words = spam_filter.model.checked(spam_filter.tokenise(text))
        report.add(Heading("Explanation"), f"“{clip(text)}”")
        working = self.explain(report, cast(Model, spam_filter.model), text, words)
        prediction = spam_filter.model.predict(words)
        report.results["explanation"] = {"text": text, **working, **prediction._asdict()}

    def explain(self, report: Report, model: Model, text: str, words: Words) -> Json:
        """Add the model's working for one message, and return the same for the results."""
        label, score = model.predict(words)
        report.add(f"Its tokens are: {clip(' | '.join(words), 600)}.")
        report.add(f"The score is {score:.4f}, so the message is {label}.")
        return {"tokens": words}
