"""The assignment problem. SciPy solves it too, but would be most of a reward worker's weight."""

import math
from collections.abc import Sequence


def best_total(table: Sequence[Sequence[float]]) -> float:
    """The greatest sum of entries that share no row or column, by shortest augmenting paths."""
    if not table or not table[0]:
        return 0.0
    if len(table) > len(table[0]):
        table = list(zip(*table, strict=True))
    columns = range(len(table[0]))
    owner = [-1] * len(columns)  # the row that holds each column
    row_price, column_price = [0.0] * len(table), [0.0] * len(columns)
    for start in range(len(table)):
        slack, came_from = [math.inf] * len(columns), [-1] * len(columns)
        reached: list[int] = []
        open_columns, row, column = list(columns), start, -1
        while row >= 0:
            for j in open_columns:
                if (cost := -table[row][j] - row_price[row] - column_price[j]) < slack[j]:
                    slack[j], came_from[j] = cost, column
            column = min(open_columns, key=slack.__getitem__)
            step = slack[column]
            row_price[start] += step
            for j in reached:
                row_price[owner[j]] += step
                column_price[j] -= step
            for j in open_columns:
                slack[j] -= step
            open_columns.remove(column)
            reached.append(column)
            row = owner[column]
        while column >= 0:
            previous = came_from[column]
            owner[column] = owner[previous] if previous >= 0 else start
            column = previous
    return sum(table[row][j] for j, row in enumerate(owner) if row >= 0)
