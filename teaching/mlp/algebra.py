"""Just enough linear algebra. Whole rows go through map, zip and sum, whose loops run in C."""

import math
import sys
from collections.abc import Sequence
from operator import mul

Vector = Sequence[float]
Matrix = Sequence[Vector]  # a list of rows


def add_rows(first: Vector, *others: Vector) -> Vector:
    """Return the sum of one or more vectors.

    >>> add_rows([1, 2], [10, 20], [100, 200])
    [111, 222]
    """
    if not others:
        return list(first)
    columns = zip(*others)
    return list(map(sum, columns, first))  # sum(column, start), starting from `first`


def transpose(matrix: Matrix) -> Matrix:
    """Return the columns as rows.

    >>> transpose([[1, 2, 3], [4, 5, 6]])
    [(1, 4), (2, 5), (3, 6)]
    """
    return list(zip(*matrix))


def multiply(left: Matrix, right: Matrix) -> Matrix:
    """Return the matrix product: each row of the left, dotted with each column of the right.

    >>> multiply([[1.0, 2.0]], [[3.0, 4.0], [5.0, 6.0]])
    [[13.0, 16.0]]
    """
    if len(right) == 1:  # each dot product has one term, so there is nothing to sum
        return [[x * y for y in right[0]] for (x,) in left]
    columns = transpose(right)
    if sys.version_info >= (3, 12):  # which has the dot product built in, several times faster
        return [[math.sumprod(row, column) for column in columns] for row in left]
    return [[sum(map(mul, row, column), 0.0) for column in columns] for row in left]
