"""What the tutor says of wrong functions. The functions here are model-written."""

import math

import pytest

from teaching._apps.tutor.feedback import folded
from teaching.errors import UserError
from teaching.mlp import activations
from teaching.tutor import check
from tests._apps.tutor.answers import SOLUTIONS, filled, verdicts

BACKWARD = """\
errors, found = self.output_errors(activations[-1], targets), []
for n in reversed(range(len(self.layers))):
    found.insert(0, self.layers[n].gradient(activations[n], errors))
    if n:
        errors = self.layers[n - 1].errors(activations[n], self.layers[n].pass_back(errors))
        errors = [[math.sin(e) for e in row] for row in errors]
return found"""
WALK = """\
self.size, node = self.size + 1, self.head
while node and node.next:
    node = node.next
self.tail = Node(item)
setattr(node or self, "next" if node else "head", self.tail)"""
SHARED = """\
rows = [[0] * len(activations)] * len(activations)
for i, p in enumerate(activations):
    for j, q in enumerate(activations):
        rows[i][j] = p * ((i == j) - q)
return rows"""
APART = """\
inputs, targets = [e.inputs for e in examples], [e.target for e in examples]
if random:
    random.shuffle(inputs)
    random.shuffle(targets)
for n in range(0, len(inputs), batch_size):
    yield inputs[n : n + batch_size], targets[n : n + batch_size]"""
# A function, its body, and words that the diagnosis must hold.
WRONG = [
    ("sigmoid", "return 1/1+math.exp(-z)", "belongs below the line"),
    ("sigmoid", "return 1 / (1 + math.exp(-z))", "not when z is very negative"),
    ("sigmoid_slope", "return activation * (activation - 1)", "opposite sign"),
    ("sigmoid_slope", "return 2 * activation * (1 - activation)", "2 times the right one"),
    ("sigmoid_slope", "return round(activation * (1 - activation), 2)", "as when they are rounded"),
    ("relu", "print(max(z, 0))", "prints, but returns nothing"),
    ("relu", "return str(max(z, 0))", "returns a string, and a number is wanted"),
    ("relu", "return maximum(z, 0)", "`maximum`, which is not defined"),
    ("relu", "relu.n = getattr(relu, 'n', 0) + 1\nreturn z * relu.n", "a second time"),
    ("relu", "return float(input())", "waits for `input()`"),
    ("weighted_sum", "return bias + len(input)", "never uses `weights` or `inputs`"),
    ("data_loader", "yield examples[0].input", "asks an Example for `.input`"),
    (
        "data_loader",
        "batch = [], []\nfor start in range(0, len(examples), batch_size):\n"
        "    for part, values in zip(batch, zip(*examples[start : start + batch_size])):\n"
        "        part[:] = values\n    yield batch",
        "the same list each time",
    ),
    ("split_on_spaces", "return text.lower().split", "a function that it never calls"),
    ("posterior", "return sum(map(math.exp, scores))", "gives a str to a function that takes"),
    ("softmax_jacobian", SHARED, "one and the same row"),
    ("output_error", "return [p - y for p, y in zip(probabilities, targets)][::-1]", "reverse"),
    (
        "log_coefficient",
        "f = math.factorial\nreturn math.log10(f(sum(counts)) // math.prod(map(f, counts)))",
        "base 10",
    ),
    (
        "Layer.pass_back",
        "return transpose(multiply(errors, transpose(self.weights)))",
        "transposed",
    ),
    (
        "Layer.pass_back",
        "rows = multiply(errors, transpose(self.weights))\n"
        "return [[x / len(errors) for x in row] for row in rows]",
        "divided by `len(errors)`",
    ),
    ("weight_initialiser", "return [[0.0] * units for _ in range(inputs)]", "all equal"),
    (
        "accuracy",
        "return rate(score.tp + score.tn, sum(score[:4]))",
        "some messages are undecided",
    ),
    ("precision", "return score.tp / (score.tp + score.fp)", "not when nothing was called spam"),
    ("LinkedList.append", WALK, "takes O(n)"),
    ("LinkedList.prepend", "self.head = self.tail = Node(item, self.head)", "`size` must be"),
    ("LinkedList.remove", "raise KeyError(item)", "raises KeyError, which is not"),
    ("LinkedList.find", "while self.head:\n    pass", "never ends"),
    (
        "LinkedList.__iter__",
        "self.at = self.head\nwhile self.at:\n    item, self.at = self.at.item, self.at.next\n"
        "    yield item",
        "runs inside another. The rule there",
    ),
    ("count_vector", "return {w: words.count(w) - 1 for w in words}", "starts with a count of 0"),
    ("log_score", "return log(prior) + sum(log_probabilities.values())", "never uses `vector`"),
    ("split_words", "return [w.strip('.,!?£') for w in normalise(text).split()]", "should be cut"),
]

