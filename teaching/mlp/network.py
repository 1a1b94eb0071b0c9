"""A stack of layers: activations flow forward through it, and errors flow backward.

A layer passes a gradient down in two steps: `pass_back` takes it through the weights, and then the
`errors` of the layer below takes it through that layer's activation function.
"""

from collections.abc import Sequence

from teaching.mlp.algebra import Matrix
from teaching.mlp.layers import Batch, Gradient, Layer
from teaching.mlp.losses import binary_cross_entropy, cross_entropy, output_error


class Network:
    """The `layers`, from first to last. The last is one sigmoid unit, or a softmax."""

    def __init__(self, layers: Sequence[Layer]) -> None:
        self.layers = list(layers)

    def forward(self, inputs: Batch) -> list[Batch]:
        """Return the inputs, then every layer's activations: layer n reads entry n of the list."""
        activations = [inputs]
        for layer in self.layers:
            activations.append(layer.forward(activations[-1]))
        return activations

    def backward(self, activations: Sequence[Batch], targets: Matrix) -> list[Gradient]:
        """Return each layer's gradient of the batch's mean loss, first layer first.

        `activations` is what `forward` returned. No weight changes here. The chain rule:

            at the output    δ = (p − y) / batch size
            in each layer    ∂loss/∂w_ij = x_i · δ_j   and   ∂loss/∂b_j = δ_j
            one layer down   δ_i = f'(z_i) · Σ_j w_ij · δ_j
        """
        errors: Matrix = [
            [error / len(targets) for error in output_error(outputs, target)]
            for outputs, target in zip(activations[-1], targets)
        ]
        gradients = []
        for n in reversed(range(len(self.layers))):
            gradients.append(self.layers[n].gradient(activations[n], errors))
            if n > 0:
                incoming = self.layers[n].pass_back(errors)
                errors = self.layers[n - 1].errors(activations[n], incoming)
        return gradients[::-1]

    def update(self, gradients: Sequence[Gradient], rate: float) -> None:
        """Take one step of gradient descent."""
        for layer, gradient in zip(self.layers, gradients):
            layer.update(gradient, rate)

    def loss(self, activations: Sequence[Batch], targets: Matrix) -> float:
        """Return the batch's mean cross-entropy, from what `forward` returned."""
        output = self.layers[-1]
        pairs = zip(output.sums(activations[-2]), targets)
        if output.activation == "softmax":
            return sum([cross_entropy(sums, target) for sums, target in pairs]) / len(targets)
        return sum([binary_cross_entropy(z, y) for (z,), (y,) in pairs]) / len(targets)

    def __repr__(self) -> str:
        return f"Network({self.layers})"
