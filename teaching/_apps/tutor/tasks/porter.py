"""Porter's measure and steps."""

from collections.abc import Iterable
from random import Random

from teaching._apps.tutor.task import Task
from teaching._apps.tutor.tasks.draws import truth
from teaching.text.porter import STEP_2, STEP_3, SUFFIXES_4

STEMS = ["tr", "b"], ["form", "hop", "rat"], ["depend", "conflat", "adjust"]  # by their measure
VERBS = """jumped agreed hopping hoping motoring plastered conflated troubled sized tanned filing
failing fitted proceed opened visiting realized"""
SHORT = "the word is very short: check its length before indexing, or use `endswith`"
SHORTER = "It tries a shorter suffix when the longest fails. Only the longest is tried."
NO_SUFFIX = "the word has no such suffix: it stays as it is"
TOO_SHORT = (
    "It changes words whose stem is too short. Test m of the stem alone, without the suffix."
)
Y = "there is a y: it is a vowel after a consonant, and otherwise a consonant"
TWICE = "the suffix's letters also come earlier in the word: only the end may change"


def replacing(random: Random, suffixes: Iterable[str], least: int, *first: str) -> Task:
    """Return the task for a step that replaces a suffix if the stem's measure is large enough."""
    words = [random.choice(stems) + suffix for suffix in suffixes for stems in STEMS[::-1]]
    words = [word for word in words if not word.endswith("ion") or least == 0]
    mistakes = {
        TOO_SHORT: ["measure(stem) => measure(word)", f"and measure(stem) > {least} =>"],
        f"It asks too much of the stem. The condition is m > {least}.": (
            f"> {least} => > {least + 1}"
        ),
    }
    edges = {
        NO_SUFFIX: ["spam", "dependably", "a", ""],
        TWICE: [f"depend{suffix}t{suffix}" for suffix in suffixes],
    }
    return Task([*first, *words], edges, mistakes)


