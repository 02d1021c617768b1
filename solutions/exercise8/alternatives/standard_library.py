import csv
import math
import statistics
from pathlib import Path

mean_of = statistics.fmean
median_of = statistics.median
modes_of = statistics.multimode


def column_median(table, column):
    return statistics.median(cell for cell in table[column] if not math.isnan(cell))


with Path("salaries.csv").open(encoding="utf-8") as file:
    median_salary = median_of(int(row["salary"]) for row in csv.DictReader(file) if row["salary"])
