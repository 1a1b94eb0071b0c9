"""Saved models: the file (model_file.py), and what each model keeps in it (layouts.py)."""

from teaching._support.saving.model_file import load_model, save_model

__all__ = ["load_model", "save_model"]
