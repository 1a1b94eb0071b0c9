"""A tokeniser and a model together: text in, label out. This is what is saved and loaded."""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path

from teaching.classifier import Classifier, Prediction
from teaching.corpus.messages import Message, labels_of
from teaching.errors import UserError
from teaching.files import write_atomically
from teaching.text.tokenisers import TOKENISERS

FORMAT, VERSION = "teaching-model", 1


class SpamFilter:
    """A model, and the name of the tokeniser that feeds it."""

    def __init__(self, model: Classifier, tokeniser: str = "words") -> None:
        if tokeniser not in TOKENISERS:
            raise UserError(f"there is no tokeniser {tokeniser!r}, only {', '.join(TOKENISERS)}.")
        self.model = model
        self.tokeniser = tokeniser
        self.tokenise = TOKENISERS[tokeniser]

    def documents(self, messages: Iterable[Message]) -> list[list[str]]:
        """Tokenise each message."""
        return [self.tokenise(message.text) for message in messages]

    def fit(self, messages: Sequence[Message]) -> "SpamFilter":
        """Train the model, and return self."""
        self.model.fit(self.documents(messages), labels_of(messages))
        return self

    def predict(self, text: str) -> Prediction:
        """Label one message."""
        return self.model.predict(self.tokenise(text))

    def save(self, path: str | Path) -> None:
        """Write the filter as JSON. Unlike a pickle, that cannot run code when it is read."""
        saved = {"format": FORMAT, "version": VERSION, "model": self.model.kind}
        saved |= {"tokeniser": self.tokeniser, **self.model.to_json()}
        write_atomically(Path(path), map(str.encode, chain(readable_json(saved, "\n"), "\n")))

    @classmethod
    def load(cls, path: str | Path, kinds: Iterable[type[Classifier]]) -> "SpamFilter":
        """Read a saved filter whose model is of one of these kinds."""
        if not Path(path).is_file():
            raise UserError(f"there is no model file {path}. Make one with --save.")
        try:
            saved = json.loads(Path(path).read_bytes())
        except (ValueError, RecursionError):
            raise UserError(
                f"{path} is not a saved model, or is cut short. Make one with --save."
            ) from None
        if not isinstance(saved, dict) or saved.get("format") != FORMAT:
            raise UserError(f"{path} is JSON, but not a saved model. Make one with --save.")
        version = saved.get("version")
        if isinstance(version, int) and version > VERSION:
            raise UserError(
                f"{path} has format version {version}, newer than the {VERSION} that this "
                "program reads. Upgrade teaching."
            )
        try:
            if version != VERSION:
                raise KeyError("version")
            kind = {kind.kind: kind for kind in kinds}[saved["model"]]
            return cls(kind.from_json(saved), saved["tokeniser"])
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
            problem = f"{error} is missing or unknown" if isinstance(error, KeyError) else error
            problem = str(problem)[:100].rstrip(".")
            raise UserError(f"{path} is damaged: {problem}. Save the model again.") from None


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
