#!/usr/bin/env python3
"""Count the instructions of the benchmark's kernels for Intel's GPUs, from cocl and from OpenCL C written directly.

  intel.py --cocl build/bin/cocl --ocloc ocloc

Nothing is run. The direct kernel is compiled at the SIMD width that cocl's got, unless it requires its own.
"""

import argparse
import sys
from pathlib import Path

from intel_compiler import MATRIX_WIDTHS, compile_opencl
from launches import BENCH, Launch, benchmark_launches
from printed import build_options, printed_code
from table import Row, print_table
from tools import Failure

# dg2 has no double, so nothing can be written directly to compare with.
NEEDS_DOUBLE = {("dg2", "double_options")}


def compare(name: str, launch: Launch, gpu: str, options: argparse.Namespace) -> Row:
    code = printed_code(options.cocl, launch, "+".join([f"intel-{gpu}", *options.features]))
    # The runtime asks for addresses of 64 bits, where the direct code gets offsets of 32 on dg2.
    addressing = [] if options.short_offsets else ["-cl-intel-greater-than-4GB-buffer-required"]
    ours = compile_opencl(options.ocloc, code, gpu, build_options(code) + addressing)
    direct = (BENCH / "direct" / "kernels" / f"{launch.kernel}.cl").read_text()
    # Both sides divide as CUDA does.
    direct_options = ["-cl-std=CL3.0", "-cl-fp32-correctly-rounded-divide-sqrt", f"-DMATRIX_WIDTH={MATRIX_WIDTHS[gpu]}"]
    theirs = compile_opencl(options.ocloc, direct, gpu, direct_options)
    widths = f"{ours.item('simd_size')} / {theirs.item('simd_size')}"
    if ours.item("simd_size") != theirs.item("simd_size") and "reqd_sub_group_size" not in direct:
        theirs = compile_opencl(options.ocloc, direct, gpu, direct_options, ours.item("simd_size"))
    if options.keep:
        options.keep.mkdir(parents=True, exist_ok=True)
        for suffix, text in {"cl": code, "cocl.asm": ours.assembly, "direct.asm": theirs.assembly}.items():
            (options.keep / f"{name}.{gpu}.{suffix}").write_text(text)
    memory = [f"{ours.item(item)} / {theirs.item(item)}" for item in ("spill_size", "private_size")]
    return Row(ours.instructions(), theirs.instructions(), [widths, *memory])


def main() -> int:
    launches = benchmark_launches()
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--cocl", required=True, help="the compiler")
    parser.add_argument("--ocloc", default="ocloc", metavar="COMMAND", help="Intel's compiler")
    parser.add_argument("--gpu", nargs="+", choices=MATRIX_WIDTHS, default=list(MATRIX_WIDTHS))
    parser.add_argument("--only", nargs="+", choices=launches, default=list(launches), metavar="NAME")
    parser.add_argument("--features", nargs="+", default=[], metavar="NAME", help="add these to cocl's profile")
    parser.add_argument("--short-offsets", action="store_true", help="let cocl's code have offsets of 32 bits too")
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
        print_table(gpu, "direct", ["own widths", "spill bytes", "private bytes"], rows, failures)
        passed &= not failures
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
