from teaching.text.porter import SUFFIXES_4, measure, shape, step_1b
from tests.mistakes import mistake


@mistake(34, "step_1b", any_part=True)
def indexes_past_a_one_letter_stem(word):
    """The stem of "oed" is "o", which has no stem[-2]. Check the length, or use endswith."""
    stem = word.removesuffix("ed") if word.endswith("ed") else word.removesuffix("ing")
    if stem != word and not word.endswith("eed") and "v" in shape(stem):
        stem[-2]
    return step_1b(word)


@mistake(34, "ends_short", any_part=True)
def indexes_past_a_short_stem(stem):
    """A stem can have fewer than three letters. Check the length, or use endswith."""
    kinds = shape(stem)
    return kinds[-3] == "c" and kinds[-2] == "v" and kinds[-1] == "c" and stem[-1] not in "wxy"


@mistake(35, "step_1b")
def tries_ed_after_eed_has_failed(word):
    """Only the longest suffix is tried. "feed" ends in eed, whose condition fails, so it stays."""
    return word[:-2] if word.endswith("eed") and measure(word[:-3]) == 0 else step_1b(word)


@mistake(35, "step_4")
def tries_a_shorter_suffix_after_the_longest(word):
    """Only the longest suffix is tried. "argument" fails with ment, and must not go on to ent."""
    for suffix in sorted(filter(word.endswith, SUFFIXES_4), key=len, reverse=True):
        stem = word.removesuffix(suffix)
        if measure(stem) > 1 and (suffix != "ion" or stem.endswith(("s", "t"))):
            return stem
    return word
