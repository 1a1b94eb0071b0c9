"""One message through a network: its inputs, each layer's values, and what each word did."""

from collections.abc import Callable, Sequence

from teaching._support.report import BarChart, Cell, Json, Report, Table, fixed
from teaching._support.report.blocks import clip
from teaching.classifier import UNDECIDED, Words
from teaching.mlp.model import NetworkClassifier

SHOWN = 30


def word_effects(chance: Callable[[Words], float], known: Sequence[str]) -> list[Json]:
    """Add the words one at a time, so that their effects sum to the whole change in the output."""
    steps = [(word, n + 1, [*known[:n], *known[n + 1 :]]) for n, word in enumerate(known[:SHOWN])]
    if known[SHOWN:]:
        steps.append((f"({len(known) - SHOWN} more)", len(known), list(known[:SHOWN])))
    effects, before = [], chance([])
    for word, count, others in steps:
        after, without = chance(known[:count]), chance(others)
        effects.append(
            {"word": word, "effect": after - before, "output": after, "without": without}
        )
        before = after
    return effects


def explain(report: Report, model: NetworkClassifier, words: Words, names: Sequence[str]) -> Json:
    """Add the forward pass for one message. `names` says what to call the model's classes."""
    position = model.vocabulary.position
    known = [word for word in dict.fromkeys(words) if word in position]
    ignored = [word for word in dict.fromkeys(words) if word not in position]
    inputs = ", ".join(f"{word} ({position[word]})" for word in known) or "none"
    report.add(
        f"Of the {len(position):,} inputs, these are 1, with their places: {clip(inputs, 600)}. "
        f"Not in the vocabulary, and so ignored: {clip(', '.join(ignored), 400) or 'none'}."
    )
    activations = model.network.forward([model.vocabulary.positions(words)])
    layers: list[Json] = [
        {"activation": layer.activation, "sums": layer.sums(below)[0], "activations": above[0]}
        for layer, below, above in zip(model.network.layers, activations, activations[1:])
    ]
    rows: list[list[Cell]] = []
    for number, layer in enumerate(layers, 1):
        z, a = layer["sums"], layer["activations"]
        spread = map(fixed, (min(z), max(z), min(a), sum(a) / len(a), max(a)))
        rows.append([f"{number}: {layer['activation']}", len(a), sum(x != 0 for x in a), *spread])
    header = ["layer", "units", "not 0", "least z", "most z", "least a", "mean a", "most a"]
    report.add(
        Table("explanation_layers", "The forward pass: sums z, and activations a", header, rows)
    )

    chances, called = model.class_probabilities(words), dict(zip(model.classes, names))
    followed = model.classes[0] if len(names) == 2 else max(chances, key=chances.__getitem__)
    sides = called[followed], names[1] if len(names) == 2 else "the others"

    def chance(words: Words) -> float:
        return model.class_probabilities(words)[followed]

    baseline, effects, p = chance([]), word_effects(chance, known), f"P({sides[0]})"
    report.add(f"With no input on, the biases alone give {p} = {baseline:.4f}.")
    if effects:
        rows = [
            [e["word"], *(fixed(e[k], 4) for k in ("effect", "output", "without"))] for e in effects
        ]
        header = ["input", "effect", f"{p} so far", f"{p} with all but this"]
        bars = [(effect["word"], effect["effect"]) for effect in effects]
        report.add(
            Table("explanation_words", "Turning the inputs on, one at a time", header, rows),
            BarChart("explanation", "What pushed which way", f"the change in {p}", bars, sides),
            "A network is not a sum over words: an effect depends on the words that came before.",
        )
    if len(names) > 2:
        rows = [[c, fixed(chances[c], 4)] for c in sorted(chances, key=lambda c: -chances[c])]
        report.add(Table("explanation_classes", "The softmax outputs", ["class", "P(c|x)"], rows))
    label = model.predict(words).label
    verdict = f", so the message is {called.get(label, label)}."
    if label == UNDECIDED and not known:
        verdict = ". No word of the message had a part in that, so it is undecided."
    report.add(f"The output is {p} = {chances[followed]:.4f}{verdict}")
    return {
        "tokens": list(words),
        "active_inputs": {word: position[word] for word in known},
        "ignored_words": ignored,
        "layers": layers,
        "baseline": baseline,
        "effects": effects,
        "probabilities": {called[label]: chances[label] for label in chances},
    }
