"""Reading what a student types, and marking it. An answer is parsed, and never evaluated."""

import re
from contextlib import suppress
from functools import partial
from itertools import product
from typing import Any

from teaching._apps.learners.loading import package_function
from teaching._apps.practice.question import CHOICES, Step, Use, written
from teaching.errors import UserError

Answers = dict[Step, Any]
DECIMAL = r"[-+]?(?:\d{1,9}(?:\.\d{0,20})?|\.\d{1,20})(?:e[-+]?\d\d?)?"
BELOW = rf"/(sqrt|√)?\(?({DECIMAL})\)?"  # a cosine has a root below the line
NUMBER = re.compile(rf"(?:.*[=≈])?({DECIMAL})(?:{BELOW}|(%))?(?:comparisons?|messages?)?")
ROUNDED = -0.0005, 0.0005  # the most that rounding to three places moves a number
PLAIN = str.maketrans("−–,", "--.", "\ufeff")


def read(typed: str, like: Any) -> tuple[Any, int]:
    """Return a typed value of the same kind as `like`, and its number of decimal places."""
    typed = " ".join(typed.translate(PLAIN).lower().split())
    if isinstance(like, int | float):
        # A space may stand beside a sign, but "1 1/2" is not 11/2.
        match = NUMBER.fullmatch(re.sub(r"(?<![\d.]) | (?![\d.])", "", typed))
        above, root, below, percent = match.groups() if match else [""] * 4
        if not above or float(below or 1) <= 0:
            raise UserError("That could not be read. Type one number, such as 3, 3/7 or 0.429.")
        value = float(above) / float(below or (100 if percent else 1)) ** (0.5 if root else 1)
        places = len(above.partition(".")[2]) + 2 * bool(percent)
        return value, 3 if below or "e" in above else places
    choices = next(group for group in CHOICES if set(written(like).split()) <= set(group))
    known = {choice.lower(): choice for choice in choices}
    words = re.findall(r"[^\W\d]+" if len(choices[0]) > 1 else r"and|none|\w", typed)
    chosen = [known.get(word) for word in words if word not in ("and", "head", "tail", "none")]
    if not words or None in chosen or (isinstance(like, str) and len(chosen) != 1):
        raise UserError(f"That could not be read. Choose from: {', '.join(choices)}.")
    return chosen[0] if isinstance(like, str) else type(like)(chosen), 0


def follows(step: Step, value: Any, places: int, own: Answers, use: Use = package_function) -> bool:
    """Say whether a value follows from the earlier answers, each exact or the student's own."""
    room = 0.5 / 10**places + step.slack
    for earlier in product(*[(need.answer, own.get(need, need.answer)) for need in step.needs]):
        with suppress(ArithmeticError, LookupError, TypeError, ValueError):  # from p = 2, say
            if isinstance(step.answer, float):  # the student may have carried more or fewer places
                near = [[x + d if isinstance(x, float) else x for x in earlier] for d in ROUNDED]
                least, most = sorted(step.value(use, values) for values in near)
                if least - room <= value <= most + room:
                    return True
            elif step.value(use, earlier) == value:
                return True
    return False


class Attempt:
    """A student's way through one question."""

    def __init__(self) -> None:
        self.right: Answers = {}  # the answers that were right, as they were typed
        self.wrong: Answers = {}  # the others, even those that earned their credit
        self.slips: dict[str, Use] = {}  # those made so far, which may well be made again
        self.credit = 0

    def mark(self, step: Step, typed: str) -> str:
        """Mark an answer, and return what to say about it."""
        carried = self.right if isinstance(step.answer, float) else {}  # rounding breaks no tie
        answer, own = f"the answer is {step.typed}.", carried | self.wrong
        if typed.strip().lower() == "skip":
            return f"Skipped: {answer}"
        value, places = read(typed, step.answer)
        fits = partial(follows, step, value, max(places, 2))
        if fits(carried):
            self.right[step], self.credit = value, self.credit + 1
            return "Right."
        if fits(own):
            self.wrong[step], self.credit = value, self.credit + 1
            return f"That follows from your own earlier answer, so it gets the credit. But {answer}"
        made = [slip for slip in (step.slips | self.slips).items() if fits(own, slip[1])][:1]
        if not made and places == 1 and follows(step, value, places, own):
            raise UserError("That is rounded too far. Give three decimal places.")
        self.wrong[step] = value
        self.slips.update(made)
        return f"Not right: {answer}" + (f" Yours fits a known slip. {made[0][0]}" if made else "")
