"""Neural networks on plain lists. Read activations.py, losses.py, layers.py, network.py, model.py.

The seven steps are `preprocess` (teaching.text.tokenisers), `weight_initialiser` (layers.py),
`forward` and `backward` (network.py), and `data_loader`, `train` and `test` (model.py).
"""

from teaching.mlp.model import MLP, Training

__all__ = ["MLP", "Training"]
