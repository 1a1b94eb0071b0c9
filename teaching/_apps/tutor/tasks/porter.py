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
    task = Task([word for some in words[least + 1 :] for word in some])
    task.usual(f"the stem, without the suffix, has m = {least} or less: the word stays", *short)
    task.usual("several suffixes match: only the longest is tried", *nested)
    task.usual(NO_SUFFIX, "spam", "dependably")
    task.edge(TWICE, *(f"depend{suffix}t{suffix}" for suffix in suffixes))
    task.edge(SHORT, "a", "")
    return task


def add_tasks(tasks: dict[str, Task], random: Random) -> None:
    """Add the task for each function."""
    made_up = ["".join(random.choices("aeioubcdlrst", k=random.randint(3, 8))) for _ in range(12)]
    words = ["cat", "tree", "trouble", "troubles", "oats", "queue", "private", "banana", *made_up]
    with_y = ["toy", "yes", "sky", "syzygy", "yyy", "sayyid", "byte", "ivy", "eye", "yard", "y"]
    endings = ("ent", "ment", "ement")
    nested = "replacement", "adjustment", "argument", "element"

    task = tasks["shape"] = Task(words)
    task.usual(Y, *with_y)
    task.edge("the word is empty: so is its shape", "")

    task = tasks["measure"] = Task(words)
    task.edge(Y, *with_y, "myth", "toys")
    task.edge(SHORT, "", "a", "b", "at")

    task = tasks["ends_short"] = Task(
        ["hop", "fail", "tree", "strap", "jump", "open", "hope", "wit", "catch", *made_up],
        view=truth,
    )
    task.edge("the last letter is w, x or y: the answer is no", "snow", "box", "tray")
    task.edge(SHORT, "", "a", "at", "to")
    task.edge(Y, "gym", "yes", "beyond", "eyed")

    task = tasks["split_suffix"] = Task(
        [("cats", ("s", "ed")), ("hoping", ("ed", "ing")), ("formal", ("al",))]
        + [(w, tuple(random.sample(endings, 3))) for w in ("argument", "cement", "agent") * 2]
        + [("cement", endings), ("cement", endings[::-1]), ("ponies", ("s", "ies"))]
    )
    task.usual(
        "no suffix matches: the answer is the word and ''; note that word[:-0] is empty",
        ("spam", endings),
        ("mental", endings),
        ("", endings),
    )
    task.edge(TWICE, ("singing", ("ing",)), ("needed", ("ed",)), ("assess", ("s",)))
    task.edge("the suffix is the whole word: the stem is empty", ("ment", endings))

    task = tasks["step_1a"] = Task(["cats", "bus", "boxes", "dogs", "trees"])
    task.usual("the word ends in sses: that becomes ss", "caresses", "passes")
    task.usual("the word ends in ies: that becomes i", "ponies", "ties")
    task.usual("the word ends in ss: it stays as it is", "caress", "miss")
    task.usual(NO_SUFFIX, "spam", "pony", "a", "")
    task.edge(TWICE, "sisters", "assesses", "diesies")
    task.edge(SHORT, "s", "ss", "ies")

    task = tasks["step_1b"] = Task(
        ["jumped", "motoring", "plastered", "failing", "opened", "visiting", "depending"]
    )
    task.usual("the word ends in eed: that becomes ee if m > 0", "agreed", "proceed")
    task.usual(
        "eed follows a stem with m = 0: the word stays, and ed is not tried", "feed", "speed"
    )
    task.usual("the stem has no vowel: the word stays", "sing", "bled", "string", "ed", "ing")
    task.usual("the stem ends in at, bl or iz: it gains an e", "conflated", "troubled", "realized")
    task.usual("the stem ends in a double consonant: one goes", "hopping", "tanned", "fitted")
    task.usual("the stem ends short and has m = 1: it gains an e", "hoping", "filing", "sized")
    task.usual(NO_SUFFIX, "spam", "hop", "cat", "miss", "add", "")
    task.edge(
        "the stem has a vowel but m = 0: a vowel is all that ed and ing need", "going", "tied"
    )
    task.edge("the stem ends in ll, ss or zz: it keeps both", "falling", "hissing", "fizzed")
    task.edge(
        "the stem ends in a double vowel: only a consonant loses a letter", "agreeing", "tattooed"
    )
    task.edge("the stem ends in w, x or y: it does not end short", "snowing", "boxed", "played")
    task.edge("the stem's only vowel is y: that counts", "crying", "typed")
    task.edge("the stem has one letter: there is no stem[-2]", "oed", "aing")
    task.edge(TWICE, "singing", "needed", "edited")

    task = tasks["step_1c"] = Task(
        ["happy", "sky", "toy", "by", "enjoy", "try", *(word + "y" for word in made_up)]
    )
    task.usual(NO_SUFFIX, "spam", "yes", "types", "")
    task.edge("there is another y in the word: only the last changes", "yearly", "mystery")
    task.edge("the stem's only vowel is y: that counts", "dryly", "gypsy")
    task.edge(SHORT, "y", "ay")

    tasks["step_2"] = replacing(
        random, STEP_2, 0, "relational", "rational", "organization", "trization"
    )
    tasks["step_3"] = replacing(random, STEP_3, 0)

    task = tasks["step_4"] = replacing(random, SUFFIXES_4, 1, *nested)
    task.edge("ion follows neither s nor t: it stays", "opinion", "communion", "religion")
    task.edge("ion follows s or t: it goes if m is over 1", "adoption", "decision", "nation", "ion")

    task = tasks["step_5a"] = Task(
        ["probate", "cease", "rate", "hope", "tree", "the", "angle", "debate", "value"]
        + [word + "e" for word in made_up]
    )
    task.usual(NO_SUFFIX, "spam", "depend", "jump", "")
    task.edge("the word ends in ee: only one e goes", "agree", "employee")
    task.edge(SHORT, "e", "be", "are")

    task = tasks["step_5b"] = Task(["controll", "roll", "install", "fall", "rebell", "dependall"])
    task.usual(
        "the word does not end in ll: it stays as it is", "control", "possess", "spam", "alloted"
    )
    task.edge(TWICE, "parallell", "fullfill")
    task.edge(SHORT, "", "l", "ll")
