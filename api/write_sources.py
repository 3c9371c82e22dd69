#!/usr/bin/env python3
"""Writes the declarations and definitions that follow from the table of functions."""

import argparse
import re
from collections import defaultdict
from pathlib import Path

from table import DRIVER, RUNTIME, Function, other_symbols, read_table

NOTICE = "/* Written by api/write_sources.py from the table beside it. */"
PER_THREAD_TEST = "#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM"
# Per-thread default streams came with CUDA 7.0.
FIRST_PER_THREAD_RELEASE = 7000


def declarations(functions: list[Function]) -> list[str]:
    lines = [f"#define {f.name} {f.symbol}" for f in functions if "default" in f.flags]
    lines.append(PER_THREAD_TEST)
    lines += [
        f"#pragma redefine_extname {f.symbol} {f.symbol}{f.per_thread_suffix}" for f in functions if f.per_thread_suffix
    ]
    lines += ["#endif", "#ifdef __cplusplus", 'extern "C" {', "#endif", "#pragma GCC visibility push(default)"]
    for function in functions:
        spaces = "__host__ __device__ " if "device" in function.flags else ""
        parameters = ", ".join(re.sub(r" = (.*)", r" COCL_DEFAULT(\1)", each) for each in function.parameters)
        lines.append(f"{spaces}{function.result} {function.symbol}({parameters or 'void'});")
    return [*lines, "#pragma GCC visibility pop", "#ifdef __cplusplus", "}", "#endif"]


def pointer_types(functions: list[Function]) -> list[str]:
    """The PFN_ types, and the macros that name the version which the plain name has in source."""
    lines = []
    for function in functions:
        names = [f"PFN_{function.name}_v{release}" for release in function.releases]
        if not names:
            continue
        per_thread_names = [
            f"PFN_{function.name}_v{max(release, FIRST_PER_THREAD_RELEASE)}{function.per_thread_suffix}"
            for release in function.releases
            if function.per_thread_suffix
        ]
        parameters = ", ".join(function.plain_parameters) or "void"
        lines += [f"typedef CUresult (*{name})({parameters});" for name in dict.fromkeys(names + per_thread_names)]
        for name in [function.symbol, function.name] if "default" in function.flags else [function.symbol]:
            if per_thread_names:
                lines += [PER_THREAD_TEST, f"#define PFN_{name} {per_thread_names[-1]}", "#else"]
            lines.append(f"#define PFN_{name} {names[-1]}")
            if per_thread_names:
                lines.append("#endif")
    return lines


def forwarding_definitions(table: list[Function]) -> list[str]:
    """The symbols that only call another function."""
    lines = ['#include "runtime/api/forwarding.h"', "using namespace cocl::runtime;"]
    lines += [f"#undef {function.name}" for function in table if "default" in function.flags]
    lines += ["#pragma GCC visibility push(default)", 'extern "C" {']
    for function in table:
        if "absent" in function.flags:
            continue
        parameters = ", ".join(function.plain_parameters)
        arguments = [parameter.split()[-1] for parameter in function.plain_parameters]
        if target := function.flags.get("is"):
            needs = "Needs::Context" if "context" in function.flags else "Needs::Initialization"
            call = ", ".join([f'"{function.symbol}"', needs, target, *arguments])
            lines.append(f"CUresult {function.symbol}({parameters}) {{ return asDriverCall({call}); }}")
        for symbol, is_per_thread in other_symbols(function, table).items():
            scope = "const PerThreadStreamScope scope; " if is_per_thread else ""
            call = f"{function.symbol}({', '.join(arguments)})"
            lines.append(f"{function.result} {symbol}({parameters}) {{ {scope}return {call}; }}")
    return [*lines, "}", "#pragma GCC visibility pop"]


def untyped_definitions(table: list[Function]) -> list[str]:
    """The absent functions and cuGetProcAddress's list. Neither needs parameters, whose types are in many headers."""
    lines = ['#include "runtime/api/symbols.h"', "using namespace cocl::runtime;"]
    lines += ["#pragma GCC visibility push(default)", 'extern "C" {']
    entries = []
    for function in table:
        refuse = {DRIVER: "refuseDriverCall", RUNTIME: "refuseRuntimeCall"}.get(function.api)
        for symbol in (function.symbol, *other_symbols(function, table)):
            body = f' {{ return {refuse}("{function.name}"); }}' if "absent" in function.flags else ";"
            lines.append(f"int {symbol}(){body}")
        if function.releases:
            per_thread = function.symbol + function.per_thread_suffix
            entries.append(f'{{"{function.name}", {function.releases[0]}, {function.symbol}, {per_thread}}},')
    lines += ["}", "#pragma GCC visibility pop", "constexpr DriverSymbol kSymbols[] = {", *entries, "};"]
    return [*lines, "std::span<const DriverSymbol> cocl::runtime::driverSymbols() { return kSymbols; }"]


def write_if_changed(path: Path, lines: list[str]) -> None:
    """An untouched file causes no rebuild."""
    text = "\n".join([NOTICE, *lines, ""])
    if not path.exists() or path.read_text() != text:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("headers", type=Path, help="the folder for parts of the public headers")
    parser.add_argument("sources", type=Path, help="the folder for libcocl's sources")
    options = parser.parse_args()

    table = read_table()
    by_header: dict[str, list[Function]] = defaultdict(list)
    for function in table:
        if function.header:
            by_header[function.header].append(function)
    for header, functions in by_header.items():
        write_if_changed(options.headers / f"{Path(header).stem}_functions.inc", declarations(functions))
        if functions[0].api is DRIVER:
            write_if_changed(options.headers / f"{Path(header).stem}_pointers.inc", pointer_types(functions))
    write_if_changed(options.sources / "forwarding.cpp", forwarding_definitions(table))
    write_if_changed(options.sources / "symbols.cpp", untyped_definitions(table))


if __name__ == "__main__":
    main()
