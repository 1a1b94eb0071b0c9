"""The scam-detection study: supervised first, then with the pool, then before and after."""

from collections.abc import Mapping, Sequence
from copy import copy
from itertools import chain
from typing import Any, TypeVar

from teaching._support.corpus import Corpus
from teaching._support.filter import SpamFilter
from teaching._support.report import Cell, Heading, Json, Report, Table
from teaching.classifier import LABELS, Words
from teaching.errors import SettingError, check_number, check_whole
from teaching.evaluation import ConfusionMatrix
from teaching.evaluation.validation import FOLDS, Labelled, make_folds
from teaching.experiments.base import Experiment, Option, Outcome
from teaching.experiments.naive_bayes.learned import add_learned
from teaching.experiments.sections import add_mistakes, add_score, classes_json, score_json
from teaching.experiments.semi_supervised import sections
from teaching.experiments.semi_supervised.choosing import (
    ACTIVE,
    EM,
    METHODS,
    STRATEGIES,
    Active,
    Fold,
    PoolMethod,
    SelfTraining,
)
from teaching.experiments.semi_supervised.learning_curve import (
    Trial,
    add_learning_curve,
    make_trials,
)
from teaching.experiments.semi_supervised.study import Study
from teaching.naive_bayes import NaiveBayes
from teaching.semi_supervised.active_learning import Oracle

KEPT = "supervised", "self_training", "active_learning"
STRATEGY_NAMES = {name.replace(" ", "-"): name for name in STRATEGIES}
Variant = TypeVar("Variant", PoolMethod, Active)


def errors_of(jobs: Sequence[Fold | Trial]) -> list[Any]:
    """Run some of the study's many independent jobs."""
    return [job.errors() for job in jobs]


