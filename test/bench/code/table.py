"""Prints the ratios of two compilers' counts."""

import statistics
from dataclasses import dataclass


@dataclass
class Row:
    ours: int
    theirs: int
    notes: list[str]


def print_table(title: str, other: str, headings: list[str], rows: dict[str, Row], failures: dict[str, str]) -> None:
    def print_row(name: str, cells: list[str]) -> None:
        print(f"{name:<24}" + "".join(f"{cell:>14}" for cell in cells))

    print_row(title, ["cocl", other, "ratio", *headings])
    for name, row in rows.items():
        print_row(name, [str(row.ours), str(row.theirs), f"{row.ours / row.theirs:.2f}", *row.notes])
    if rows:
        mean = statistics.geometric_mean(row.ours / row.theirs for row in rows.values())
        print_row("geometric mean", ["", "", f"{mean:.3f}"])
    for name, reason in failures.items():
        print(f"FAILED: {name}: {reason}")
    print(flush=True)
