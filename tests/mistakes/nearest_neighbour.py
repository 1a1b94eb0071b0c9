from teaching.classifier import HAM, SPAM, UNDECIDED
from teaching.nearest_neighbour.model import vote
from tests.mistakes import mistake


@mistake(31, "overlap")
def swaps_source_and_target(shared, source, target):
    """Overlap is not symmetric. Divide by the terms of the unseen message: the source."""
    return shared / target if shared else 0.0


@mistake(32, "nearest")
def lets_the_order_settle_who_is_nearest(similarities, k):
    """Cutting at exactly k drops a message that ties with the k-th, just for coming later."""
    ranked = sorted(range(len(similarities)), key=lambda n: -similarities[n])
    return [n for n in ranked[:k] if similarities[n] > 0]


@mistake(32, "vote")
def lets_the_order_settle_a_level_vote(labels, k):
    """A level vote is undecided. Otherwise shuffling the training data changes the answer."""
    return labels[0] if labels and labels.count(SPAM) == labels.count(HAM) else vote(labels, k)


@mistake(32, "vote")
def lets_the_order_settle_every_tie(labels, k):
    """A tie is undecided, and at k = 1 so is any disagreement between the neighbours."""
    return max(labels, key=labels.count, default=UNDECIDED)


@mistake(32, "vote")
def gives_a_tie_to_the_first_neighbour(labels, k):
    """A tie is undecided. Otherwise shuffling the training data changes the answer."""
    return labels[0] if labels and vote(labels, k) == UNDECIDED else vote(labels, k)


@mistake(33, "nearest")
def does_not_sort_the_best_k_again(similarities, k):
    """A newcomer replaces the last entry, which is the worst only if the list is sorted anew."""
    best = sorted(similarities[:k], reverse=True)
    for value in similarities[k:]:
        best[-1] = max(best[-1], value)
    return [n for n, value in enumerate(similarities) if value > 0 and value >= best[-1]]


@mistake(33, "nearest")
def keeps_a_best_k_that_is_not_sorted(similarities, k):
    """A newcomer replaces the last entry, which is the worst only if the list is kept sorted."""
    best = []
    for value in filter(None, similarities):
        if len(best) < k:
            best.append(value)
        elif value > best[-1]:
            best[-1] = value
    return [n for n, value in enumerate(similarities) if best and value >= best[-1]]