class SemiSupervisedExperiment(Experiment[NaiveBayes]):
    """Detect scams with few labels, by self-training, EM and active learning."""

    model_class = NaiveBayes
    title = "Scam detection with few labels"
    corpus = "phishing"
    with_pool = True
    options = (
        Option("alpha", float, 1.0, "the smoothing"),
        Option("budget", int, 200, "the labels to reveal"),
        Option("method", list(METHODS), None, "try only this way to use the unlabelled pool"),
        Option("confidence", float, None, "self-training adds only messages this sure"),
        Option("rounds", int, None, "of self-training and of active learning, or steps of EM"),
        Option("strategy", list(STRATEGY_NAMES), None, "try only this way to ask for labels"),
        Option("keep", KEPT, "self_training", "the model for --explain and --save"),
    )

    @classmethod
    def split(cls, corpus: Corpus, seed: int) -> Corpus:
        if len(corpus.classes) > 2:
            first, *others = corpus.classes
            raise SettingError(
                f"self-training and active learning need two classes, but {corpus.name} has "
                f"{len(corpus.classes)}. To merge them into two, give options such as "
                f'`spam_labels` "{first}" `ham_labels` "{",".join(others)}", and no `classes`.'
            )
        return super().split(corpus, seed)

    def new_model(self) -> NaiveBayes:
        self.budget = check_whole("budget", self.settings["budget"])
        self.methods, self.strategies = self.pool_methods(), self.active_variants()
        return NaiveBayes(self.settings["alpha"])

    def pool_methods(self) -> list[PoolMethod]:
        """Return the variants to choose among: all of them, or those that the settings leave."""
        name, confidence, rounds = (self.settings[k] for k in ("method", "confidence", "rounds"))
        if confidence is not None:
            if name in ("all", "em"):
                raise SettingError(f"`method` {name} adds every message: leave out `confidence`.")
            confidence, name = check_number("confidence", confidence, 0.5, 1), name or "confident"
        if rounds is not None:
            rounds, name = check_whole("rounds", rounds, most=1000), name or "rounds"
        methods = {}
        for usual in METHODS[name] if name else chain(*METHODS.values()):
            method = copy(usual)
            method.confidence = confidence or usual.confidence
            method.rounds = usual.rounds if name == "all" else rounds or usual.rounds
            methods[str(method)] = method
        return list(methods.values())

    def active_variants(self) -> list[Active]:
        """Return the same for active learning."""
        name, rounds = STRATEGY_NAMES.get(self.settings["strategy"]), self.settings["rounds"]
        chosen = [variant for variant in ACTIVE if name in (None, variant.strategy)]
        return list(dict.fromkeys(Active(v.strategy, rounds or v.rounds) for v in chosen))

    def train_and_test(self, report: Report, corpus: Corpus) -> Outcome:
        everything = *corpus.train, *(corpus.pool or ()), *corpus.test
        prepared = all(message.prepared is not None for message in everything)
        settings = self.model.alpha, self.budget, self.seed
        study = Study.of(corpus, "prepared" if prepared else "words", *settings)
        keep = self.settings["keep"]
        if keep == "active_learning" and not study.answers:
            raise SettingError("`keep` active_learning needs a pool with labels to reveal.")

        share = study.budget / max(len(study.pool), 1)
        rest = study.alpha, study.pool, self.methods, self.strategies, share, study.seed
        folds = [Fold(a, b, *rest) for a, b in make_folds(study.labelled, seed=study.seed)]
        trials = make_trials(study)
        # The folds and trials of one share travel to a worker together, with one copy of the data.
        errors = self.in_shares(errors_of, [*folds, *trials], shares=2 * self.cores)
        of_methods, of_strategies = (
            [sum(fold) for fold in zip(*lists)] for lists in zip(*errors[: len(folds)])
        )

        self.add_supervised(report, corpus, study)
        method = self.add_pool_methods(report, study, of_methods)
        models = {"supervised": self.model, "self_training": method.train(self.model, study.pool)}
        oracle = Oracle(study.answers or (), study.budget)
        if active := self.add_active_learning(report, study, oracle, of_strategies):
            models["active_learning"] = active
        else:
            sections.add_worth_labelling(report, study, self.model, corpus)
        add_comparison(report, study, models, "EM" if isinstance(method, EM) else "self-training")
        finding = add_learning_curve(report, trials, errors[len(folds) :])

        kept, matrix = models[keep], tested(models[keep], study.test)
        report.results |= classes_json(matrix)
        if prepared:  # a filter is given text as people type it, so it must learn from such text
            typed = Study.of(corpus, "words", *settings)
            kept = NaiveBayes(study.alpha).fit(*typed.labelled, self.classes)
            if keep == "self_training":
                kept = method.train(kept, typed.pool)
            elif keep == "active_learning":
                kept = with_labels(kept, typed, oracle.revealed)
            on_typed = tested(kept, typed.test)
            report.results["on_original_text"] = score_json(on_typed)
            report.add(
                "New messages are not prepared, so --save and --explain use a model that is "
                "trained in the same way on the words of the original text. On the original "
                f"text of the test set it makes {on_typed.errors:,} errors."
            )
        return Outcome(report, SpamFilter(kept, "words"), matrix, finding)

    def add_supervised(self, report: Report, corpus: Corpus, study: Study) -> None:
        """Train on the labelled set alone, and show what was learned and how well."""
        model, test = self.model.fit(*study.labelled, self.classes), study.test
        cut = "the prepared text, cut at spaces" if study.tokeniser == "prepared" else "words"
        report.add(
            f"Naive Bayes on {cut}, with the training vocabulary and α = {study.alpha:g}."
            + " A scam counts as spam." * (self.classes == LABELS)
        )
        predictions = [model.predict(words) for words in test.messages]
        matrix = ConfusionMatrix(test.labels, [label for label, _ in predictions], self.classes)
        report.results["supervised"] = {
            **add_learned(report, model),
            **add_score(report, matrix, corpus),
            **add_mistakes(report, corpus, predictions, "--keep supervised "),
            **sections.add_unknown_words(report, model, test.messages),
            **sections.add_confidence(report, model, corpus.test, test.messages),
        }

    def add_pool_methods(self, report: Report, study: Study, errors: Sequence[int]) -> PoolMethod:
        """Choose a way to use the pool without its labels."""
        decidable = sum(map(self.model.can_score, study.pool))
        report.add(
            Heading("Self-training and EM"),
            f"The model labels the pool itself: it can score {decidable:,} of the "
            f"{len(study.pool):,} messages.",
        )
        return choose(report, "self_training", "(without the pool)", self.methods, errors)

    def add_active_learning(
        self, report: Report, study: Study, oracle: Oracle, errors: Sequence[int]
    ) -> NaiveBayes | None:
        """Choose a strategy. Only that one asks the real oracle, if the pool has labels."""
        report.add(
            Heading("Active learning"),
            f"The budget is {study.budget:,} labels. The strategies compete on a simulated pool, "
            "half of the labelled set, of which they may reveal the same share.",
        )
        best = choose(report, "active_learning", "(with none revealed)", self.strategies, errors)
        model = None
        if study.answers:
            model = best.train(self.model, study.pool, oracle, study.seed)
            report.add(f"The chosen strategy asked the oracle for {len(oracle.revealed):,} labels.")
        report.results["active_learning"] |= {
            "revealed": len(oracle.revealed),
            "revealed_numbers": list(oracle.revealed),
            "test": None,
        }
        return model

    def explain(self, report: Report, model: NaiveBayes, text: str, words: Words) -> Json:
        report.add(f"This is the model of --keep {self.settings['keep']}.")
        return super().explain(report, model, text, words)


