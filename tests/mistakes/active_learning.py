from teaching.semi_supervised.active_learning import Oracle, learn_actively
from tests.mistakes import mistake


@mistake(36, "learn_actively")
def looks_at_the_labels_of_the_pool(model, pool, oracle, strategy, rounds, random):
    """The model learned labels that the oracle was never asked for. Use `oracle.ask` alone."""
    copied = Oracle(oracle._labels, oracle.budget)
    return learn_actively(model, pool, copied, strategy, rounds, random)


@mistake(37, "learn_actively")
def leaves_a_revealed_message_in_the_pool(model, pool, oracle, strategy, rounds, random):
    """The strategy can choose it again. Take each message out once it has its label."""
    for rounds_left in range(rounds, 0, -1):
        chosen = strategy(model, dict(enumerate(pool)), random)[: oracle.remaining // rounds_left]
        labels = [oracle.ask(number) for number in chosen]
        model = model.refitted(model.counts.plus([pool[number] for number in chosen], labels))
    return model


@mistake(38, "least_confident")
def takes_the_smallest_ratio(model, pool, random):
    """A tiny R is very confident ham. The least confident has R nearest 1: log R nearest 0."""
    return sorted(pool, key=lambda number: model.log_ratio(pool[number]))


@mistake(38, "most_confident")
def takes_the_largest_ratio(model, pool, random):
    """That finds only confident spam. A tiny R is just as confident: rank by |log R|."""
    return sorted(pool, key=lambda number: -model.log_ratio(pool[number]))
