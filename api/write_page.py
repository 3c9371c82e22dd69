#!/usr/bin/env python3
"""Writes docs/api.md from the table of functions."""

import argparse
import sys
import textwrap
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from table import DRIVER, NVRTC, RUNTIME, Function, read_table

PAGE = Path(__file__).resolve().parent.parent / "docs" / "api.md"

INTRODUCTION = """\
# CUDA's host APIs

cocl declares and exports every function, type and constant of CUDA 12.8's runtime API, driver API and NVRTC, with their
versioned (`_v2`) and per-thread (`_ptds`, `_ptsz`) symbols. It also has CUDA 11's texture references, and the C++ forms
of some calls that CUDA 13 changed. `api/write_page.py` writes this page.
"""

ABSENT = """\
## Not supported

Each of these prints its name once, and returns `cudaErrorNotSupported` or `CUDA_ERROR_NOT_SUPPORTED`. The device
attributes for these features are 0.
"""


def listed(functions: Iterable[Function]) -> str:
    return ", ".join(f"`{name}`" for name in sorted({function.name for function in functions}))


def two_columns(first: str, second: str, rows: Iterable[tuple[str, str]]) -> str:
    return "".join(f"| {left} | {right} |\n" for left, right in [(first, second), ("---", "---"), *rows])


def page(table: list[Function]) -> str:
    limits = {function.symbol: function.limit for function in table}
    partial: dict[str, list[Function]] = defaultdict(list)
    absent: dict[str, list[Function]] = defaultdict(list)
    whole = []
    for function in table:
        if "absent" in function.flags:
            absent[function.family].append(function)
        elif limit := function.limit or limits.get(function.flags.get("is", "")):
            partial[limit].append(function)
        elif not function.name.startswith("__"):
            whole.append(function)
    partial_names = {function.name for functions in partial.values() for function in functions}

    parts = [INTRODUCTION, "## Partial\n"]
    parts.append(two_columns("Functions", "How", ((listed(functions), how) for how, functions in partial.items())))
    parts.append(ABSENT)
    parts.append(two_columns("Feature", "Functions", ((family, listed(each)) for family, each in absent.items())))
    parts.append("## Supported\n")
    for api in (RUNTIME, DRIVER, NVRTC):
        names = listed(function for function in whole if function.api is api and function.name not in partial_names)
        parts += [f"### {api.title}\n", textwrap.fill(names, 120) + "\n"]
    return "\n".join(parts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="fail if the page is out of date, and write nothing")
    options = parser.parse_args()

    text = page(read_table())
    if not options.check:
        PAGE.write_text(text)
    elif PAGE.read_text() != text:
        sys.exit(f"{PAGE} is out of date; run {__file__}")


if __name__ == "__main__":
    main()
