#!/usr/bin/env python3
"""Print what loading PTX modules of 5 and 50 MB costs, and the ratio:  ptx_loading.py build/lib/libcocl.so

Each load is a process of its own. It counts processor time and peak memory from just before cuModuleLoad until one small
kernel of the module has run.
"""

import ctypes
import itertools
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

MEGABYTES = (5, 50)
RUNS = 3
START = ".version 8.0\n.target sm_80\n.address_size 64\n.visible .entry small() { ret; }\n"
BODY = "".join(f"\tmad.lo.s32 \t%r{line + 1}, %r{line}, %r{line}, {line};\n" for line in range(30))
REGISTERS = "\t.reg .b32 \t%r<32>;\n"

# What comes first, what is repeated with a number, and what comes last.
Shape = tuple[str, Callable[[int], str], str]
SHAPES: dict[str, Shape] = {
    "many kernels": ("", lambda n: f".visible .entry k{n}() {{\n{REGISTERS}{BODY}}}\n", ""),
    "a chain of calls": (
        ".func f0() {}\n",
        lambda n: f".func f{n + 1}() {{\n{REGISTERS}{BODY}call f{n};\n}}\n.entry k{n}() {{ call f{n + 1}; }}\n",
        "",
    ),
    "one function": (f".visible .entry large() {{\n{REGISTERS}", lambda _: BODY, "}\n"),
    "one table": (".global .b8 table[] = {", lambda n: f"{n % 251}, " * 100, "0};\n"),
}


def write_module(path: Path, shape: Shape, megabytes: int) -> None:
    first, repeated, last = shape
    with path.open("w") as module:
        size = module.write(START + first)
        numbers = itertools.count()
        while size < megabytes * 10**6:
            size += module.write(repeated(next(numbers)))
        module.write(last)


def peak_megabytes() -> float:
    return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) / 1024


def load(library: str, path: str) -> None:
    cuda = ctypes.CDLL(library)
    module, kernel = ctypes.c_void_p(), ctypes.c_void_p()

    def run_small_kernel(loading: int) -> None:
        if (
            loading
            or cuda.cuModuleGetFunction(ctypes.byref(kernel), module, b"small")
            or cuda.cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, None, None, None)
            or cuda.cuCtxSynchronize()
        ):
            sys.exit(f"the kernel of {path} did not run")

    # The device and its driver start first, so that they are not counted.
    cuda.cudaFree(None)
    run_small_kernel(cuda.cuModuleLoadData(ctypes.byref(module), START.encode()))
    ctypes.CDLL(None).malloc_trim(0)
    Path("/proc/self/clear_refs").write_text("5")  # lowers the peak to what is held now
    start, held = time.process_time(), peak_megabytes()
    run_small_kernel(cuda.cuModuleLoad(ctypes.byref(module), os.fsencode(path)))
    print(time.process_time() - start, peak_megabytes() - held)


def measure(library: str, path: Path) -> list[float]:
    command = [sys.executable, __file__, library, str(path)]
    return min([float(word) for word in subprocess.check_output(command).split()] for _ in range(RUNS))


def main(library: str) -> None:
    print(f"{'Module':<18}{'5 MB: s':>9}{'50 MB: s':>10}{'ratio':>7}{'5 MB: MiB':>11}{'50 MB: MiB':>12}{'ratio':>7}")
    with tempfile.TemporaryDirectory() as folder:
        for name, shape in SHAPES.items():
            figures = []
            for megabytes in MEGABYTES:
                write_module(path := Path(folder, "module.ptx"), shape, megabytes)
                figures.append(measure(library, path))
            (fast, little), (slow, much) = figures
            print(f"{name:<18}{fast:>9.3f}{slow:>10.3f}{slow / fast:>7.1f}{little:>11.0f}{much:>12.0f}{much / little:>7.1f}")


if __name__ == "__main__":
    match sys.argv[1:]:
        case [library]:
            main(library)
        case [library, path]:
            load(library, path)
        case _:
            sys.exit(__doc__)