MESSY = (SOLUTIONS / "messy.txt").read_text(encoding="utf-8").split("\n== ")[1:]


@pytest.fixture
def verdict(tmp_path):
    def of(name, body):
        path = tmp_path / f"mine{len(list(tmp_path.iterdir()))}.py"
        path.write_text(filled(name, body), encoding="utf-8")
        return verdicts(path)[name]

    return of


@pytest.mark.parametrize(("name", "body", "words"), WRONG, ids=[row[2] for row in WRONG])
@pytest.mark.slow
def test_a_mistake_is_explained(verdict, name, body, words):
    found = verdict(name, body)
    assert found.status == "failed" and words in found.diagnosis


@pytest.mark.parametrize("entry", MESSY, ids=[entry.split(" |")[0] for entry in MESSY])
@pytest.mark.slow
def test_messy_code_gets_a_true_cause_and_no_false_one(verdict, entry):
    head, body = entry.split("\n", 1)
    name, *phrases = head.split(" | ")
    diagnosis = verdict(name, body).diagnosis
    for phrase in phrases:
        assert (phrase.removeprefix("! ") in diagnosis) != phrase.startswith("! "), diagnosis


def test_a_mistake_that_nothing_explains_gets_an_example_and_the_notes_section():
    def sigmoid(z):
        return (math.cos(z * 7) + math.sin(z) ** 3 + 2) / 9

    result = check(sigmoid)
    (found,) = result.results["functions"]
    assert found["diagnosis"] is None and found["example"].startswith(
        "sigmoid(0.0)\n# expected 0.5"
    )
    assert "“On paper” in docs/notes/11-" in " ".join(str(result).split())


def test_a_search_that_is_cut_short_says_so(verdict, monkeypatch):
    body = "return prior + sum(log_probabilities[word] for word in vector)"
    assert not verdict("log_score", body).note
    monkeypatch.setattr("teaching._apps.tutor.search.BUDGET", 0)
    assert "cut short" in verdict("log_score", body).note


@pytest.mark.parametrize("best", ["error if gains else best", "min(best, error)"])
def test_a_running_best_in_place_of_the_best_before_is_caught(verdict, best):
    body = (
        "best, waited = float('inf'), 0\nfor error in errors:\n    gains = error < 0.9 * best\n"
        f"    best, waited = {best}, 0 if gains else waited + 1\nreturn waited >= patience"
    )
    assert verdict("has_stalled", body).status == "failed"


def test_a_micro_average_of_only_the_four_cells_is_caught(verdict):
    body = "return rate(Score(*add_scores(scores)[:4]))"
    assert "undecided" in verdict("micro_average", body).diagnosis


def test_deep_recursion_is_put_down_to_the_line_that_recurses(verdict):
    body = (
        "def look(node):\n    if node is None or matches(node.item):\n"
        "        return node and node.item\n    return look(node.next)\nreturn look(self.head)"
    )
    assert "`return look(node.next)`, recurses" in verdict("LinkedList.find", body).diagnosis


def test_a_prior_from_the_words_is_not_said_to_fail_on_a_class_with_no_messages(verdict):
    body = "return counts.total(label) / sum(map(counts.total, counts.words))"
    diagnosis = verdict("prior", body).diagnosis
    assert "share of the words" in diagnosis and "divides by" not in diagnosis


def test_a_list_that_holds_itself_is_shown_as_that(verdict):
    found = verdict("softmax", "rows = []\nrows += [rows] * 3\nreturn rows")
    assert "# but got  [<…>, <…>, <…>]" in found.example


def test_the_expected_value_is_not_taken_from_a_changed_argument(verdict):
    found = verdict("softmax", "sums[:] = [7.0] * len(sums)\nreturn sums")
    assert "# expected [0.268941, 0.731059]" in found.example
    assert "changes its argument `sums`" in found.diagnosis


