"""An independent solution to the active learning exercise."""


def least_confident(model, pool, random):
    pairs = []
    for number in pool:
        pairs.append((abs(model.log_ratio(pool[number])), number))
    pairs.sort()
    return [pair[1] for pair in pairs]


def most_confident(model, pool, random):
    return least_confident(model, pool, random)[::-1]


def count_new(model, words):
    new = []
    for word in words:
        if word not in model.counts.vocabulary and word not in new:
            new.append(word)
    return len(new)


def most_unseen_words(model, pool, random):
    pairs = []
    for number in pool:
        pairs.append((count_new(model, pool[number]), number))
    pairs.sort(reverse=True)
    return [pair[1] for pair in pairs]


def learn_actively(model, pool, oracle, strategy, rounds, random):
    portions = [0] * rounds
    for i in range(oracle.remaining):
        portions[i % rounds] += 1
    waiting = {}
    for i in range(len(pool)):
        waiting[i] = pool[i]
    for portion in portions:
        if portion == 0:
            break
        order = strategy(model, waiting, random)
        documents = []
        labels = []
        for i in range(portion):
            labels.append(oracle.ask(order[i]))
            documents.append(waiting.pop(order[i]))
        model = model.refitted(model.counts.plus(documents, labels))
    return model
