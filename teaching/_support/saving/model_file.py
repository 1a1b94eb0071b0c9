"""A saved model is a JSON file. Unlike a pickle, that cannot run code when it is read."""

import json
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from teaching._support.files import check_replaceable_model, write_atomically
from teaching._support.saving.layouts import learned_as_json, rebuilt
from teaching._support.saving.migration import EVERY_TOKENISER, from_older_format
from teaching.classifier import Classifier
from teaching.errors import UserError, check_choice
from teaching.one_vs_rest import OneVsRest

FORMAT, VERSION = "teaching-model", 3


def check_unchanged(model: Classifier) -> None:
    """Refuse a model whose setting was assigned to, since its file would hold the old value."""
    as_made = vars(type(model)(**model.settings))
    for name in model.settings.keys() & as_made.keys():
        now, first = getattr(model, name), as_made[name]
        if hasattr(first, "__dict__"):  # an object is known by its class
            now, first = type(now), type(first)
        if now != first:
            raise UserError(f"the model's {name} was changed. Make a new model with that setting.")


def save_model(path: Path, model: Classifier, tokeniser: str) -> None:
    """Write a trained model, and the name of the tokeniser that feeds it."""
    model.checked([])
    base = model.model if isinstance(model, OneVsRest) else model
    if "kind" not in vars(type(base)):  # or it would come back as the class that it extends
        raise UserError(f"{type(base).__name__} cannot be saved until it has a `kind` of its own.")
    check_unchanged(base)
    check_replaceable_model(path)
    saved = {"format": FORMAT, "version": VERSION, "model": base.kind, "tokeniser": tokeniser}
    saved |= {"settings": base.settings, "classes": model.classes, **learned_as_json(model)}
    write_atomically(path, map(str.encode, chain(readable_json(saved, "\n"), "\n")))


def load_model(path: Path, kinds: Iterable[type[Classifier]]) -> tuple[Classifier, str]:
    """Return a saved model, which must be of one of these kinds, and its tokeniser's name."""
    if not path.is_file():
        raise UserError(f"there is no model file {path}. Make one with --save.")
    try:
        saved = json.loads(path.read_bytes())
    except (ValueError, RecursionError):
        problem = "is not a saved model, or is cut short"
        raise UserError(f"{path} {problem}. Make one with --save.") from None
    if not isinstance(saved, dict) or saved.get("format") != FORMAT:
        raise UserError(f"{path} is JSON, but not a saved model. Make one with --save.")
    version = saved.get("version")
    if isinstance(version, int) and version > VERSION:
        raise UserError(
            f"{path} has format version {version}, newer than the {VERSION} that this "
            "program reads. Upgrade teaching."
        )
    try:
        if version in (1, 2):
            saved = from_older_format(saved)
        if saved["version"] != VERSION:
            raise KeyError("version")
        check_choice("tokeniser", saved["tokeniser"], EVERY_TOKENISER)
        model = {kind.kind: kind for kind in kinds}[saved["model"]](**saved["settings"])
        if model.settings.keys() != saved["settings"].keys():
            raise ValueError("a setting is missing")
        model = rebuilt(model, saved)
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
        problem = f"{error} is missing or unknown" if isinstance(error, KeyError) else str(error)
        problem = problem[:100].rstrip(".")
        raise UserError(f"{path} is damaged: {problem}. Save the model again.") from None
    return model, saved["tokeniser"]


def readable_json(value: object, margin: str) -> Iterator[str]:
    """Yield JSON with one word, one message or one row of weights on each line."""
    if isinstance(value, dict) and any(isinstance(item, dict | list) for item in value.values()):
        brackets, items = "{}", [(f"{json.dumps(key)}: ", item) for key, item in value.items()]
    elif isinstance(value, list) and value and isinstance(value[0], dict | list):
        brackets, items = "[]", [("", item) for item in value]
    else:
        yield json.dumps(value, allow_nan=False)
        return
    for number, (key, item) in enumerate(items):
        yield f"{',' if number else brackets[0]}{margin} {key}"
        yield from readable_json(item, margin + " ")
    yield margin + brackets[1]
