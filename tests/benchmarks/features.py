"""What each kind of rich feature adds, by cross-validation on the first 1,674 messages of sms.

Run it from the top of a clone: python -m tests.benchmarks.features
"""

from teaching._support.corpus.messages import labels_of, without_duplicates
from teaching.corpus import load
from teaching.evaluation import cross_validate
from teaching.naive_bayes import NaiveBayes
from teaching.text.tokenisers import rich_features, split_words

KINDS = {
    "words of letters, by presence": lambda f: f[0].isalpha() and " " not in f and not f.isupper(),
    "+ punctuation marks": lambda f: len(f) == 1 and not f.isalnum(),
    "+ the lengths of numbers": lambda f: f.isdigit(),
    "+ the length band": lambda f: f.startswith("<length "),
    "+ the digit band": lambda f: f.startswith(("<digits ", "<no digits>")),
    "+ pairs with a mark or a number": lambda f: " " in f,
    "+ capitals": lambda f: f.isupper(),
}


def mistakes(messages, labels):
    """Return the ham blocked and the spam missed in 4-fold validation, averaged over 20 orders."""
    blocked = missed = 0
    for seed in range(20):
        score = cross_validate(NaiveBayes(alpha=0.1), messages, labels, seed=seed)
        blocked, missed = blocked + score.fp, missed + score.spam - score.tp
    return f"{blocked / 20:.1f} | {missed / 20:.1f} | {(blocked + missed) / 20:.1f}"


def main():
    messages = without_duplicates(load("sms").train[:1674])
    labels, features = labels_of(messages), [rich_features(m.text) for m in messages]
    print("| features | ham blocked | spam missed | errors |\n|---|--:|--:|--:|")
    print(f"| words, counted | {mistakes([split_words(m.text) for m in messages], labels)} |")
    for number, name in enumerate(KINDS, 1):
        tests = list(KINDS.values())[:number]
        kept = [[f for f in message if any(test(f) for test in tests)] for message in features]
        print(f"| {name} | {mistakes(kept, labels)} |")


if __name__ == "__main__":
    main()
