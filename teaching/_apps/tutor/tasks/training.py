"""The training loop."""

from random import Random
from typing import Any

from teaching._apps.tutor.task import Code, Task, named
from teaching._apps.tutor.tasks.draws import matrix, one_hot, truth
from teaching._apps.tutor.tasks.networks import network
from teaching._apps.tutor.values import Record, Unfit, plain

IMPORT = "from teaching.mlp.layers import Layer"


def examples(count: int) -> Code:
    """Return examples in which each target tells which input it belongs to."""
    return named("examples", f"[Example([n], [n + 0.5]) for n in range({count})]")


def batches(result: Any, given: Any, size: int, random: Random | None) -> Any:
    """Return the batches. Shuffled ones are judged by what they must be like."""
    kept = list(result)
    made = plain(kept)
    if len(kept) > 1 and kept[0][0] is kept[1][0]:
        return Unfit(made, "It yields the same list each time. Each batch needs lists of its own.")
    if random is None:
        return made
    inputs, targets = ([row for batch in made for row in batch[n]] for n in (0, 1))
    sizes = [min(size, len(given) - start) for start in range(0, len(given), size)]
    faults = {
        "Every example must come exactly once.": sorted(inputs)
        != [e.inputs for e in sorted(given)],
        "Each input must stay with its own target.": [[n + 0.5] for (n,) in inputs] != targets,
        "Only the last batch may be smaller than `batch_size`.": [len(b[0]) for b in made] != sizes,
        "It keeps the order of the examples.": inputs == sorted(inputs),
        "It draws nothing from its argument `random`, so a seed cannot repeat a run.": (
            random.getstate() == Random(0).getstate()
        ),
        "The same examples stay together in a batch. Shuffle first, and cut afterwards.": all(
            len({n // size for (n,) in batch[0]}) == 1 for batch in made
        ),
    }
    fault = next((text for text, found in faults.items() if found), None)
    return Unfit(made, fault) if fault else f"every example once, shuffled, in batches of {size}"


def trained(losses: Any, changed: Any, *arguments: Any) -> Record:
    """Return the losses, and the layers as they were left."""
    return Record("Epoch", losses=losses, layers=changed.layers)


def add_tasks(tasks: dict[str, Task], random: Random) -> None:
    """Add the task for each function."""

    def epoch(sizes: list[int], rate: float, *lengths: int) -> tuple[Any, ...]:
        data = [(matrix(random, n, 2), [one_hot(random, 2) for _ in range(n)]) for n in lengths]
        return network(random, sizes, "sigmoid", "Layer", IMPORT), data, rate

    net, data, _ = epoch([2, 2], 0.5, 1, 2)
    curves = [[random.randrange(101, 901, 10) / 1000 for _ in range(n)] for n in (4, 5, 6) * 5]

    task = tasks["data_loader"] = Task(
        [(examples(count), size, None) for count, size in [(4, 2), (3, 1), (6, 3), (6, 2), (3, 3)]],
        view=batches,
    )
    task.usual(
        "the examples do not divide into whole batches: the last batch is smaller",
        *((examples(count), size, None) for count, size in [(3, 2), (7, 3), (2, 5)]),
    )
    task.usual(
        "`random` is given: a copy of the examples is shuffled with it",
        *((examples(count), size, Code("Random(0)")) for count, size in [(12, 3), (20, 4)]),
    )
    task.edge("there are no examples: there are no batches", (examples(0), 2, None))

    epochs = [epoch([2, 2], 0.5, 1), epoch([2, 2], 2.0, 2, 1), epoch([2, 2, 2], 0.3, 2, 3, 1)]
    task = tasks["train_epoch"] = Task([*epochs, (net, data, 0.5)], view=trained, changes=True)
    task.edge(
        "the batches come from an iterator: it can be read only once",
        (net, Code(f"iter({data})"), 0.5),
    )
    task.edge("there are no batches: there are no losses", (net, [], 0.5))

    task = tasks["has_stalled"] = Task(
        [([0.8, 0.4, 0.2, 0.1][:n], patience) for n, patience in [(3, 2), (4, 2), (2, 1)]]
        + [([0.8, 0.3, 0.3, 0.3], 2), ([0.5, 0.6, 0.7], 2), ([0.5, 0.52], 1)],
        view=truth,
    )
    task.usual(
        "the error falls, but not below 0.9 of the best: that is no progress",
        ([0.2, 0.1, 0.1, 0.095], 2),
        ([0.5, 0.47], 1),
        ([0.9, 0.5, 0.48, 0.47, 0.46], 3),
    )
    task.usual(
        "a small error falls well below 0.9 of the best: the bar is a share of the best",
        ([0.2, 0.15], 1),
        ([0.02, 0.01, 0.01], 2),
    )
    task.usual(
        "the best came long before: hold the last epochs against that", ([0.1, 0.5, 0.3, 0.2], 2)
    )
    task.usual(
        "the error falls by a little each time: the best before is the lowest of them all",
        ([0.5, 0.47, 0.44], 1),
        ([0.5, 0.46, 0.45, 0.43], 2),
    )
    task.usual(
        "only one of the last epochs got below: that is progress",
        ([0.2, 0.1, 0.3], 2),
        ([0.5, 0.48, 0.44], 2),
    )
    task.usual(
        "no epoch came before the last `patience`: the answer is no",
        ([0.2, 0.2], 2),
        ([0.2], 3),
        ([], 2),
    )
    task.usual("the errors go up and down", *((curve, random.randint(1, 3)) for curve in curves))
    task.edge(
        "an error is exactly 0.9 of the best: that is not below it",
        ([1.0, 0.9], 1),
        ([0.0, 0.0], 1),
    )
