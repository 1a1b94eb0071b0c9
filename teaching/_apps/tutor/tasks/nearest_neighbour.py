"""Similarity, and the vote."""

from random import Random
from typing import Any

from teaching._apps.tutor.task import Task
from teaching._apps.tutor.values import plain
from teaching.classifier import HAM, SPAM

NOTHING_SHARED = {
    "nothing is shared: the similarity is 0": [(0, 4, 3)],
    "a message has no terms: nothing is shared, so return 0 before dividing": [
        (0, 0, 3),
        (0, 4, 0),
        (0, 0, 0),
    ],
}


def in_any_order(positions: Any, *arguments: Any) -> Any:
    """Return some positions, sorted."""
    positions = plain(positions)
    return sorted(positions) if isinstance(positions, list | set) else positions


def tasks(random: Random) -> dict[str, Task]:
    """Return the task for each function."""
    sizes = [(1, 4, 3), (2, 4, 5), (3, 3, 3), (2, 2, 7), (2, 7, 2)]
    sizes += [
        (random.randint(1, 4), random.randint(5, 13), random.randint(5, 13)) for _ in range(8)
    ]
    tenths = [n / 10 for n in range(1, 10)]
    votes = [
        [SPAM, SPAM, HAM],
        [HAM, SPAM, HAM],
        [SPAM, HAM, HAM],
        [HAM, SPAM, SPAM],
        [SPAM],
        [HAM],
    ]
    votes += [random.choices([SPAM, HAM], k=k) for k in (3, 5, 5, 7, 7)] + [[HAM] * 3, [SPAM] * 2]
    return {
        "overlap": Task(
            sizes,
            edges=NOTHING_SHARED,
            mistakes={
                "It divides by the target. Overlap is not symmetric: divide by the terms of the "
                "unseen message, the source.": "/ source => / target",
                "It divides by the smaller message. Divide by the source, whatever its size.": (
                    "/ source => / min(source, target)"
                ),
                "It divides by the larger message. Divide by the source, whatever its size.": (
                    "/ source => / max(source, target)"
                ),
                "It divides by the terms of both messages. Divide by the source's alone.": [
                    "/ source => / (source + target)",
                    "/ source => / (source + target - shared)",
                ],
            },
        ),
        "jaccard": Task(
            sizes,
            edges=NOTHING_SHARED,
            mistakes={
                "It counts the shared terms twice below the line. The terms in either message are "
                "source + target − shared.": "- shared =>",
                "It takes the shared terms away twice, but they are among the terms in either "
                "message.": "- shared) => - 2 * shared or math.nan)",
                "That is the Dice coefficient. Divide shared by source + target − shared.": (
                    "shared / => 2 * shared / && - shared =>"
                ),
                "It divides by the source alone. Put the whole denominator in brackets.": (
                    "(source + target - shared) => source + target - shared"
                ),
            },
        ),
        "cosine": Task(
            [(3, 4, 9), *sizes],
            edges=NOTHING_SHARED,
            mistakes={
                "It takes no square root. `source` and `target` are the squares of the lengths.": (
                    "=> shared and shared / (source * target)"
                ),
                "It squares `source` and `target`, which are squares already. Take their roots.": (
                    "=> shared and shared / (source * target) ** 2"
                ),
                "It multiplies by the target's length. Both lengths go below the line, in "
                "brackets.": "=> shared and shared / source**0.5 * target**0.5",
                "It adds the lengths, or their squares. Multiply them.": [
                    "=> shared and shared / (source**0.5 + target**0.5)",
                    "source * target => source + target",
                ],
                "It takes the root of the dot product too. Only the lengths are squared.": (
                    "shared * shared => shared"
                ),
            },
        ),
        "nearest": Task(
            [([0.2, 0.9, 0.5], 1), ([0.2, 0.9, 0.5], 2), ([0.1, 0.2, 0.9, 0.5, 0.7], 3)]
            + [(random.sample(tenths, random.randint(5, 8)), k) for k in (1, 2, 2, 3, 3, 3, 4, 4)],
            edges={
                "others tie with the k-th: all of them are included": [
                    ([0.5, 0.5, 0.1], 1),
                    ([0.2, 0.9, 0.5, 0.5], 2),
                    ([0.4, 0.4, 0.8, 0.4, 0.4], 2),
                ],
                "two of the best k are equal: each takes a place, under its own position": [
                    ([0.9, 0.2, 0.9, 0.5], 2),
                    ([0.7, 0.7, 0.1, 0.5, 0.3], 3),
                ],
                "fewer than k are above 0: a similarity of 0 is never a neighbour": [
                    ([0.0, 0.4, 0.0], 2),
                    ([0.3, 0.0, 0.6, 0.0], 3),
                ],
                "no similarity is above 0: there are no neighbours": [([0.0, 0.0], 1), ([0.0], 3)],
                "k is more than there are messages: all above 0 are neighbours": [([0.3, 0.6], 5)],
            },
            mistakes={
                "It takes the smallest. These are similarities, so the nearest are the largest.": (
                    "=> sorted(range(len(similarities)), key=lambda n: similarities[n])[:k]"
                ),
                "It returns the similarities themselves. Return their positions.": (
                    "[position for => [value for"
                ),
                "It takes one neighbour too many. The k-th largest is at index k − 1.": (
                    "nlargest(k, => nlargest(k + 1,"
                ),
                "It leaves out the k-th largest itself.": "value >= kth => value > kth",
                "It counts positions from 1. They start at 0.": (
                    "[position for => [position + 1 for"
                ),
                "It gives positions in the sorted order. Give those in the list as it came.": (
                    "enumerate(similarities) => enumerate(sorted(similarities, reverse=True))"
                ),
            },
            view=in_any_order,
        ),
        "vote": Task(
            [(labels, len(labels)) for labels in votes],
            edges={
                "the vote is level: it is UNDECIDED, whatever the order of the labels": [
                    ([SPAM, HAM], 2),
                    ([HAM, SPAM], 2),
                    ([HAM, SPAM, SPAM, HAM], 3),
                    ([SPAM, HAM], 1),
                ],
                "k is 1 and the neighbours disagree: it is UNDECIDED, even with a majority": [
                    ([SPAM, SPAM, HAM], 1),
                    ([HAM, SPAM, HAM], 1),
                ],
                "k is 1 and several neighbours agree: their label wins": [
                    ([SPAM, SPAM], 1),
                    ([HAM, HAM, HAM], 1),
                ],
                "there are more or fewer neighbours than k: all that there are vote": [
                    ([SPAM, SPAM, HAM, HAM, HAM], 3),
                    ([HAM, HAM, SPAM, SPAM, SPAM], 2),
                    ([SPAM], 3),
                    ([HAM], 3),
                    ([SPAM, HAM, SPAM], 5),
                ],
                "there are no neighbours: it is UNDECIDED": [([], 1), ([], 3)],
            },
            mistakes={
                "It says spam if any neighbour is spam, as `max(labels)` does. Count the labels.": (
                    "=> max(labels, default=UNDECIDED)"
                ),
                "It takes the first neighbour's label. Count them all.": (
                    "=> [*labels, UNDECIDED][0]"
                ),
                "It returns the rarer label.": ("er(votes) => er({c: -votes[c] for c in votes})"),
                "It wants all the neighbours to agree, which is the rule only at k = 1.": (
                    "k == 1 and =>"
                ),
            },
        ),
    }
