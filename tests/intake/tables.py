"""A table's cells, for comparing."""

import numpy as np


def cells(table):
    return {column.name: column.written(np.arange(len(table))) for column in table.columns}


def numbers(table, name):
    return table.column(name).require_numbers().tolist()
