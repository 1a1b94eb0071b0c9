"""Over many seeds: the given answers get full marks, and each named slip is recognised."""

from functools import cache

import pytest

from teaching._apps.learners.loading import package_function
from teaching._apps.practice.command import TOPICS
from teaching._apps.practice.marking import Attempt
from teaching._apps.practice.question import Question, written
from teaching.logistic_regression.model import gradient_step
from teaching.mlp.layers import Layer
from teaching.mlp.network import Network

SEEDS = range(12)
every_topic = pytest.mark.parametrize("topic", TOPICS)


@cache
def question(topic, seed):
    return Question(TOPICS[topic][1], f"{topic} {seed}")


def each_step(topic):
    """Yield each step of some questions, with an attempt that has got that far."""
    for seed in SEEDS:
        attempt = Attempt()
        for step in question(topic, seed).steps:
            yield step, attempt
            assert attempt.mark(step, step.typed) == "Right."


def marked(attempt, step, typed):
    """Mark an answer, and leave the attempt as it was."""
    trial = Attempt()
    trial.right = dict(attempt.right)
    return trial.mark(step, typed)


@every_topic
def test_questions_differ_and_have_three_to_eight_steps_each_with_its_working(topic):
    questions = [question(topic, seed) for seed in SEEDS]
    assert len({repr(q.text) for q in questions}) > 0.9 * len(SEEDS)
    assert all(3 <= len(q.steps) <= 8 for q in questions)
    assert all(step.ask and step.working for q in questions for step in q.steps)


@every_topic
def test_the_given_answer_is_right_and_each_slip_is_named(topic):
    named = 0
    for step, attempt in each_step(topic):
        for advice, use in step.slips.items():
            verdict = marked(attempt, step, written(step.value(use)) or "none")
            assert verdict.startswith("Not right") and verdict.endswith(advice)
            named += 1
    assert named >= 4 * len(SEEDS)


@pytest.mark.parametrize("topic", [name for name in TOPICS if name != "linked_list"])
def test_two_places_pass_but_hide_no_slip(topic):
    for step, attempt in each_step(topic):
        if isinstance(step.answer, float):
            assert marked(attempt, step, f"{step.answer:.2f}") == "Right."
            assert abs(step.answer) not in (0, 0.5, 1)
            for use in step.slips.values():
                assert marked(attempt, step, f"{step.value(use):.2f}").startswith("Not right")


def to_three_places(name):
    """Return a function of the textbook, as a student uses it who rounds each result."""

    def rounded(value):
        if isinstance(value, dict):
            return {key: rounded(item) for key, item in value.items()}
        if isinstance(value, list):
            return list(map(rounded, value))
        return round(value, 3) if isinstance(value, float) else value

    return lambda *arguments, **named: rounded(package_function(name)(*arguments, **named))


@every_topic
def test_rounding_that_is_carried_through_every_step_passes(topic):
    for seed in SEEDS:
        attempt, own = Attempt(), {}
        for step in question(topic, seed).steps:
            value = step.value(to_three_places, [own[need] for need in step.needs])
            own[step] = round(value, 3) if isinstance(value, float) else value
            assert attempt.mark(step, written(value)) == "Right.", (seed, step.ask)


@every_topic
def test_all_that_follows_from_one_slip_gets_its_credit(topic):
    followed = 0
    for seed in SEEDS:
        steps = question(topic, seed).steps
        first = next(step for step in steps if any(step in later.needs for later in steps))
        slip = list(first.slips.values())[-1]
        attempt, own = Attempt(), {}
        for step in steps:
            earlier = [own[need] for need in step.needs]
            own[step] = step.value(slip if step is first else package_function, earlier)
            verdict = attempt.mark(step, written(own[step]) or "none")
            followed += verdict.startswith("That follows from your own earlier answer")
        assert attempt.credit == len(steps) - 1 and first in attempt.wrong, seed
    assert followed


def test_a_slip_that_is_made_again_inside_a_later_step_is_named_again():
    steps, attempt = question("naive_bayes", 0).steps, Attempt()
    advice, use = next(slip for slip in steps[1].slips.items() if "adds V below" in slip[0])
    assert advice not in attempt.mark(steps[4], written(steps[4].value(use)))
    attempt.mark(steps[1], written(steps[1].value(use)))
    assert advice in attempt.mark(steps[4], written(steps[4].value(use)))


def test_a_rounded_similarity_does_not_break_a_tie():
    ties = 0
    for seed in range(30):
        attempt, (*_, voters, _) = Attempt(), question("nearest_neighbour", seed).steps
        for step in voters.needs:
            attempt.mark(step, step.typed)
        if len(voters.answer) == 4:
            ties += 1
            for three in "ABC", "ABD", "ACD", "BCD":
                assert marked(attempt, voters, three).startswith("Not right")
    assert ties


@every_topic
def test_an_absurd_earlier_answer_breaks_no_later_step(topic):
    for number in "0", "1", "-7", "2", "1e99", "-1e99":
        attempt, steps = Attempt(), question(topic, 0).steps
        for step in steps:
            typed = number if isinstance(step.answer, int | float) else step.typed
            assert attempt.mark(step, typed)
        assert len(attempt.right) < len(steps)


def figures(topic, seed):
    """Return the numbers in a question's first paragraph, its table's rows, and its answers."""
    drawn = question(topic, seed)
    text = next(block for block in drawn.text if isinstance(block, str))
    rows = next(block.rows for block in drawn.text if not isinstance(block, str))
    words = [word.rstrip(",.") for word in text.split()]
    numbers = [float(word) for word in words if word.lstrip("-").replace(".", "").isdigit()]
    return numbers, rows, [step.answer for step in drawn.steps]


@pytest.mark.parametrize("seed", range(4))
def test_the_neurons_answers_are_those_of_logistic_regression_on_the_printed_numbers(seed):
    (bias, y, rate), rows, answers = figures("neuron", seed)
    inputs, weights = ({row[0]: row[n].value for row in rows} for n in (1, 2))
    bias = gradient_step(weights, bias, inputs, y, rate)
    assert answers[-3:] == pytest.approx([*weights.values(), bias])


@pytest.mark.parametrize("seed", range(4))
def test_the_networks_answers_are_those_of_a_network_on_the_printed_numbers(seed):
    (x1, x2, y, _), rows, answers = figures("backpropagation", seed)
    units = [[float(cell.split()[0]) for cell in row[1:]] for row in rows]
    columns = list(zip(*units[:2])), list(zip(*units[2:]))
    network = Network([Layer(column[:2], column[2], "sigmoid") for column in columns])
    _, [hidden], [output] = activations = network.forward([[x1, x2]])
    below, above = network.backward(activations, [[y]])
    assert answers[:6] == pytest.approx([*hidden, *output, *above.biases, *below.biases])
