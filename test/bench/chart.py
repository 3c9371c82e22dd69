#!/usr/bin/env python3
"""Draw the kernels' ratios to nvcc as SVG:  bench.py DIR | chart.py > docs/ratios.svg"""

import sys
from itertools import dropwhile, takewhile

LEFT, TOP, ROW, UNIT = 160, 40, 24, 300
SERIES = {"as written": (3, "#8a94a6"), "specialised, warm": (5, "#1f6feb")}  # the table's column, and a colour


def label(x: float, y: float, words: str, anchor: str = "start", colour: str = "#222") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}" fill="{colour}">{words}</text>'


def main() -> None:
    table = dropwhile(lambda line: not (line.startswith("kernel") and "nvcc" in line), sys.stdin)
    rows = [line.split() for line in takewhile(lambda line: not line.startswith("geometric"), table)][1:]
    if not rows:
        sys.exit("chart.py: the input has no table of kernels against nvcc")
    longest = max(float(row[column]) for row in rows for column, _ in SERIES.values())
    width, bottom = LEFT + UNIT * max(longest, 1.2) + 50, TOP + ROW * len(rows)
    print(f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{bottom + 24}"', end=" ")
    print('font-family="sans-serif" font-size="11"><rect width="100%" height="100%" fill="white"/>')
    for series, (name, (column, colour)) in enumerate(SERIES.items()):
        print(label(LEFT + 90 * series, 22, name, colour=colour))
        for index, row in enumerate(rows):
            length, y = UNIT * float(row[column]), TOP + ROW * index + 10 * series
            print(f'<rect x="{LEFT}" y="{y}" width="{length:.0f}" height="9" fill="{colour}"/>', end="")
            print(label(LEFT + length + 4, y + 9, f"{float(row[column]):.2f}", colour=colour))
    for index, row in enumerate(rows):
        print(label(LEFT - 6, TOP + ROW * index + 14, row[0], "end"))
    print(f'<path d="M{LEFT + UNIT} {TOP - 6}V{bottom}" stroke="#222" stroke-dasharray="3"/>')
    print(label(LEFT + UNIT, bottom + 14, "nvcc's time", "middle") + "</svg>")


if __name__ == "__main__":
    main()
