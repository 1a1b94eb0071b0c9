"""A view's controls. Each is a name in the address, which is all the state that the lab has."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from html import escape
from typing import Any, NamedTuple
from urllib.parse import urlencode

from teaching._apps.lab.markup import Html, tag
from teaching._apps.lab.workers import Job
from teaching.errors import UserError

State = dict[str, Any]


class Control(NamedTuple):
    """One setting. Its default gives its type, and for text, `most` is a number of characters."""

    name: str
    label: str
    kind: str  # text, textarea, number, range, radio, select, hidden or stepper
    default: str | int | float
    least: float = 0
    most: float = 100
    step: float = 1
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
                if self.least <= (number := type(self.default)(text)) <= self.most:
                    return number
            kind = "a whole number" if isinstance(self.default, int) else "a number"
            rule = f"{kind} from {self.least:,} to {self.most:,}"
        raise UserError(f"“{self.label}” must be {rule}.")

    def hidden(self, value: Any) -> Html:
        """Return the control as one that keeps its value and is not seen."""
        return tag("input", type="hidden", name=self.name, value=value)

    def draw(self, value: Any) -> Html:
        """Return the control with its label."""
        if self.kind == "hidden":
            return self.hidden(value)
        if self.kind == "radio":
            buttons = [tag("label", radio(self.name, c, value), c) for c in self.choices]
            return tag("fieldset.control", tag("legend", self.label), tag("div.choices", buttons))
        shown = self.kind == "range" and tag("b", f" = {value}")
        return tag(f"label.control.{self.kind}", tag("span", self.label, shown), self.field(value))

    def field(self, value: Any) -> Html:
        """Return the box, menu or slider itself."""
        name, kind = self.name, self.kind
        if kind == "select":
            options = [tag("option", c, selected=c == value) for c in self.choices]
            return tag(kind, options, name=name)
        if kind == "textarea":  # a browser drops the first line break
            return tag(kind, Html("\n" + escape(value)), name=name, rows=2, spellcheck="false")
        if kind == "text":
            return tag("input", type=kind, name=name, value=value, autocapitalize="none")
        rule = {"step": self.step} if kind == "range" else {"step": "any", "required": True}
        return tag(
            "input", type=kind, name=name, min=self.least, max=self.most, **rule, value=value
        )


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
    return tag(name, text, href="?" + urlencode(query))


def stepper(name: str, at: int, last: int, pause: int = 900, stride: int = 1) -> Html:
    """Return the buttons and the slider that move through steps 0 to `last`."""
    buttons = [
        tag("button", "← Back", type="button", data_move=-1),
        tag("button.main", "Next →", type="button", data_move=1),
        tag("button", "Play", type="button", data_play=pause, data_stride=stride),
    ]
    slider = tag("input", type="range", name=name, min=0, max=last, value=at, aria_label=name)
    return tag("div.stepper", buttons, slider, tag("span.count", f"{name} {at} of {last}"))
