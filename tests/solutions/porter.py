"""An independent solution to the Porter exercise."""

from teaching.text.porter import STEP_1A, STEP_2, STEP_3, SUFFIXES_4


def shape(word):
    result = ""
    for i in range(len(word)):
        if word[i] in "aeiou" or (word[i] == "y" and i > 0 and result[i - 1] == "c"):
            result += "v"
        else:
            result += "c"
    return result


def measure(stem):
    kinds = shape(stem)
    m = 0
    for i in range(1, len(kinds)):
        if kinds[i - 1] == "v" and kinds[i] == "c":
            m += 1
    return m


def ends_short(stem):
    if len(stem) < 3 or stem[-1] in "wxy":
        return False
    return shape(stem)[-3:] == "cvc"


def split_suffix(word, suffixes):
    for i in range(len(word)):
        if word[i:] in suffixes:
            return word[:i], word[i:]
    return word, ""


def swap_ending(word, table, least_measure):
    front, ending = split_suffix(word, tuple(table))
    if ending != "" and measure(front) >= least_measure:
        return front + table[ending]
    return word


def mend(front):
    if front[-2:] in ("at", "bl", "iz"):
        return front + "e"
    doubled = len(front) >= 2 and front[-1] == front[-2] and shape(front)[-2:] == "cc"
    if doubled and front[-1] not in "lsz":
        return front[:-1]
    if measure(front) == 1 and ends_short(front):
        return front + "e"
    return front


def step_1a(word):
    return swap_ending(word, STEP_1A, 0)


def step_1b(word):
    front, ending = split_suffix(word, ("ing", "ed", "eed"))
    if ending == "eed":
        return front + "ee" if measure(front) > 0 else word
    if ending != "" and "v" in shape(front):
        return mend(front)
    return word


def step_1c(word):
    if word[-1:] == "y" and "v" in shape(word[:-1]):
        return word[:-1] + "i"
    return word


def step_2(word):
    return swap_ending(word, STEP_2, 1)


def step_3(word):
    return swap_ending(word, STEP_3, 1)


def step_4(word):
    front, ending = split_suffix(word, SUFFIXES_4)
    if ending == "ion" and front[-1:] not in ("s", "t"):
        return word
    return front if measure(front) > 1 else word


def step_5a(word):
    if word[-1:] != "e":
        return word
    m = measure(word[:-1])
    if m == 0 or (m == 1 and ends_short(word[:-1])):
        return word
    return word[:-1]


def step_5b(word):
    if word[-2:] == "ll" and measure(word) > 1:
        return word[:-1]
    return word
