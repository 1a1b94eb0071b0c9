"""A view's controls. Each is a name in the address, which is all the state that the lab has."""

import json
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from html import escape
from typing import Any, NamedTuple
from urllib.parse import urlencode

from teaching._apps.lab.markup import Html, tag
from teaching._apps.lab.workers import Job
from teaching.errors import UserError

State = dict[str, Any]
MINUS = str.maketrans("−–", "--")  # as the notes and word processors write it


class Control(NamedTuple):
    """One setting. Its default gives its type, and for text, `most` is a number of characters.

    Only `read` checks a value. A browser's own number box drops a "−", and its slider rounds.
    """

    name: str
    label: str
    kind: str  # text, textarea, number, range, radio, select, hidden or stepper
    default: str | int | float
    least: float = 0
    most: float = 100
    stops: Sequence[float] = ()  # of a range's slider. Its box takes any number between them
    choices: Sequence[str] = ()

    def read(self, query: Mapping[str, str]) -> Any:
        """Return the value that an address gives, once it is sure to be in range."""
        text = query.get(self.name, str(self.default))
        if self.choices:
            if text in self.choices:
                return text
            rule = f"one of: {', '.join(filter(None, self.choices))}"
        elif isinstance(self.default, str):
            if len(text) <= self.most:
                return text
            rule = f"at most {self.most:,} characters long"
        else:
            with suppress(ValueError):
                if self.least <= (number := type(self.default)(text.translate(MINUS))) <= self.most:
                    return number
            kind = "a whole number" if isinstance(self.default, int) else "a number"
            rule = f"{kind} from {self.least:,} to {self.most:,}"
        raise UserError(f"“{self.label}” must be {rule}.")

    def draw(self, value: Any) -> Html | None:
        """Return the control with its label. What was typed is shown as it was typed."""
        name, kind = self.name, self.kind
        if kind in ("hidden", "stepper"):
            return None
        if kind == "radio":
            buttons = [tag("label", radio(name, c, value), c) for c in self.choices]
            return tag("fieldset.control", tag("legend", self.label), tag("div.choices", buttons))
        if kind == "select":
            options = [tag("option", c, selected=c == value) for c in self.choices]
            field = tag(kind, options, name=name)
        elif kind == "textarea":  # a browser drops the first line break
            field = tag(kind, Html("\n" + escape(value)), name=name, rows=2, spellcheck="false")
        else:
            field = tag("input", type="text", name=name, value=value, autocapitalize="none")
        slider = kind == "range" and self.slider(value)
        return tag(f"label.control.{kind}", tag("span", self.label), field, slider)

    def slider(self, value: Any) -> Html:
        """Return the slider beside a box, at the stop that is nearest to the value."""
        number = self.default
        with suppress(UserError):
            number = self.read({self.name: str(value)})
        gaps = [abs(stop - float(number)) for stop in self.stops]
        place = {"max": len(gaps) - 1, "value": gaps.index(min(gaps)), "aria_valuetext": number}
        data = {"data_box": self.name, "data_stops": " ".join(map(str, self.stops))}
        return tag("input", type="range", **place, **data, aria_label=self.label)


class View(NamedTuple):
    """One page of the lab. `draw` runs in a worker, whose job holds the data.

    The first view has no `draw`, since it is put together from the answers of several workers.
    """

    title: str
    about: str
    note: str  # a part of its file's name
    controls: Sequence[Control]
    draw: Callable[[State, Job], Html] | None = None


def radio(name: str, value: str, chosen: str) -> Html:
    """Return a radio button."""
    return tag("input", type="radio", name=name, value=value, checked=value == chosen)


def link(name: str, text: Any, state: State, /, **changes: Any) -> Html:
    """Return a link to the same view, with some controls changed. None leaves one out."""
    query = {key: value for key, value in (state | changes).items() if value is not None}
    return tag(name, text, href="?" + urlencode(query), data_set=json.dumps(changes))


def examples(table: Mapping[str, Any], names: Sequence[str], state: State, **same: Any) -> Html:
    """Return a link for each example, which has a value for each of the controls that are named."""
    links = [
        link("a", title, state, **dict(zip(names, row)), **same) for title, row in table.items()
    ]
    return tag("p.examples", "Try:", links)


def stepper(name: str, at: int, last: int, pause: int = 900, stride: int = 1) -> Html:
    """Return the buttons and the slider that move through steps 0 to `last`."""
    buttons = [
        tag("button", "← Back", type="button", data_move=-1),
        tag("button.main", "Next →", type="button", data_move=1),
        tag("button", "Play", type="button", data_play=pause, data_stride=stride),
    ]
    slider = tag("input", type="range", name=name, min=0, max=last, value=at, aria_label=name)
    return tag("div.stepper", buttons, slider, tag("span.count", f"{name} {at} of {last}"))
