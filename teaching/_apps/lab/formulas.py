"""The notes' formulas as MathML, which a browser sets with no script.

This knows as much TeX as the notes use. A test fails when a note needs more.
"""

import re

from teaching._apps.lab.markup import Html, tag

TOKEN = re.compile(r"\\(?:text|begin|end)\{[^}]*\}|\\[a-zA-Z]+|\\.|\d+(?:(?:\.|\{,\})\d+)*|\S")
LETTERS = {r"\alpha": "α", r"\delta": "δ", r"\Delta": "Δ", r"\varepsilon": "ε", r"\eta": "η"}
LETTERS |= {r"\sigma": "σ", r"\theta": "θ", r"\partial": "∂", r"\infty": "∞", r"\dots": "…"}
SIGNS = {r"\cdot": "·", r"\times": "×", r"\mid": "∣", r"\cap": "∩", r"\cup": "∪", r"\sum": "∑"}
SIGNS |= {r"\prod": "∏", r"\le": "≤", r"\ge": "≥", r"\approx": "≈", r"\leftarrow": "←"}
SIGNS |= {r"\lVert": "‖", r"\rVert": "‖", r"\lvert": "|", r"\rvert": "|", "-": "−"}
FUNCTIONS = r"\log", r"\exp", r"\tanh", r"\max"
SPACES = {r"\,": 0.17, r"\;": 0.28, r"\quad": 1, r"\qquad": 2}  # in ems
BRACKETS = {r"\big": "1.2em", r"\Big": "1.8em"}  # the height of the bracket that follows
ENDS = "}", "&", r"\\", r"\end{pmatrix}"  # of a group, a cell, a row and a matrix
BEFORE_A_NEGATIVE = "", "(", "=", ",", r"\approx"  # a minus after these is a sign, with no gap


def mathml(tex: str, display: bool = False) -> Html:
    r"""Return a formula. A command that is not known here is shown as it was written.

    >>> mathml(r"\alpha^2")
    '<math><mrow><msup><mi>α</mi><mn>2</mn></msup></mrow></math>'
    """
    tokens = TOKEN.findall(tex.replace("'", "^′"))
    return tag("math", row(tokens), display=display and "block")


def row(tokens: list[str]) -> Html:
    """Take tokens up to the end of a group or a cell."""
    items, previous = [], ""
    while tokens and tokens[0] not in ENDS:
        negative = tokens[0] == "-" and previous in BEFORE_A_NEGATIVE
        previous = tokens[0]
        item = with_scripts(tokens)
        items.append(tag("mo", "−", form="prefix") if negative else item)
    return tag("mrow", items)


def with_scripts(tokens: list[str]) -> Html:
    """Take an atom, and its subscript and superscript. A sum has those below and above it."""
    stacked = tokens[0] in (r"\sum", r"\prod", r"\max", r"\underbrace")
    places = {"_": "under", "^": "over"} if stacked else {"_": "sub", "^": "sup"}
    base, scripts = atom(tokens), {}
    while tokens and tokens[0] in places:
        sign = tokens.pop(0)
        scripts[sign] = argument(tokens)
    signs = [sign for sign in places if sign in scripts]
    name = "m" + "".join(places[sign] for sign in signs)  # such as msub or munderover
    return tag(name, base, [scripts[sign] for sign in signs]) if signs else base


def argument(tokens: list[str]) -> Html:
    r"""Take a command's argument. With no braces, that is one digit: \frac13 is a third."""
    if tokens and tokens[0][0].isdigit():
        tokens[:1] = tokens[0][0], *TOKEN.findall(tokens[0][1:])
    return atom(tokens)


def atom(tokens: list[str]) -> Html:
    """Take one group, one command with its arguments, or one symbol."""
    token = tokens.pop(0) if tokens else ""
    if token == "{":
        group = row(tokens)
        del tokens[:1]
        return group
    if token == r"\begin{pmatrix}":
        return bracketed(matrix(tokens))
    if token in (r"\frac", r"\dfrac"):
        full_size = token == r"\dfrac" and "true"
        return tag("mfrac", argument(tokens), argument(tokens), displaystyle=full_size)
    if token == r"\binom":
        return bracketed(tag("mfrac", argument(tokens), argument(tokens), linethickness=0))
    if token == r"\sqrt":
        return tag("msqrt", argument(tokens))
    if token == r"\underbrace":
        return tag("munder", argument(tokens), tag("mo", "⏟"))
    if token in BRACKETS:
        return tag("mo", tokens.pop(0), minsize=BRACKETS[token], maxsize=BRACKETS[token])
    return symbol(token)


def symbol(token: str) -> Html:
    """Return a token that takes no arguments."""
    if token.startswith(r"\text{"):  # a browser would drop plain spaces at its ends
        return tag("mtext", [Html("&nbsp;") if c == " " else c for c in token[6:-1]])
    if token in SPACES:
        return tag("mspace", width=f"{SPACES[token]}em")
    if token in FUNCTIONS:
        return tag("mo", token[1:], lspace="0.17em", rspace="0.17em", movablelimits="true")
    if token in LETTERS or token.isalpha():
        return tag("mi", LETTERS.get(token, token))
    if token[:1].isdigit():
        return tag("mn", token.replace("{,}", ","))
    sign = SIGNS.get(token, token)
    gap = sign in "|‖/" and "0"  # a browser would space these as it does a plus
    return tag("mo", sign, stretchy="false", lspace=gap, rspace=gap)


def bracketed(inside: Html) -> Html:
    """Put round brackets about something tall."""
    return tag("mrow", tag("mo", "("), inside, tag("mo", ")"))


def matrix(tokens: list[str]) -> Html:
    """Take the rows and cells of a matrix, up to its end."""
    rows: list[list[Html]] = []
    end = r"\\"
    while end in ("&", r"\\"):
        if end == r"\\":
            rows.append([])
        rows[-1].append(tag("mtd", row(tokens)))
        end = tokens.pop(0) if tokens else ""
    return tag("mtable", [tag("mtr", cells) for cells in rows])
