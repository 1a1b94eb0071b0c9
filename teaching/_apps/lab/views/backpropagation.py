"""The third view: one step of gradient descent on a small network, with all of its arithmetic."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from teaching._apps.lab.arithmetic import equation
from teaching._apps.lab.controls import Control, State, View, examples, link, stepper
from teaching._apps.lab.markup import Html, blocks, figures, join, panel, tag
from teaching._apps.lab.workers import Job
from teaching._support.report import Cell, Table, fixed
from teaching._support.report.blocks import NetworkDrawing, Unit
from teaching._support.report.drawings import network_drawing
from teaching._support.report.shapes import number
from teaching.mlp.gradient_check import STEP, TOLERANCE, Probe, check_gradients
from teaching.mlp.layers import Layer
from teaching.mlp.network import Network

# Each parameter's name in the address → its label, its usual value, and its layer, row and unit.
PARAMETERS = {
    "w11": ("x₁→h₁", 0.5, (0, 0, 0)),
    "w21": ("x₂→h₁", 0.4, (0, 1, 0)),
    "b1": ("bias h₁", 0.1, (0, None, 0)),
    "w12": ("x₁→h₂", -0.6, (0, 0, 1)),
    "w22": ("x₂→h₂", 0.8, (0, 1, 1)),
    "b2": ("bias h₂", 0.5, (0, None, 1)),
    "v1": ("h₁→p", 0.7, (1, 0, 0)),
    "v2": ("h₂→p", -1.2, (1, 1, 0)),
    "b3": ("bias p", -0.3, (1, None, 0)),
}
H1, H2, OUTPUT = (0, 0), (0, 1), (1, 0)  # a layer, and a unit of it
PHASES = "forward", "loss", "backward", "update"
SYMBOLS = {"sigmoid": "σ", "relu": "ReLU"}
EXAMPLES = {  # the inputs, the parameters in the order above, the rate and the function
    "note 14's example": (1, 0.5, 0.5, 0.4, 0.1, -0.6, 0.8, 0.5, 0.7, -1.2, -0.3, 0.5, "sigmoid"),
    "note 14's “win cash”": (1, 1, 0.5, 0.3, 0.2, -0.4, 0.1, 0.1, 0.5, -1, -0.5, 0.1, "relu"),
}
LARGEST = 100  # the size of any number in a box


class Stage(NamedTuple):
    """One step: what it finds, for which unit, what to say, and the arithmetic."""

    phase: str
    finds: str  # the field of the Unit that is known from now on, if there is one
    unit: tuple[int, int] | None
    caption: str
    lines: list[str]


def network_of(s: State) -> Network:
    """Return the network that the controls describe."""
    first = [[s["w11"], s["w12"]], [s["w21"], s["w22"]]]
    hidden = Layer(first, [s["b1"], s["b2"]], s["activation"])
    return Network([hidden, Layer([[s["v1"]], [s["v2"]]], [s["b3"]], "sigmoid")])


def forward(network: Network, columns: Any, y: float) -> Iterator[Stage]:
    """Yield the steps up to the loss. Every result in them is one that the network gave."""
    activations = network.forward([[unit.value for unit in columns[0]]])
    lines = ["z = b + Σ input · w", "activation = f(z)"]
    yield Stage("forward", "", None, "The inputs and the weights are given. Press Next.", lines)
    for n, j in H1, H2, OUTPUT:
        unit, layer = columns[n + 1][j], network.layers[n]
        z = layer.sums(activations[n])[0][j]
        pairs = [each for i, w in zip(columns[n], unit.weights) for each in (i.value, w)]
        lines = [
            "z = " + equation("{} + {} · {} + {} · {}", [unit.bias, *pairs], z),
            f"{unit.name} = " + equation(SYMBOLS[layer.activation] + "({})", [z], unit.value),
        ]
        caption = f"{unit.name} weighs its inputs, adds its bias, and applies its function."
        yield Stage("forward", "value", (n, j), caption, lines)
    caption = f"The loss says how far p is from the target, y = {y:g}. A calculator calls log “ln”."
    form, operand = "−log({})" if y else "−log(1 − {})", unit.value
    rule = "loss = " + form.format("p")
    if abs(z) > 15:  # p is too near to 0 or 1 for a calculator, so the loss comes from z
        rule, operand = f"{rule} = log(1 + exp({'−z' if y else 'z'}))", -z if y else z
        form = "{0} + log(1 + exp(−{0}))" if operand > 0 else "log(1 + exp({}))"
    line = equation(form, [operand], network.loss(activations, [[y]]))
    yield Stage("loss", "", OUTPUT, caption, [rule, f"= {line}"])


def backward(network: Network, columns: Any, y: float) -> Iterator[Stage]:
    """Yield each unit's error, and then the gradients of its weights."""
    out = columns[2][0]
    incoming = network.layers[1].pass_back([[out.error]])[0]
    for n, j in OUTPUT, H1, H2:
        unit = columns[n + 1][j]
        caption = "The output's error δ = ∂loss/∂z is simply p − y."
        lines = ["δ = p − y", "= " + equation("{} − {}", [out.value, y], out.error)]
        if n == 0:
            caption = f"The error comes back to {unit.name} through a weight, and then a slope."
            back = equation("{} · {}", [out.weights[j], out.error], incoming[j])
            relu = network.layers[0].activation == "relu"
            slope = f"{unit.value > 0:d}" if relu else "{0} · (1 − {0})"
            delta = equation(slope + " · {1}", [unit.value, incoming[j]], unit.error)
            lines = [f"w · δₚ = {back}", f"δ = f′(z) · w · δₚ = {delta}"]
        yield Stage("backward", "error", (n, j), caption, lines)
        lines = [
            f"∂ = {i.name} · δ = " + equation("{} · {}", [i.value, unit.error], gradient)
            for i, gradient in zip(columns[n], unit.gradients)
        ]
        caption = f"A weight into {unit.name} has the gradient input · δ. For the bias it is δ."
        yield Stage("backward", "gradients", (n, j), caption, lines)
    pairs = [each for unit in columns[1] for each in (unit.weights[0], unit.error)]
    slope_of_x1 = network.layers[0].pass_back([[unit.error for unit in columns[1]]])[0][0]
    line = equation("{} · {} + {} · {}", pairs, slope_of_x1)
    caption = "x₁ reaches the loss along two paths, and they add. An earlier layer would need this."
    yield Stage("backward", "", None, caption, ["∂loss/∂x₁ = Σ w · δ", f"= {line}"])


