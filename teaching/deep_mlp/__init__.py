"""A deeper network, made of the layers in teaching.mlp."""

from teaching.deep_mlp.model import DeepMLP

__all__ = ["DeepMLP"]
