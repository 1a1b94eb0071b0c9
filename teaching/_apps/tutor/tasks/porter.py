"""Porter's measure and steps."""

from collections.abc import Collection
from random import Random

from teaching._apps.tutor.task import Task
from teaching._apps.tutor.tasks.draws import truth
from teaching.text.porter import STEP_2, STEP_3, SUFFIXES_4

STEMS = ["tr", "b"], ["form", "hop", "rat"], ["depend", "conflat", "adjust"]  # by their measure
SHORT = "the word is very short: check its length before indexing, or use `endswith`"
NO_SUFFIX = "the word has no such suffix: it stays as it is"
Y = "there is a y: it is a vowel after a consonant, and otherwise a consonant"
TWICE = "the suffix's letters also come earlier in the word: only the end may change"


def replacing(random: Random, suffixes: Collection[str], least: int, *nested: str) -> Task:
    """Return the task for a step that replaces a suffix if the stem's measure is above `least`."""
    alone = [s for s in suffixes if sum(map(s.endswith, suffixes)) == 1 and s != "ion"]
    words = [[random.choice(stems) + suffix for suffix in alone] for stems in STEMS]
    short = [word for some in words[: least + 1] for word in some]
    usual = {
        f"the stem, without the suffix, has m = {least} or less: the word stays": short,
        "several suffixes match: only the longest is tried": nested,
        NO_SUFFIX: ["spam", "dependably"],
    }
    edges = {TWICE: [f"depend{suffix}t{suffix}" for suffix in suffixes], SHORT: ["a", ""]}
    return Task([word for some in words[least + 1 :] for word in some], edges, usual)


def tasks(random: Random) -> dict[str, Task]:
    """Return the task for each function."""
    made_up = ["".join(random.choices("aeioubcdlrst", k=random.randint(3, 8))) for _ in range(12)]
    words = ["cat", "tree", "trouble", "troubles", "oats", "queue", "private", "banana", *made_up]
    with_y = ["toy", "yes", "sky", "syzygy", "yyy", "sayyid", "byte", "ivy", "eye", "yard", "y"]
    endings = ("ent", "ment", "ement")
    step_4 = replacing(random, SUFFIXES_4, 1, "replacement", "adjustment", "argument", "element")
    return {
        "shape": Task(words, usual={Y: with_y}, edges={"the word is empty: so is its shape": [""]}),
        "measure": Task(words, edges={Y: [*with_y, "myth", "toys"], SHORT: ["", "a", "b", "at"]}),
        "ends_short": Task(
            ["hop", "fail", "tree", "strap", "jump", "open", "hope", "wit", "catch", *made_up],
            edges={
                "the last letter is w, x or y: the answer is no": ["snow", "box", "tray"],
                SHORT: ["", "a", "at", "to"],
                Y: ["gym", "yes", "beyond", "eyed"],
            },
            view=truth,
        ),
        "split_suffix": Task(
            [("cats", ("s", "ed")), ("hoping", ("ed", "ing")), ("formal", ("al",))]
            + [(w, tuple(random.sample(endings, 3))) for w in ("argument", "cement", "agent") * 2]
            + [("cement", endings), ("cement", endings[::-1]), ("ponies", ("s", "ies"))],
            usual={
                "no suffix matches: the answer is the word and ''; note that word[:-0] is empty": [
                    ("spam", endings),
                    ("mental", endings),
                    ("", endings),
                ]
            },
            edges={
                TWICE: [("singing", ("ing",)), ("needed", ("ed",)), ("assess", ("s",))],
                "the suffix is the whole word: the stem is empty": [("ment", endings)],
            },
        ),
        "step_1a": Task(
            ["cats", "bus", "boxes", "dogs", "trees"],
            usual={
                "the word ends in sses: that becomes ss": ["caresses", "passes"],
                "the word ends in ies: that becomes i": ["ponies", "ties"],
                "the word ends in ss: it stays as it is": ["caress", "miss"],
                NO_SUFFIX: ["spam", "pony", "a", ""],
            },
            edges={TWICE: ["sisters", "assesses", "diesies"], SHORT: ["s", "ss", "ies"]},
        ),
        "step_1b": Task(
            ["jumped", "motoring", "plastered", "failing", "opened", "visiting", "depending"],
            usual={
                "the word ends in eed: that becomes ee if m > 0": ["agreed", "proceed"],
                "eed follows a stem with m = 0: the word stays, and ed is not tried": [
                    "feed",
                    "speed",
                ],
                "the stem has no vowel: the word stays": ["sing", "bled", "string", "ed", "ing"],
                "the stem ends in at, bl or iz: it gains an e": [
                    "conflated",
                    "troubled",
                    "realized",
                ],
                "the stem ends in a double consonant: one goes": ["hopping", "tanned", "fitted"],
                "the stem ends short and has m = 1: it gains an e": ["hoping", "filing", "sized"],
                NO_SUFFIX: ["spam", "hop", "cat", "miss", "add", ""],
            },
            edges={
                "the stem has a vowel but m = 0: a vowel is all that ed and ing need": [
                    "going",
                    "tied",
                ],
                "the stem ends in ll, ss or zz: it keeps both": ["falling", "hissing", "fizzed"],
                "the stem ends in a double vowel: only a consonant loses a letter": [
                    "agreeing",
                    "tattooed",
                ],
                "the stem ends in w, x or y: it does not end short": ["snowing", "boxed", "played"],
                "the stem's only vowel is y: that counts": ["crying", "typed"],
                "the stem has one letter: there is no stem[-2]": ["oed", "aing"],
                TWICE: ["singing", "needed", "edited"],
            },
        ),
        "step_1c": Task(
            ["happy", "sky", "toy", "by", "enjoy", "try", *(word + "y" for word in made_up)],
            usual={NO_SUFFIX: ["spam", "yes", "types", ""]},
            edges={
                "there is another y in the word: only the last changes": ["yearly", "mystery"],
                "the stem's only vowel is y: that counts": ["dryly", "gypsy"],
                SHORT: ["y", "ay"],
            },
        ),
        "step_2": replacing(
            random, STEP_2, 0, "relational", "rational", "organization", "trization"
        ),
        "step_3": replacing(random, STEP_3, 0),
        "step_4": step_4._replace(
            edges={
                "ion follows neither s nor t: it stays": ["opinion", "communion", "religion"],
                "ion follows s or t: it goes if m is over 1": [
                    "adoption",
                    "decision",
                    "nation",
                    "ion",
                ],
                **step_4.edges,
            }
        ),
        "step_5a": Task(
            ["probate", "cease", "rate", "hope", "tree", "the", "angle", "debate", "value"]
            + [word + "e" for word in made_up],
            usual={NO_SUFFIX: ["spam", "depend", "jump", ""]},
            edges={
                "the word ends in ee: only one e goes": ["agree", "employee"],
                SHORT: ["e", "be", "are"],
            },
        ),
        "step_5b": Task(
            [
                "controll",
                "roll",
                "install",
                "fall",
                *(stem + "ll" for stem in ("rebe", "dependa", "ba", "enro")),
            ],
            usual={
                "the word does not end in ll: it stays as it is": [
                    "control",
                    "possess",
                    "spam",
                    "alloted",
                ]
            },
            edges={TWICE: ["parallell", "fullfill"], SHORT: ["", "l", "ll"]},
        ),
    }
