#!/usr/bin/env python3
"""Writes docs/api.md from the table of functions."""

import argparse
import subprocess
import sys
import textwrap
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from table import DRIVER, NVRTC, RUNTIME, Function, read_table

ROOT = Path(__file__).resolve().parent.parent
PAGE = ROOT / "docs" / "api.md"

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

ABSENT_FROM_LIBRARIES = """\
### In the libraries

Each of these prints its name once, and returns its library's "not supported" status. `<t>` stands for S, D, C and Z.
[The libraries' pages](libraries.md) give the modes that other functions lack.
"""


def listed(functions: Iterable[Function]) -> str:
    return ", ".join(f"`{name}`" for name in sorted({function.name for function in functions}))


def two_columns(first: str, second: str, rows: Iterable[tuple[str, str]]) -> str:
    return "".join(f"| {left} | {right} |\n" for left, right in [(first, second), ("---", "---"), *rows])


def unsupported_functions(table: Path) -> list[str]:
    """The names in a table of include/cocl/unsupported, with one entry for a routine that has all four precisions."""
    command = ["cc", "-E", "-P", "-xc", "-DCOCL_UNSUPPORTED(name,...)=name", str(table)]
    names = set(subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.split())
    for name in sorted(names):
        for place in (place for place, letter in enumerate(name) if letter == "S"):
            forms = {name[:place] + precision + name[place + 1 :] for precision in "SDCZ"}
            if forms <= names:
                names = names - forms | {f"{name[:place]}<t>{name[place + 1 :]}"}
    return sorted(names)


def library_rows() -> Iterable[tuple[str, str]]:
    for table in sorted((ROOT / "include" / "cocl" / "unsupported").glob("*.def")):
        yield f"`{table.stem}.h`", ", ".join(f"`{name}`" for name in unsupported_functions(table))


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
    parts += [ABSENT_FROM_LIBRARIES, two_columns("Header", "Functions", library_rows())]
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
