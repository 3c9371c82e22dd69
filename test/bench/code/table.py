"""Prints the ratios of two compilers' counts."""

import statistics
from dataclasses import dataclass

# cocl samples textures in software, and the other side on the texture units.
TEXTURES = "texture_resize"


@dataclass
class Row:
    ours: int
    theirs: int
    notes: list[str]


def print_table(title: str, other: str, headings: list[str], rows: dict[str, Row], failures: dict[str, str]) -> None:
    def print_row(name: str, cells: list[str]) -> None:
        print(f"{name:<24}" + "".join(f"{cell:>14}" for cell in cells))

    def print_mean(label: str, names: list[str]) -> None:
        mean = statistics.geometric_mean(rows[name].ours / rows[name].theirs for name in names)
        print_row(label, ["", "", f"{mean:.3f}"])

    print_row(title, ["cocl", other, "ratio", *headings])
    for name, row in rows.items():
        print_row(name, [str(row.ours), str(row.theirs), f"{row.ours / row.theirs:.2f}", *row.notes])
    if rows:
        print_mean("geometric mean", list(rows))
    if TEXTURES in rows and len(rows) > 1:
        print_mean("without textures", [name for name in rows if name != TEXTURES])
    for name, reason in failures.items():
        print(f"FAILED: {name}: {reason}")
    print(flush=True)
