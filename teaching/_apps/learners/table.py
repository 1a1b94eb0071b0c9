"""The table of exercises. Each is some functions of the textbook, for a learner to write again."""

from importlib import import_module
from types import ModuleType
from typing import NamedTuple


class Exercise(NamedTuple):
    """What to write: for each module of the package, the names of its functions and methods."""

    about: str
    note: str  # the first note that sets it
    command: str  # an experiment that runs it
    functions: dict[str, str]
    withheld: str = ""  # the constants and helpers that would give an answer away
    imported: str = ""  # the helpers whose insides are no part of the lesson

    @property
    def names(self) -> list[str]:
        """The functions to write, in order, such as "prior" or "Layer.sums"."""
        return " ".join(self.functions.values()).split()


EXERCISES = {
    "linked_list": Exercise(
        "a linked list, and a document",
        "03-linked-lists.md",
        "nearest_neighbour",
        {
            "linked_list.nodes": "LinkedList.append LinkedList.prepend LinkedList.find "
            "LinkedList.remove LinkedList.__iter__",
            "linked_list.document": "Document.add Document.count",
        },
    ),
    "nearest_neighbour": Exercise(
        "similarity, and the vote",
        "04-nearest-neighbour.md",
        "nearest_neighbour",
        {
            "nearest_neighbour.similarity": "overlap jaccard cosine",
            "nearest_neighbour.model": "nearest vote",
        },
    ),
    "closest_match": Exercise(
        "two lists, and the best match",
        "04-nearest-neighbour.md",
        "nearest_neighbour",
        {
            "nearest_neighbour.similarity": "shared_terms dot_product squared_length",
            "nearest_neighbour.search": "ListSearch.similarities",
            "nearest_neighbour.model": "NearestNeighbour.decide",
        },
    ),
    "scores": Exercise(
        "the confusion matrix and rates",
        "05-scoring.md",
        "naive_bayes",
        {"evaluation.scores": "count_outcomes accuracy precision recall f_score mcc"},
    ),
    "naive_bayes": Exercise(
        "smoothing, and the log-sum",
        "06-naive-bayes.md",
        "naive_bayes",
        {
            "logarithms": "log_sum_exp",
            "naive_bayes.formulas": "prior word_probabilities message_vector log_score posterior "
            "log_coefficient",
        },
    ),
    "naive_bayes_model": Exercise(
        "naive Bayes's fit and predict",
        "07-smoothing.md",
        "naive_bayes",
        {
            "naive_bayes.counts": "Counts.plus",
            "naive_bayes.model": "NaiveBayes.learn NaiveBayes.probabilities NaiveBayes.logs "
            "NaiveBayes.scores NaiveBayes.classify",
        },
    ),
    "tokeniser": Exercise(
        "tokenisers, and count vectors",
        "02-messages-to-vectors.md",
        "naive_bayes",
        {
            "text.tokenisers": "split_on_spaces split_words split_pieces preprocess",
            "text.vectors": "count_vector Vocabulary.positions",
        },
        withheld="PIECE word_pattern add_spaces marks_for",
        imported="normalise",
    ),
    "porter": Exercise(
        "Porter's measure and steps",
        "09-features.md",
        "mlp",
        {
            "text.porter": "shape measure ends_short split_suffix step_1a step_1b step_1c step_2 "
            "step_3 step_4 step_5a step_5b"
        },
    ),
    "self_training": Exercise(
        "self-training, and EM",
        "10-unlabelled-data.md",
        "semi_supervised",
        {"semi_supervised.self_training": "self_train expectation_maximisation"},
    ),
    "active_learning": Exercise(
        "choosing messages to label",
        "10-unlabelled-data.md",
        "semi_supervised",
        {
            "semi_supervised.active_learning": "least_confident most_confident most_unseen_words "
            "learn_actively"
        },
    ),
    "logistic_regression": Exercise(
        "one neuron, and its step",
        "12-logistic-regression.md",
        "logistic_regression",
        {"logistic_regression.model": "input_vector weighted_sum gradient_step"},
    ),
    "activations": Exercise(
        "activations and losses",
        "11-gradient-descent.md",
        "mlp",
        {
            "mlp.activations": "relu relu_slope sigmoid sigmoid_slope softmax softmax_jacobian "
            "relu_backward sigmoid_backward softmax_backward",
            "mlp.losses": "cross_entropy binary_cross_entropy output_error",
        },
    ),
    "backpropagation": Exercise(
        "layers, forward and backward",
        "14-backpropagation.md",
        "mlp",
        {
            "mlp.layers": "weight_initialiser Layer.sums Layer.gradient Layer.pass_back "
            "Layer.update SparseLayer.sums SparseLayer.gradient",
            "mlp.network": "Network.forward Network.backward",
        },
    ),
    "training": Exercise(
        "the training loop",
        "15-training-networks.md",
        "mlp",
        {"mlp.training": "data_loader train_epoch has_stalled"},
    ),
    "many_classes": Exercise(
        "one-vs-rest, and averages",
        "18-many-classes.md",
        "logistic_regression --data sample_topics",
        {
            "classifier": "winner shares",
            "one_vs_rest": "against_the_rest",
            "evaluation.confusion": "macro_average micro_average",
        },
    ),
}

# Every function that can be written → the module that it is in. No name comes twice.
HOMES = {
    name: f"teaching.{module}"
    for exercise in EXERCISES.values()
    for module, names in exercise.functions.items()
    for name in names.split()
}

# The functions that their exercise's own command does not run, under a command that does.
OTHER_COMMANDS = {
    "": "LinkedList.prepend LinkedList.remove",
    "nearest_neighbour": "split_on_spaces",
    "nearest_neighbour --search lists --similarity cosine --data sample_emails": "dot_product",
    "compare": "mcc",
    "mlp": "split_pieces preprocess Vocabulary.positions",
    "deep_mlp": "softmax sigmoid_slope sigmoid_backward cross_entropy",
    "deep_mlp --check-gradients": "softmax_jacobian softmax_backward",
}


def run_by(name: str) -> str:
    """Return an experiment, with its options, that runs this function, or "" if there is none.

    >>> run_by("prior"), run_by("mcc")
    ('naive_bayes', 'compare')
    """
    usual = EXERCISES[exercise_of(name)].command
    return next((c for c, names in OTHER_COMMANDS.items() if name in names.split()), usual)


def exercise_of(name: str) -> str:
    """Return the exercise that asks for a function."""
    return next(key for key, exercise in EXERCISES.items() if name in exercise.names)


def home_of(name: str) -> ModuleType:
    """Return the module of the textbook that has a function."""
    return import_module(HOMES[name])