def tested(model: NaiveBayes, test: Labelled) -> ConfusionMatrix:
    """Return a model's confusion matrix on the test set."""
    predicted = [model.predict(words).label for words in test.messages]
    return ConfusionMatrix(test.labels, predicted, model.classes)


def with_labels(model: NaiveBayes, study: Study, labels: Mapping[int, str]) -> NaiveBayes:
    """Return the model after it has been told these labels of the pool's messages."""
    messages = [study.pool[number] for number in labels]
    return model.refitted(model.counts.plus(messages, list(labels.values())))


def choose(
    report: Report, key: str, baseline: str, variants: Sequence[Variant], errors: Sequence[int]
) -> Variant:
    """Show the validation table, and return the variant with the fewest errors."""
    without, *others = errors
    best = variants[others.index(min(others))]
    rows: list[list[Cell]] = [[baseline, without, ""]]
    rows += [[str(v), n, "chosen" * (v is best)] for v, n in zip(variants, others)]
    title = f"Errors in {FOLDS}-fold cross-validation on the labelled set"
    report.add(Table(f"{key}_validation", title, ["variant", "errors", "choice"], rows))
    if min(others) >= without:
        report.add("No variant beat the first row, so expect no gain from the chosen one.")
    validation = [{**variant.settings(), "errors": n} for variant, n in zip(variants, others)]
    report.results[key] = {"chosen": best.settings(), "validation": validation}
    return best


def add_comparison(
    report: Report, study: Study, models: Mapping[str, NaiveBayes], method: str
) -> None:
    """Compare the chosen models on the test set, beside two yardsticks that were never choices."""
    supervised = models["supervised"]
    yardsticks = {"pool_at_once": SelfTraining().train(supervised, study.pool)}
    if study.answers:
        yardsticks["every_label"] = with_labels(supervised, study, dict(enumerate(study.answers)))
    names = {key: key.replace("_", " ") for key in [*models, *yardsticks]}
    names |= {"self_training": method, "pool_at_once": "all at once"}
    named = {names[key]: model for key, model in {**models, **yardsticks}.items()}
    found = sections.add_before_and_after(report, named, study.test)
    report.add(
        "“All at once” is the plainest self-training"
        + (", and “every label” reveals the whole pool" if study.answers else "")
        + ": for comparison only."
    )
    chosen = {names[key]: model for key, model in models.items() if model is not supervised}
    for name, changes in sections.add_word_changes(report, supervised, chosen).items():
        found[name]["most_predictive_changes"] = changes
    for key in models:
        report.results[key] |= found[names[key]]
    report.results["yardsticks"] = {key: found[names[key]] for key in yardsticks}
