"""Answers as people type them."""

import pytest

from teaching._apps.practice.marking import Attempt
from teaching._apps.practice.question import Step
from teaching.errors import UserError

RIGHT = {
    3 / 7: "3/7|3 / 7|6/14|1.5/3.5|0.43|.4286|43%|42,9 %|0,43|+0.429|4.29e-1|p = 3/7|3/7 ≈ 0.43",
    -1.2: "-1.2|−1.2|–1,20|- 1.2|z = -1.200|-6/5|\ufeff-1.2\r\n",
    0.5**0.5: "6/sqrt(72)|1/√2|0.707",
    6: "6|6.0|6 comparisons",
    "spam": "spam|Spam| SPAM. |'spam'",
}


def mark(answer, typed):
    return Attempt().mark(Step("?", lambda use: answer, "", ""), typed)


@pytest.mark.parametrize(
    ("answer", "typed"),
    [
        *[(answer, typed) for answer, forms in RIGHT.items() for typed in forms.split("|")],
        *[({"A", "C"}, typed) for typed in ("A C", "c,a", "AC", "C & A", "A and C")],
        (["win", "now"], "head → [win|2] → [now|1] → None"),
        (["win", "now"], "Win, now"),
    ],
)
def test_a_fair_answer_is_right(answer, typed):
    assert mark(answer, typed) == "Right."


@pytest.mark.parametrize(
    ("answer", "typed"),
    [
        *[(3 / 7, typed) for typed in ("0.44", "0.433", "4/9", "43", "-0.43", "0", "0.5")],
        (6, "6.001"),
        ("spam", "ham"),
        ("spam", "undecided"),
        ({"A", "C"}, "A B C"),
        ({"A", "C"}, "none"),
        (["win", "now"], "now win"),
    ],
)
def test_a_wrong_answer_is_wrong(answer, typed):
    assert mark(answer, typed).startswith("Not right")


@pytest.mark.parametrize(
    ("answer", "typed"),
    [
        *[(3 / 7, typed) for typed in ("", "what?", "3/0", "nan", "inf", "1+2", "1 1/2", "1 2")],
        *[(3 / 7, typed) for typed in ("9**9**9", "print(1)", "1/√-2", "9" * 5000, "0.4")],
        ("spam", "spma"),
        ("spam", "spam or ham"),
        ("spam", "not spam"),
        ("spam", "1"),
        ({"A", "C"}, "A E"),
    ],
    ids=lambda value: ascii(value)[:20] if isinstance(value, str) else None,
)
def test_what_cannot_be_marked_is_asked_again(answer, typed):
    with pytest.raises(UserError):
        mark(answer, typed)