def so_far(unit: Unit, place: tuple[int, int], past: list[Stage]) -> Unit:
    """Return a unit without what has yet to be worked out."""
    found = {stage.finds for stage in past if stage.unit == place}
    unknown = {"value": None, "error": None, "gradients": ()}
    hidden: State = {name: blank for name, blank in unknown.items() if name not in found}
    now = past[-1]
    edges = [0, 1] if now.unit == place and now.finds in ("value", "gradients") else []
    if place == OUTPUT and now.finds == "error" and now.unit in (H1, H2):
        edges = [now.unit[1]]  # the weight through which the error comes back
    return unit._replace(**hidden, marked=now.unit == place, marked_weights=edges)


def agreement(probe: Probe, loss: float) -> str:
    """Say whether the two slopes agree. A large loss is rounded coarsely, and so is its change."""
    if probe.difference is None:
        return "kink"
    rounding = abs(probe.backpropagation - probe.difference) <= 1e-15 * loss / STEP
    return "✓" if probe.error <= TOLERANCE or rounding else "✗"


def parameters(network: Network) -> dict[str, float]:
    """Return a network's weights and biases, by their names in the address."""
    return {
        name: (network.layers[n].biases if i is None else network.layers[n].weights[i])[j]
        for name, (_, _, (n, i, j)) in PARAMETERS.items()
    }


