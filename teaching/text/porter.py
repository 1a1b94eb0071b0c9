"""Porter's stemmer as published in 1980 ("An algorithm for suffix stripping", Program 14(3)).

Each step takes at most one suffix off a lower-case word. In the rules, m is the `measure` of the
stem: the part of the word that would be left. Only the longest matching suffix is tried: if its
condition fails, the word stays as it is.
"""

# fmt: off
STEP_1A = {"sses": "ss", "ies": "i", "ss": "ss", "s": ""}
STEP_2 = {
    "ational": "ate", "tional": "tion", "enci": "ence", "anci": "ance", "izer": "ize",
    "abli": "able", "alli": "al", "entli": "ent", "eli": "e", "ousli": "ous",
    "ization": "ize", "ation": "ate", "ator": "ate", "alism": "al", "iveness": "ive",
    "fulness": "ful", "ousness": "ous", "aliti": "al", "iviti": "ive", "biliti": "ble",
}
STEP_3 = {
    "icate": "ic", "ative": "", "alize": "al", "iciti": "ic", "ical": "ic", "ful": "", "ness": "",
}
SUFFIXES_4 = (
    "al", "ance", "ence", "er", "ic", "able", "ible", "ant", "ement", "ment", "ent", "ion", "ou",
    "ism", "ate", "iti", "ous", "ive", "ize",
)
# fmt: on
SUFFIXES_1A, SUFFIXES_2, SUFFIXES_3 = tuple(STEP_1A), tuple(STEP_2), tuple(STEP_3)


def shape(word: str) -> str:
    """Write c for each consonant and v for each vowel: a, e, i, o, u, and y after a consonant.

    >>> shape("toy"), shape("yes"), shape("syzygy")
    ('cvc', 'cvc', 'cvcvcv')
    """
    kinds, kind = "", ""
    for letter in word:
        kind = "v" if letter in "aeiou" or (letter == "y" and kind == "c") else "c"
        kinds += kind
    return kinds


def measure(stem: str) -> int:
    """Return m, the number of times that a vowel is followed by a consonant.

    >>> measure("tree"), measure("trouble"), measure("troubles")
    (0, 1, 2)
    """
    return shape(stem).count("vc")


def ends_short(stem: str) -> bool:
    """Say whether the stem ends consonant, vowel, consonant, and that last is not w, x or y.

    >>> ends_short("hop"), ends_short("snow")
    (True, False)
    """
    return shape(stem).endswith("cvc") and stem[-1] not in "wxy"


def split_suffix(word: str, suffixes: tuple[str, ...]) -> tuple[str, str]:
    """Cut the word before the longest of the suffixes that it has, or after its end if it has none.

    >>> split_suffix("argument", ("ent", "ment")), split_suffix("spam", ("ent", "ment"))
    (('argu', 'ment'), ('spam', ''))
    """
    if not word.endswith(suffixes):
        return word, ""
    suffix = max(filter(word.endswith, suffixes), key=len)
    return word.removesuffix(suffix), suffix


def step_1a(word: str) -> str:
    """Remove a plural: replace the longest suffix in STEP_1A.

    >>> step_1a("ponies"), step_1a("caress")
    ('poni', 'caress')
    """
    stem, suffix = split_suffix(word, SUFFIXES_1A)
    return stem + STEP_1A[suffix] if suffix else word


def step_1b(word: str) -> str:
    """Apply the longest that matches: eed → ee if m > 0; ed or ing goes if the stem has a vowel.

    A stem that lost ed or ing is then mended by the first rule that fits: at, bl and iz gain an e;
    a double consonant other than ll, ss or zz loses a letter; a short ending with m = 1 gains an e.

    >>> step_1b("agreed"), step_1b("hopping"), step_1b("hoping"), step_1b("sing")
    ('agree', 'hop', 'hope', 'sing')
    """
    stem, suffix = split_suffix(word, ("eed", "ed", "ing"))
    if suffix == "eed":
        return stem + "ee" if measure(stem) > 0 else word
    if not suffix or "v" not in shape(stem):
        return word
    if stem.endswith(("at", "bl", "iz")):
        return stem + "e"
    if stem.endswith(stem[-1] * 2) and shape(stem).endswith("cc"):
        return stem if stem[-1] in "lsz" else stem[:-1]
    return stem + "e" if ends_short(stem) and measure(stem) == 1 else stem


def step_1c(word: str) -> str:
    """Turn a final y into i if the stem has a vowel.

    >>> step_1c("happy"), step_1c("sky")
    ('happi', 'sky')
    """
    return word[:-1] + "i" if word.endswith("y") and "v" in shape(word[:-1]) else word


def step_2(word: str) -> str:
    """Shorten a double suffix: replace the longest in STEP_2, if m > 0.

    >>> step_2("relational")
    'relate'
    """
    stem, suffix = split_suffix(word, SUFFIXES_2)
    return stem + STEP_2[suffix] if suffix and measure(stem) > 0 else word


def step_3(word: str) -> str:
    """Shorten it further: replace the longest suffix in STEP_3, if m > 0.

    >>> step_3("hopeful")
    'hope'
    """
    stem, suffix = split_suffix(word, SUFFIXES_3)
    return stem + STEP_3[suffix] if suffix and measure(stem) > 0 else word


def step_4(word: str) -> str:
    """Remove the longest suffix in SUFFIXES_4, if m > 1. The suffix ion goes only after s or t.

    >>> step_4("adoption"), step_4("opinion")
    ('adopt', 'opinion')
    """
    stem, suffix = split_suffix(word, SUFFIXES_4)
    if suffix == "ion" and not stem.endswith(("s", "t")):
        return word
    return stem if suffix and measure(stem) > 1 else word


def step_5a(word: str) -> str:
    """Remove a final e if m > 1, or if m = 1 and the stem does not end short.

    >>> step_5a("cease"), step_5a("rate")
    ('ceas', 'rate')
    """
    if not word.endswith("e"):
        return word
    stem = word[:-1]
    m = measure(stem)
    return stem if m > 1 or (m == 1 and not ends_short(stem)) else word


def step_5b(word: str) -> str:
    """Turn a final ll into l, if the word's measure is over 1.

    >>> step_5b("controll"), step_5b("roll")
    ('control', 'roll')
    """
    return word[:-1] if word.endswith("ll") and measure(word) > 1 else word


STEPS = (step_1a, step_1b, step_1c, step_2, step_3, step_4, step_5a, step_5b)


def stem(word: str) -> str:
    """Put a lower-case word through every step.

    >>> stem("generalizations")
    'gener'
    """
    for step in STEPS:
        word = step(word)
    return word