def tasks(random: Random) -> dict[str, Task]:
    """Return the task for each function."""
    made_up = ["".join(random.choices("aeioubcdlrst", k=random.randint(3, 8))) for _ in range(12)]
    words = ["cat", "tree", "trouble", "troubles", "oats", "queue", "private", "banana", *made_up]
    with_y = ["toy", "yes", "sky", "syzygy", "yyy", "sayyid", "byte", "ivy", "eye", "yard", "y"]
    endings = ("ent", "ment", "ement")
    step_2 = replacing(random, STEP_2, 0, "relational", "rational", "organization")
    step_4 = replacing(random, SUFFIXES_4, 1, "adjustable", "adoption", "decision")
    return {
        "shape": Task(
            words,
            edges={Y: with_y, "the word is empty: so is its shape": [""]},
            mistakes={
                "It takes y always for a vowel. It is one only after a consonant.": (
                    'and kind == "c" =>'
                ),
                "It takes y always for a consonant. After a consonant it is a vowel.": (
                    'kind == "c" => False'
                ),
                "It takes a first y for a vowel, but no consonant comes before it.": (
                    '== "c" => != "v"'
                ),
                "It takes y for a vowel after a vowel. It is one after a consonant.": (
                    '== "c" => == "v"'
                ),
                "It judges y by the letter before, so a y that is a vowel counts as a consonant "
                "there. Use that letter's shape.": (
                    'kind == "c" => kinds and word[len(kinds) - 1] not in "aeiou"'
                ),
            },
        ),
        "measure": Task(
            words,
            edges={Y: [*with_y, "myth", "toys"], SHORT: ["", "a", "b", "at"]},
            mistakes={
                "It counts a consonant followed by a vowel. m counts the other order.": (
                    '"vc" => "cv"'
                ),
                "It counts the vowels. m counts each vowel that a consonant follows.": (
                    '"vc" => "v"'
                ),
                "It counts runs of vowels, but a run at the very end does not count.": (
                    'shape(stem) => (shape(stem) + "c")'
                ),
                "It looks for vc in the stem itself. Look in its `shape`.": "shape(stem) => stem",
            },
        ),
        "ends_short": Task(
            ["hop", "fail", "tree", "strap", "jump", "open", "hope", "wit", "catch", *made_up],
            edges={
                "the last letter is w, x or y: the answer is no": ["snow", "box", "tray"],
                SHORT: ["", "a", "at", "to"],
                Y: ["gym", "yes", "beyond", "eyed"],
            },
            mistakes={
                "It wants the whole stem to be cvc. Only its end matters.": (
                    '.endswith("cvc") => == "cvc"'
                ),
                "It finds cvc anywhere. It must be at the end.": (
                    '.endswith("cvc") => .count("cvc") > 0'
                ),
                "It looks at the start of the stem, and not its end.": "endswith => startswith",
            },
            view=truth,
        ),
        "split_suffix": Task(
            [("cats", ("s", "ed")), ("hoping", ("ed", "ing")), ("formal", ("al",))]
            + [(w, tuple(random.sample(endings, 3))) for w in ("argument", "cement", "agent") * 2]
            + [("cement", endings), ("cement", endings[::-1]), ("ponies", ("s", "ies"))],
            edges={
                "no suffix matches: the answer is the word and ''; note that word[:-0] is empty": [
                    ("spam", endings),
                    ("mental", endings),
                    ("", endings),
                ],
                TWICE: [("singing", ("ing",)), ("needed", ("ed",)), ("assess", ("s",))],
                "the suffix is the whole word: the stem is empty": [("ment", endings)],
            },
            mistakes={
                "It takes the first or the last suffix that matches. Take the longest.": [
                    "max(filter(word.endswith, suffixes), key=len) => next(filter(word.endswith, "
                    "suffixes))",
                    "max(filter(word.endswith, suffixes), key=len) => [*filter(word.endswith, "
                    "suffixes)][-1]",
                ],
                "It takes the shortest suffix. Take the longest.": "max( => min(",
                "It takes the suffix that is last in the alphabet. Give `max` key=len.": (
                    ", key=len =>"
                ),
                "It strips letters, as `rstrip` does, and not one suffix.": (
                    "removesuffix => rstrip"
                ),
            },
        ),
        "step_1a": Task(
            [
                "cats",
                "ponies",
                "caresses",
                "caress",
                "ties",
                "bus",
                "boxes",
                *(w + "s" for w in made_up),
            ],
            edges={
                NO_SUFFIX: ["spam", "pony", "a", ""],
                TWICE: ["sisters", "assesses", "diesies"],
                SHORT: ["s", "ss", "ies"],
            },
            mistakes={
                "It takes an s off ss. The longest suffix is ss, which stays.": (
                    'if suffix else word => if suffix not in ("", "ss") else word.removesuffix("s")'
                ),
                "It takes off a last s, and never tries the longer suffixes.": (
                    '=> word.removesuffix("s")'
                ),
                "It drops the suffix, and puts nothing in its place.": "+ STEP_1A[suffix] =>",
                "It turns ies into y. The rule gives i.": (
                    'STEP_1A[suffix] => STEP_1A[suffix].replace("i", "y")'
                ),
            },
        ),
        "step_1b": Task(
            VERBS.split()
            + [random.choice(STEMS[m]) + end for m in (1, 2) for end in ("ed", "ing", "eed")],
            edges={
                "eed follows a stem with m = 0: the word stays, and ed is not tried": [
                    "feed",
                    "speed",
                ],
                "the stem has no vowel: the word stays": ["sing", "bled", "string", "ed", "ing"],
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
                NO_SUFFIX: ["spam", "hop", "cat", "miss", "add", ""],
                TWICE: ["singing", "needed", "edited"],
            },
            mistakes={
                "It never mends the stem after ed or ing has gone.": (
                    '("at", "bl", "iz") => () && [:-1] => && ends_short(stem) => False'
                ),
                "It adds no e after at, bl or iz.": '("at", "bl", "iz") => ()',
                "It leaves a double consonant double.": "else stem[:-1] => else stem",
                "It adds an e to every short ending. That needs m = 1.": (
                    "and measure(stem) == 1 =>"
                ),
                "It adds an e whenever m = 1. The stem must also end short.": (
                    "ends_short(stem) and =>"
                ),
                "It adds no e where the stem, without its suffix, ends short and has m = 1.": (
                    "ends_short(stem) => False"
                ),
                "It treats eed as ed. The longest suffix comes first.": '"eed", "ed" => "ed"',
                TOO_SHORT: "measure(stem) > 0 => True",
            },
        ),
        "step_1c": Task(
            ["happy", "sky", "toy", "by", "enjoy", "try", *(word + "y" for word in made_up)],
            edges={
                NO_SUFFIX: ["spam", "yes", "types", ""],
                "there is another y in the word: only the last changes": ["yearly", "mystery"],
                "the stem's only vowel is y: that counts": ["dryly", "gypsy"],
                SHORT: ["y", "ay"],
            },
            mistakes={
                "It changes the y even if the stem has no vowel. The y itself is not in "
                "the stem.": '"v" in shape(word[:-1]) => True',
                "It asks for m > 0. The stem only needs a vowel.": (
                    '"v" in shape(word[:-1]) => measure(word[:-1])'
                ),
                "It changes every y, as `replace` does. Only the last letter changes.": (
                    'word[:-1] + "i" => word.replace("y", "i")'
                ),
            },
        ),
        "step_2": step_2._replace(
            mistakes={
                **step_2.mistakes,
                SHORTER: "else word => else word[:-3] + 'e' if suffix == 'ization' else word",
            }
        ),
        "step_3": replacing(random, STEP_3, 0, "hopeful", "goodness"),
        "step_4": step_4._replace(
            edges={
                "ion follows neither s nor t: it stays": ["opinion", "communion", "religion"],
                "ion follows s or t: m must still be over 1": ["nation", "vision", "ion"],
                **step_4.edges,
            },
            mistakes={
                **step_4.mistakes,
                "It takes a suffix off a stem with m = 1. The condition is m > 1.": "> 1 => > 0",
                SHORTER: (
                    "> 1 else word => > 1 else next((word[:-len(s)] for s in ('ment', 'ent') "
                    "if word.endswith(s) and measure(word[:-len(s)]) > 1), word)"
                ),
                "It wants s or t before every suffix. That is the rule for ion alone.": (
                    'suffix == "ion" and =>'
                ),
            },
        ),
        "step_5a": Task(
            ["probate", "cease", "rate", "hope", "tree", "the", "angle", "debate", "value"]
            + [word + "e" for word in made_up],
            edges={
                NO_SUFFIX: ["spam", "depend", "jump", ""],
                "the word ends in ee: only one e goes": ["agree", "employee"],
                SHORT: ["e", "be", "are"],
            },
            mistakes={
                "It keeps the e whenever m = 1. It goes unless the stem ends short.": (
                    "m == 1 => False"
                ),
                "It drops the e whenever m = 1. It stays if the stem ends short.": (
                    "not ends_short(stem) => True"
                ),
                "At m = 1 it drops the e just when it should stay: after a short ending.": (
                    "not ends => ends"
                ),
                "It keeps the e after any short ending. With m > 1 it goes anyway.": (
                    "m > 1 or (m == 1 => (m >= 1"
                ),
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
            edges={
                "the word does not end in ll: it stays as it is": [
                    "control",
                    "possess",
                    "spam",
                    "alloted",
                ],
                TWICE: ["parallell", "fullfill"],
                SHORT: ["", "l", "ll"],
            },
            mistakes={
                "It shortens ll at m = 1 too. The measure must be over 1.": "> 1 => > 0",
                "It measures the word without its ll. Measure the whole word.": (
                    "measure(word) => measure(word[:-2])"
                ),
                "It drops both letters. One l stays.": "[:-1] => [:-2]",
            },
        ),
    }
