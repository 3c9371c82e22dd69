#!/usr/bin/env python3
"""Writes docs/api.md from the headers and api_names.txt, or checks that it and libcocl agree with them."""

import argparse
import re
import subprocess
import sys
import textwrap
from fnmatch import fnmatchcase
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
PAGE = ROOT / "docs" / "api.md"
HEADERS = ("cuda_runtime.h", "cuda_profiler_api.h", "cuda.h", "nvrtc.h")
FAMILIES = {"Runtime API": "cuda[A-Z]", "Driver API": "cu[A-Z]", "NVRTC": "nvrtc"}

INTRODUCTION = """\
# CUDA's host APIs

Which names of the runtime API, the driver API and NVRTC cocl has. A function that is not on this page is absent, and a
program that calls it does not compile. `test/runtime/api_page.py` writes this page.
"""


def output_of(command: list[str], source: str = "") -> str:
    return subprocess.run(command, input=source, capture_output=True, text=True, check=True).stdout


def preprocessed(compiler: str, language: str) -> str:
    source = "".join(f"#include <{header}>\n" for header in HEADERS)
    return output_of([compiler, "-E", "-dD", "-P", "-x", language, "-I", str(ROOT / "include"), "-"], source)


def paragraph(names: list[str]) -> str:
    return textwrap.fill(", ".join(f"`{name}`" for name in names), 120) + "\n"


def page(functions: list[str], words: set[str]) -> str:
    lines = [line for line in (HERE / "api_names.txt").read_text().splitlines() if not line.startswith("#")]
    notes = dict(line.split(" ", 1) for line in lines if " " in line)
    wanted = [line for line in lines if " " not in line]
    parts = [INTRODUCTION, "## Partial\n"]
    rows = ["| Functions | How |", "|---|---|"]
    by_note: dict[str, list[str]] = {}
    for pattern, note in notes.items():
        matches = [name for name in functions if fnmatchcase(name, pattern)]
        if not matches:
            sys.exit(f"api_names.txt: {pattern} matches no function")
        by_note.setdefault(note, []).extend(matches)
    rows += [f"| {', '.join(f'`{name}`' for name in names)} | {note} |" for note, names in by_note.items()]
    parts += ["\n".join(rows) + "\n", "## Supported\n"]
    whole = [name for name in functions if not any(name in names for names in by_note.values())]
    for title, prefix in FAMILIES.items():
        parts += [f"### {title}\n", paragraph([name for name in whole if re.match(prefix, name)])]
    parts += ["### Types, constants and C++ templates\n"]
    parts += [paragraph([name for name in wanted if name in words and name not in functions])]
    parts += ["## Absent\n", paragraph([name for name in wanted if name not in words])]
    return "\n".join(parts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cc", default="cc", help="a C and C++ preprocessor")
    parser.add_argument("--check", action="store_true", help="fail if the page is out of date, and write nothing")
    parser.add_argument("--library", help="libcocl.so, which must define every declared function")
    options = parser.parse_args()

    functions = sorted(set(re.findall(r"\b((?:cuda|cu|nvrtc)[A-Z]\w*)\(", preprocessed(options.cc, "c"))))
    text = page(functions, set(re.findall(r"\w+", preprocessed(options.cc, "c++"))))
    if options.library:
        defined = set(output_of(["nm", "--dynamic", "--defined-only", options.library]).split())
        if missing := [name for name in functions if name not in defined]:
            sys.exit(f"declared but not defined: {' '.join(missing)}")
    if not options.check:
        PAGE.write_text(text)
    elif PAGE.read_text() != text:
        sys.exit(f"{PAGE} is out of date; run {__file__}")


if __name__ == "__main__":
    main()
