"""An independent solution to the nearest neighbour exercise."""

import math

from teaching.classifier import HAM, SPAM, UNDECIDED


def overlap(shared, source, target):
    if shared == 0:
        return 0
    return shared / source


def jaccard(shared, source, target):
    if shared == 0:
        return 0
    return shared / ((source - shared) + (target - shared) + shared)


def cosine(shared, source, target):
    if shared == 0:
        return 0
    return shared / (math.sqrt(source) * math.sqrt(target))


def nearest(similarities, k):
    order = sorted(range(len(similarities)), key=lambda i: similarities[i])
    chosen = []
    while order and similarities[order[-1]] > 0:
        i = order.pop()
        if len(chosen) >= k and similarities[i] < similarities[chosen[-1]]:
            break
        chosen.append(i)
    return chosen


def vote(labels, k):
    spam = ham = 0
    for i in range(len(labels)):
        if labels[i] == SPAM:
            spam += 1
        else:
            ham += 1
    if spam == ham or (k == 1 and spam > 0 and ham > 0):
        return UNDECIDED
    return SPAM if spam > ham else HAM