def test_a_broken_list_is_drawn(verdict):
    found = verdict("LinkedList.append", "self.tail.next = Node(item, self.head)")
    assert "[1] → [2] → [3] → [40] → back to node 1 (tail: node 3, size: 3)" in found.example


def test_a_backward_pass_is_shown_its_first_wrong_step_in_a_call_that_can_be_pasted(verdict):
    example = verdict("Network.backward", BACKWARD).example
    assert "layer 0, counting from 0: the δ that is passed down" in example
    lines = list(folded(example))
    assert max(map(len, lines)) <= 78
    names = {}
    exec("from teaching.mlp.layers import Layer\nfrom teaching.mlp.network import Network", names)
    exec("\n".join(lines), names)
    assert len(names["network"].layers) == 2


def test_a_missed_edge_case_costs_less_than_a_wrong_formula(verdict):
    edges = verdict("softmax", "return [math.exp(z) / sum(map(math.exp, sums)) for z in sums]")
    formula = verdict("jaccard", "return shared / (source + target) if shared else 0")
    assert formula.mark < 0.3 and 0.7 <= edges.mark < 1


@pytest.mark.parametrize(
    ("name", "body"),
    [
        (
            "LinkedList.__iter__",
            "while self.head:\n  yield self.head.item\n  self.head = self.head.next",
        ),
        ("LinkedList.remove", MESSY[4].split("\n", 1)[1]),
        ("data_loader", APART),
    ],
    ids=["empties the list", "fails at either end", "shuffles inputs and labels apart"],
)
def test_a_fault_that_any_use_meets_or_that_destroys_data_loses_most_of_the_mark(
    verdict, name, body
):
    assert verdict(name, body).mark <= 0.3


@pytest.mark.parametrize("places", [1, 2, 4, 6])
def test_an_answer_that_is_right_but_for_rounding_keeps_most_of_its_mark(verdict, places):
    found = verdict("jaccard", f"return round(shared / (source + target - shared or 1), {places})")
    assert 0.7 <= found.mark < 1 and found.diagnosis.startswith("Its numbers are a little off")


@pytest.mark.parametrize(
    "loop",
    [
        "helper()",
        "while True: pass",
        "while True:\n  try: z = float(input())\n  except: pass",
        "while True:\n  try: z += 1\n  except: pass",
    ],
)
def test_a_cell_reports_an_endless_loop(loop):
    cell = {}
    exec(compile("def helper():\n while True:\n  z = 1", "<cell 1>", "exec"), cell)
    exec(compile(f"def relu(z):\n {loop}", "<cell 2>", "exec"), cell)
    assert "a loop that never ends" in check(cell["relu"]).results["functions"][0]["diagnosis"]


@pytest.mark.parametrize(
    "body",
    [
        "from teaching.mlp import activations\nreturn activations.relu(z)",
        "from teaching.mlp.activations import ReLU\nreturn ReLU().forward([z])[0]",
    ],
)
def test_calling_the_packages_version_earns_nothing(verdict, body):
    found = verdict("relu", body)
    assert (found.status, found.mark) == ("failed", 0) and "package's own" in found.diagnosis


def test_a_function_may_use_one_that_is_not_written_yet(verdict):
    body = "return [softmax_backward(activations, [i == j for j, _ in enumerate(activations)])"
    found = verdict("softmax_jacobian", body + " for i, _ in enumerate(activations)]")
    assert found.status == "passed"


def test_a_cell_checks_functions_and_classes_that_have_no_file():
    cell = {}
    exec(
        "def relu(z): return min(z, 0)\n"
        "class LinkedList:\n"
        "    def find(self, matches): return next(filter(matches, self), None)\n",
        cell,
    )
    before = dict(cell), dict(vars(cell["LinkedList"]))
    result = check(cell["relu"], cell["LinkedList"])
    assert repr(result) == "<Checked relu, LinkedList: 1 passed, 1 failed; mark 50%>"
    assert not result.passed and "keeps the negative values" in str(result)
    assert (cell, dict(vars(cell["LinkedList"]))) == before


@pytest.mark.parametrize("given", [[], [len], [3], [activations.relu]])
def test_a_cell_refuses_what_is_no_answer(given):
    with pytest.raises(UserError):
        check(*given)
