"""Reads the table of CUDA's host functions, which is the .txt files of this folder.

A line `[HEADER] Title` starts a family of functions. No header declares those of `[] Title`. Each other line has up to
four columns, separated by `|`:

1. The prototype, under the name of its symbol. The API's status type is the result unless another is given.
2. For the driver API, the CUDA releases from which cuGetProcAddress gives this symbol.
3. Flags:
   default     In source, the name without its `_vN` means this symbol. That name is also exported for it.
   bare        The symbol without `_vN` is exported for this older version instead.
   ptds, ptsz  A symbol with this suffix does the same with the thread's own stream as stream 0.
   device      Kernels may call it too.
   is=NAME     It is that function of the runtime API, whose types have the same layouts.
   context     With `is=`: it needs a current context, and not only cuInit.
   absent      It returns "not supported". Its parameters need no names.
4. How cocl's function differs from NVIDIA's.
"""

import re
import sys
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path


@dataclass(frozen=True)
class Api:
    title: str
    file: str
    status: str


DRIVER = Api("Driver API", "driver.txt", "CUresult")
RUNTIME = Api("Runtime API", "runtime.txt", "cudaError_t")
NVRTC = Api("NVRTC", "nvrtc.txt", "nvrtcResult")
FLAGS = {"default", "bare", "ptds", "ptsz", "device", "is", "context", "absent"}


@dataclass(frozen=True)
class Function:
    api: Api
    header: str
    family: str
    result: str
    symbol: str
    parameters: list[str]
    releases: list[int]
    flags: dict[str, str]
    limit: str

    @cached_property
    def name(self) -> str:
        """The symbol without its version."""
        return re.sub(r"_v\d$", "", self.symbol)

    @property
    def per_thread_suffix(self) -> str:
        return next((f"_{flag}" for flag in ("ptds", "ptsz") if flag in self.flags), "")

    @property
    def plain_parameters(self) -> list[str]:
        """Without their default values."""
        return [parameter.partition(" = ")[0] for parameter in self.parameters]


def read_function(api: Api, header: str, family: str, line: str) -> Function:
    prototype, releases, words, limit = [column.strip() for column in (line + "|||").split("|")[:4]]
    match = re.fullmatch(r"(?:(.+?) )?(\w+)\((.*)\)", prototype)
    flags = {flag: value for flag, _, value in (word.partition("=") for word in words.split())}
    if not match or not flags.keys() <= FLAGS:
        sys.exit(f"{api.file}: cannot read the line: {line}")
    result, symbol, parameters = match.groups()
    return Function(
        api,
        header,
        family,
        result or api.status,
        symbol,
        [] if parameters == "void" else parameters.split(", "),
        [int(release) for release in releases.split()],
        flags,
        limit,
    )


def read_table() -> list[Function]:
    functions = []
    for api in (RUNTIME, DRIVER, NVRTC):
        header = family = ""
        for line in (Path(__file__).parent / api.file).read_text().splitlines():
            if heading := re.fullmatch(r"\[(.*)\] (.+)", line):
                header, family = heading.groups()
            elif line:
                functions.append(read_function(api, header, family, line))
    return functions


def other_symbols(function: Function, table: list[Function]) -> dict[str, bool]:
    """The function's further symbols, each with whether it uses the thread's own stream."""
    bare_is_taken = any(other.name == function.name and "bare" in other.flags for other in table)
    has_bare = "bare" in function.flags or ("default" in function.flags and not bare_is_taken)
    symbols = {function.name: False} if has_bare else {}
    if suffix := function.per_thread_suffix:
        symbols[function.symbol + suffix] = True
        # Objects that cocl 0.1 compiled call the bare name with `_ptsz`, whichever suffix NVIDIA uses.
        if has_bare or function.symbol == function.name:
            symbols[function.name + "_ptsz"] = True
    return symbols
