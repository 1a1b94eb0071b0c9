"""A stack of layers: activations flow forward through it, and errors flow backward.

A layer passes a gradient down in two steps: `pass_back` takes it through the weights, and then the
`errors` of the layer below takes it through that layer's activation function.
"""

from collections.abc import Sequence

from teaching.errors import UserError
from teaching.mlp.algebra import Matrix
from teaching.mlp.layers import Batch, Gradient, Layer
from teaching.mlp.losses import Loss, usual_loss


class Network:
    """The `layers`, from first to last, and a loss: by default, the one that suits the last."""

    def __init__(self, layers: Sequence[Layer], loss: Loss | None = None) -> None:
        self.layers = list(layers)
        output = self.layers[-1].function
        self.loss_function = loss or usual_loss(output)
        if not isinstance(output, self.loss_function.output_activation):
            raise UserError(f"{type(loss).__name__} cannot be used with a {output.name} output.")

    def forward(self, inputs: Batch) -> list[Batch]:
        """Return the inputs, then every layer's activations: layer n reads entry n of the list."""
        activations = [inputs]
        for layer in self.layers:
            activations.append(layer.forward(activations[-1]))
        return activations

    def backward(self, activations: Sequence[Batch], targets: Matrix) -> list[Gradient]:
        """Return each layer's gradient of the batch's mean loss, first layer first.

        `activations` is what `forward` returned. No weight changes here. The chain rule:

            at the output    δ = output_errors(p, y), for cross-entropy (p − y) / batch size
            in each layer    ∂loss/∂w_ij = x_i · δ_j   and   ∂loss/∂b_j = δ_j
            one layer down   δ_i = f'(z_i) · Σ_j w_ij · δ_j
        """
        errors = self.output_errors(activations[-1], targets)
        gradients = []
        for n in reversed(range(len(self.layers))):
            gradients.append(self.layers[n].gradient(activations[n], errors))
            if n > 0:
                incoming = self.layers[n].pass_back(errors)
                errors = self.layers[n - 1].errors(activations[n], incoming)
        return gradients[::-1]

    def output_errors(self, outputs: Matrix, targets: Matrix) -> Matrix:
        """Return the last layer's δ for each message, divided by the size of the batch."""
        function = self.layers[-1].function
        errors = [self.loss_function.error(function, p, y) for p, y in zip(outputs, targets)]
        return [[error / len(targets) for error in row] for row in errors]

    def update(self, gradients: Sequence[Gradient], rate: float) -> None:
        """Take one step of gradient descent."""
        for layer, gradient in zip(self.layers, gradients):
            layer.update(gradient, rate)

    def loss(self, activations: Sequence[Batch], targets: Matrix) -> float:
        """Return the batch's mean loss, from what `forward` returned."""
        sums = self.layers[-1].sums(activations[-2])
        return sum(map(self.loss_function.value, sums, activations[-1], targets)) / len(targets)

    def __repr__(self) -> str:
        return f"Network({self.layers})"
