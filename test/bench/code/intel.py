#!/usr/bin/env python3
"""Count the instructions of the benchmark's kernels for Intel's GPUs, from cocl and from OpenCL C written directly.

  intel.py --cocl build/bin/cocl --ocloc ocloc

Nothing is run. The direct kernel is compiled at the SIMD width that gives a hardware thread as many of the block's
threads as cocl's has. If it requires another, its count is scaled by the hardware threads that each side's block takes.
"""

import argparse
import math
import re
import sys
from pathlib import Path

from intel_compiler import MATRIX_WIDTHS, compile_opencl
from launches import BENCH, Launch, benchmark_launches
from printed import build_options, printed_code
from table import TEXTURES, Row, print_table
from tools import Failure

# dg2 has no double, so nothing can be written directly to compare with.
NEEDS_DOUBLE = {("dg2", "double_options")}
# A texture object is a stored pointer, so the runtime never gives that kernel short offsets.
FOLLOWS_STORED_POINTERS = {TEXTURES}
WIDEST = 32


def threads_in_each_item(code: str, launch: Launch) -> int:
    group = re.search(r"reqd_work_group_size\((\d+), (\d+), (\d+)\)", code)
    return math.prod(launch.block) // math.prod(map(int, group.groups())) if group else 1


def compare(name: str, launch: Launch, gpu: str, options: argparse.Namespace) -> Row:
    code = printed_code(options.cocl, launch, "+".join([f"intel-{gpu}", *options.features]))
    # The direct code always gets offsets of 32 bits on dg2.
    is_confined = not options.long_offsets and name not in FOLLOWS_STORED_POINTERS
    addressing = [] if is_confined else ["-cl-intel-greater-than-4GB-buffer-required"]
    ours = compile_opencl(options.ocloc, code, gpu, build_options(code) + addressing)
    direct = (BENCH / "direct" / "kernels" / f"{launch.kernel}.cl").read_text()
    # Both sides divide as CUDA does.
    direct_options = ["-cl-std=CL3.0", "-cl-fp32-correctly-rounded-divide-sqrt", f"-DMATRIX_WIDTH={MATRIX_WIDTHS[gpu]}"]
    theirs = compile_opencl(options.ocloc, direct, gpu, direct_options)
    widths = f"{ours.item('simd_size')} / {theirs.item('simd_size')}"
    threads = ours.item("simd_size") * threads_in_each_item(code, launch)
    if min(threads, WIDEST) != theirs.item("simd_size") and "reqd_sub_group_size" not in direct:
        theirs = compile_opencl(options.ocloc, direct, gpu, direct_options, min(threads, WIDEST))
    scale = threads / theirs.item("simd_size")
    if options.keep:
        options.keep.mkdir(parents=True, exist_ok=True)
        for suffix, text in {"cl": code, "cocl.asm": ours.assembly, "direct.asm": theirs.assembly}.items():
            (options.keep / f"{name}.{gpu}.{suffix}").write_text(text)
    memory = [f"{ours.item(item)} / {theirs.item(item)}" for item in ("grf_count", "spill_size", "private_size")]
    return Row(ours.instructions(), round(theirs.instructions() * scale), [widths, f"{scale:g}", *memory])


def main() -> int:
    launches = benchmark_launches()
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--cocl", required=True, help="the compiler")
    parser.add_argument("--ocloc", default="ocloc", metavar="COMMAND", help="Intel's compiler")
    parser.add_argument("--gpu", nargs="+", choices=MATRIX_WIDTHS, default=list(MATRIX_WIDTHS))
    parser.add_argument("--only", nargs="+", choices=launches, default=list(launches), metavar="NAME")
    parser.add_argument("--features", nargs="+", default=[], metavar="NAME", help="add these to cocl's profile")
    offsets = parser.add_mutually_exclusive_group()
    offsets.add_argument("--short-offsets", action="store_true", help="as for the benchmark's launches; the default")
    offsets.add_argument("--long-offsets", action="store_true", help="as for a launch that may reach any memory")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="write the OpenCL C and the assembly here")
    options = parser.parse_args()
    passed = True
    for gpu in options.gpu:
        rows, failures = {}, {}
        for name in (name for name in options.only if (gpu, name) not in NEEDS_DOUBLE):
            try:
                rows[name] = compare(name, launches[name], gpu, options)
            except Failure as failure:
                failures[name] = str(failure)
        headings = ["own widths", "scale", "registers", "spill bytes", "private bytes"]
        print_table(gpu, "direct", headings, rows, failures)
        passed &= not failures
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