class Descent:
    """One update of the network that the controls describe, and the stages that explain it."""

    def __init__(self, state: State) -> None:
        self.x, self.y, rate = [state["x1"], state["x2"]], float(state["y"]), state["rate"]
        batch, targets = [self.x], [[self.y]]
        self.before, self.after = network_of(state), network_of(state)
        self.after.update(self.after.backward(self.after.forward(batch), targets), rate)
        self.losses = [net.loss(net.forward(batch), targets) for net in (self.before, self.after)]
        probes = check_gradients(network_of(state), batch, targets)
        self.probes = {(probe.layer, probe.row, probe.unit): probe for probe in probes}
        title = "Two inputs, two hidden units and one output"
        self.whole = network_drawing("", title, self.before, self.x, [self.y])
        known = [state["v1"], rate, self.probes[1, 0, 0].backpropagation]
        moved = equation("{} − {} · {}", known, parameters(self.after)["v1"])
        old, new = map(number, self.losses)
        caption = f"Every weight moves against its gradient, and the loss goes from {old} to {new}."
        self.stages = [
            *forward(self.before, self.whole.columns, self.y),
            *backward(self.before, self.whole.columns, self.y),
            Stage("update", "", None, caption, ["w ← w − rate · ∂", f"h₁→p: {moved}"]),
        ]

    def drawing(self, past: list[Stage]) -> NetworkDrawing:
        """Draw the network as it is known after these stages."""
        if past == self.stages:
            return network_drawing("", "After the update, run forward again", self.after, self.x)
        inputs, *layers = self.whole.columns
        known = [
            [so_far(unit, (n, j), past) for j, unit in enumerate(units)]
            for n, units in enumerate(layers)
        ]
        return self.whole._replace(columns=[inputs, *known])

    def table(self, past: list[Stage]) -> Table:
        """List each weight, with as much as is known of it after these stages."""
        old, new = parameters(self.before), parameters(self.after)
        found = {stage.unit for stage in past if stage.finds == "gradients"}
        rows: list[list[Cell]] = []
        for name, (label, _, (n, i, j)) in PARAMETERS.items():
            probe = self.probes[n, i, j]
            slopes = fixed(probe.backpropagation, 5), fixed(probe.difference, 5)
            check: list[Cell] = [*slopes, agreement(probe, self.losses[0])]
            updated: Cell = fixed(new[name]) if past == self.stages else ""
            rows.append(
                [label, fixed(old[name]), *(check if (n, j) in found else [""] * 3), updated]
            )
        header = ["weight", "now", "gradient", "centred difference", "same?", "updated"]
        return Table("", "Each gradient, checked by nudging its weight", header, rows)


def again(state: State, network: Network) -> Html:
    """Return the button that starts from the updated network, if the boxes can hold its weights."""
    new = {name: round(value, 4) for name, value in parameters(network).items()}
    if all(abs(value) <= LARGEST for value in new.values()):
        return link("a.button", "Keep the new weights, and go again", state, **new, step=0)
    return tag("p", f"A new weight is past ±{LARGEST}, too large to keep. Try a smaller rate.")


def draw(state: State, job: Job) -> Html:
    """Show the network at one step, beside the gradients that are known by then."""
    descent = Descent(state)
    past = descent.stages[: state["step"] + 1]
    now, reached = past[-1], {stage.phase for stage in past}
    losses = figures(
        ("loss", fixed(descent.losses[0], 4) if "loss" in reached else "?"),
        ("after the update", fixed(descent.losses[1], 4) if "update" in reached else "?"),
    )
    phases = [tag("li", phase, aria_current=phase == now.phase and "step") for phase in PHASES]
    arithmetic = tag("div.arithmetic", [tag("p", line) for line in now.lines])
    table = join(tag("ol.phases", phases), blocks(descent.table(past)))
    return join(
        examples(EXAMPLES, ("x1", "x2", *PARAMETERS, "rate", "activation"), state, y=1, step=0),
        stepper("step", len(past) - 1, len(descent.stages) - 1, pause=2200),
        tag("p.caption", now.caption, aria_live="polite"),
        tag(
            "div.columns",
            panel(None, arithmetic, blocks(descent.drawing(past))),
            panel(None, table, losses, "update" in reached and again(state, descent.after)),
        ),
    )


VIEW = View(
    "Backpropagation",
    "Forward to the loss, backward to every gradient, and one step downhill.",
    "backpropagation",
    [
        Control("x1", "input x₁", "number", 1.0, -LARGEST, LARGEST),
        Control("x2", "input x₂", "number", 0.5, -LARGEST, LARGEST),
        *[
            Control(name, label, "number", w, -LARGEST, LARGEST)
            for name, (label, w, _) in PARAMETERS.items()
        ],
        Control("y", "target y", "select", "1", choices=["0", "1"]),
        Control("rate", "rate", "number", 0.5, 0, LARGEST),
        Control("activation", "hidden f", "select", "sigmoid", choices=[*SYMBOLS]),
        Control("step", "Step", "stepper", 0),
    ],
    draw,
)
