"""The mistakes that are made in p(w|c), the formula that has the most of them."""

TOTAL, SIZE = "counts.total(label)", "len(counts.vocabulary)"
SMOOTHING = {
    "It takes V from the class's own words. V counts the words of both classes together.": (
        f"{SIZE} => len(count)"
    ),
    "It takes V from the words that are being scored. V is fixed by training.": [
        f"{SIZE} => len(words)",
        f"{SIZE} => len(counts.vocabulary | set(words))",
    ],
    "It adds α above the line, but nothing below it. The total gains V·α.": "+ size * alpha =>",
    "It adds one α below the line. Each of the V words gains α, so the total gains V·α.": (
        "size * alpha => alpha"
    ),
    "It adds V below the line, which is right only at α = 1. Add V·α.": "size * alpha => size",
    "It adds 1 to each count, whatever α is.": [
        "+ alpha) => + 1)",
        "+ alpha) => + 1) && * alpha =>",
    ],
    "It adds V·α below the line, but no α to each count above it.": "+ alpha) => )",
    "It does not smooth, so one word that a class never had gives it a probability of 0.": (
        "+ size * alpha => && + alpha) => )"
    ),
    "It patches a probability of 0 with a small constant, so the sum is over 1. Add α to every "
    "count, and V·α to the total.": [
        f"+ size * alpha => && + alpha) / denominator => ) / denominator or 1e-{n}"
        for n in range(2, 9)
    ],
    "It gives an unseen word a count of 1 before smoothing. That count is 0.": (
        "word, 0) => word, 1)"
    ),
    "It divides by the class's messages. total(c) is its number of words, repeats included.": (
        f"{TOTAL} => counts.messages[label]"
    ),
    "It divides by the class's distinct words. total(c) includes the repeats.": (
        f"{TOTAL} => len(count)"
    ),
    "It divides by the words of both classes. total(c) is for this class alone.": (
        f"{TOTAL} => sum(map(counts.total, counts.words))"
    ),
    "It divides by the word's total over both classes. p(w|c) is a share of the class's words.": (
        "/ denominator => / (sum(c.get(word, 0) for c in counts.words.values()) + size * alpha)"
    ),
    "It adds V·α to the whole fraction. Put the denominator in brackets.": (
        f"/ denominator => / {TOTAL} + size * alpha"
    ),
    "It divides only α. Put count + α in brackets.": (
        "+ alpha) / denominator => + alpha / denominator)"
    ),
    "It leaves out the words that the class never had. Each gets α above the line.": (
        "for word in words} => for word in words if word in count}"
    ),
    "It answers for the training words, and not for the `words` that were asked about.": [
        "for word in words} => for word in count}",
        "for word in words} => for word in counts.vocabulary}",
    ],
}
