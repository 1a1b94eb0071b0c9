"""The first view: type a message, and every model's verdict and working follow."""

from collections.abc import Mapping

from teaching._apps.lab import notes
from teaching._apps.lab.controls import Control, State, View, link, radio
from teaching._apps.lab.markup import Html, join, panel, problem, tag, waiting
from teaching._apps.lab.views.model import CELLS, MEANINGS, MODELS, Answer, Question
from teaching._apps.lab.views.working import SIGNS
from teaching._apps.lab.workers import Failure, Waiting
from teaching._support.corpus import Corpus
from teaching._support.report.blocks import clip, visible
from teaching.nearest_neighbour.similarity import SIMILARITIES

LONGEST = 5000
EXAMPLES = {
    "a close call": "Free tonight? I won a prize, so dinner is on me",
    "plain spam": "URGENT! You have won a £500 prize. Call now to claim your cash",
    "plain ham": "Sorry, running late. See you at the station in ten minutes",
    "unknown words": "Zorblat quizzify frumious",
}
NOTES = {"mlp": "forward-pass", "deep_mlp": "forward-pass"}  # the others have their model's name
USUAL = {option.name: option.default for part in MODELS.values() for option in part.options}
ALPHAS = sorted([0, 0.001, 0.01, 0.1, *(2**i for i in range(-5, 3)), 10, 100])  # as in note 7
HUNDREDTHS = [n / 100 for n in range(101)]
SETTINGS = {  # each goes to the models that have the option
    "alpha": Control("alpha", "Smoothing α", "range", USUAL["alpha"], 0, 1000, ALPHAS),
    "training_vocabulary": Control(
        "v", "V is the size of the", "radio", MEANINGS[0], choices=MEANINGS
    ),
    "k": Control("k", "Neighbours k", "range", USUAL["k"], 1, 25, range(1, 26)),
    "similarity": Control(
        "similarity", "Similarity", "radio", USUAL["similarity"], choices=[*SIMILARITIES]
    ),
    "threshold": Control("threshold", "Threshold", "range", USUAL["threshold"], 0, 1, HUNDREDTHS),
}
TEXT = Control("text", "Type a message", "textarea", EXAMPLES["a close call"], most=LONGEST)
VIEW = View(
    "A message",
    "Every model reads it as you type. Choose one to see its working.",
    "messages-to-vectors",
    [
        TEXT,
        Control("model", "Model", "radio", "naive_bayes", choices=[*MODELS]),
        *SETTINGS.values(),
        Control("test", "Test message", "hidden", 0, most=10**6),
        Control("cell", "Cell", "hidden", "", choices=["", *CELLS]),
        Control("skip", "Messages to skip", "hidden", 0, most=10**6),
    ],
)


def settings_of(name: str) -> dict[str, Control]:
    """Return the controls that belong to a model, by the names of its options."""
    return {o.name: SETTINGS[o.name] for o in MODELS[name].options if o.name in SETTINGS}


def in_the_box(text: str) -> str:
    """Return a test message as the box shows it."""
    return clip(visible(text), LONGEST)


def opened(state: State, corpus: Corpus) -> bool:
    """Say whether the box holds the chosen test message, unchanged."""
    chosen = corpus.test[state["test"] - 1 : state["test"]]
    return any(in_the_box(message.text) == state["text"] for message in chosen)


def questions(state: State, corpus: Corpus, typed: bool) -> dict[str, Question]:
    """Return what to ask each model. If nothing is typed, the chosen test message is used."""
    if not typed and 0 < state["test"] <= len(corpus.test):
        state["text"] = in_the_box(corpus.test[state["test"] - 1].text)
    text = corpus.test[state["test"] - 1].text if opened(state, corpus) else state["text"]
    return {
        name: Question(
            text,
            tuple((option, state[control.name]) for option, control in settings_of(name).items()),
            state if name == state["model"] else None,
        )
        for name in MODELS
    }


def card(name: str, answer: Answer | Waiting | Failure, chosen: str) -> Html:
    """Return a model's verdict, as a button that brings up its working."""
    if isinstance(answer, Answer):
        label, score = answer.prediction
        meter = tag("progress", value=f"{score:.3f}", aria_hidden="true")
        if answer.training:
            meter = tag("small", f"so far, in {answer.training.task}", data_again=True)
        verdict = tag("strong", SIGNS.get(label, "?"), " ", label)
        said = join(verdict, tag("span.score", meter, tag("span", f"{score:.3f}", title="score")))
    elif isinstance(answer, Waiting):
        label, said = "", waiting(*answer)
    else:
        label, said = "", tag("strong", "✗ no answer", title=answer.message)
    title = MODELS[name].title.removeprefix("A ").removeprefix("network with ")
    title = title[0].upper() + title[1:]
    return tag(f"label.card.{label}", radio("model", name, chosen), tag("span", title), said)


def draw(state: State, corpus: Corpus, answers: Mapping[str, Answer | Waiting | Failure]) -> Html:
    """Put the models' answers together."""
    chosen = state["model"]
    answer, own = answers[chosen], list(settings_of(chosen).values())
    examples = [link("a", name, state, text=text, test=None) for name, text in EXAMPLES.items()]
    truth = opened(state, corpus) and tag(
        "b", f"Test message {state['test']} is really {corpus.test[state['test'] - 1].label}."
    )
    if isinstance(answer, Answer):
        left, matrix = answer.working, answer.matrix
    elif isinstance(answer, Waiting):
        left, matrix = panel("This model is not ready yet", waiting(*answer)), None
    else:
        left, matrix = problem(answer.message), None
    note = notes.address(NOTES.get(chosen, chosen.replace("_", "-")))
    right = panel(
        f"On the {len(corpus.test):,} test messages",
        tag("div.controls", [control.draw(state[control.name]) for control in own]),
        tag("div", matrix),
        tag("p.hint", tag("a", "Read the note on this model", href=note)),
    )
    cards = [card(name, said, chosen) for name, said in answers.items()]
    return join(
        TEXT.draw(state["text"]),
        tag("p.examples", "Or try:", examples, truth),
        tag("div.cards", cards, role="radiogroup", aria_label="Model"),
        tag("div.columns.wide", tag("div", left), tag("div", right)),
    )
