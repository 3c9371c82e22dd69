#!/usr/bin/env python3
"""Count the instructions that the benchmark's kernels execute on an emulated AMD GPU, from cocl and as HIP.

  amd.py --cocl build/bin/cocl --rocm /opt/rocm --tinygrad FOLDER

The exit status is 0 only if every kernel ran, and the two sides' results agree.
"""

import argparse
import pickle
import sys
from dataclasses import replace
from pathlib import Path

from amd_compiler import WAVE_SIZES, Kernel, compile_hip, compile_opencl
from emulator import Emulator, Outcome, emulator_parser
from launches import Buffer, Launch, benchmark_launches
from printed import printed_code
from table import TEXTURES, Row, print_table
from tools import Failure, cached


def outcome_of(emulator: Emulator, kernel: Kernel, launch: Launch, from_cocl: bool) -> Outcome:
    inputs = [value.content if isinstance(value, Buffer) else value for value in (*launch.arguments, launch.constants)]
    scripts = [path.read_text() for path in sorted(Path(__file__).parent.glob("emulator*.py"))]
    key = (kernel, launch.grid, launch.block, inputs, scripts)
    outcome: Outcome = pickle.loads(cached(key, lambda: pickle.dumps(emulator.run(kernel, launch, from_cocl))))
    return outcome


def check_results(launch: Launch, ours: Outcome, theirs: Outcome) -> None:
    before = [value.content for value in launch.arguments if isinstance(value, Buffer)]
    if before == [buffer.content for buffer in theirs.buffers]:
        raise Failure("HIP's kernel wrote nothing")
    for number, (our_buffer, their_buffer) in enumerate(zip(ours.buffers, theirs.buffers, strict=True)):
        for index, (got, want) in enumerate(zip(our_buffer.values(), their_buffer.values(), strict=True)):
            if not abs(got - want) <= launch.tolerance * max(1, abs(want)):
                raise Failure(f"element {index} of buffer {number} is {got} from cocl and {want} from HIP")


def compare(name: str, launch: Launch, gpu: str, emulator: Emulator, options: argparse.Namespace) -> Row:
    code = printed_code(options.cocl, launch, "+".join([f"amd-{gpu}", *options.features]))
    ours = compile_opencl(code, gpu, options.rocm)
    theirs = compile_hip(launch.source, launch.kernel, gpu, options.rocm)
    if options.keep:
        options.keep.mkdir(parents=True, exist_ok=True)
        for suffix, text in {"cl": code, "cocl.s": ours.assembly, "hip.s": theirs.assembly}.items():
            (options.keep / f"{name}.{gpu}.{suffix}").write_text(text)
    their_block = launch.wave64_block if launch.wave64_block and WAVE_SIZES[gpu] == 64 else launch.block
    their_outcome = outcome_of(emulator, theirs, replace(launch, block=their_block), from_cocl=False)
    our_outcome = outcome_of(emulator, ours, launch, from_cocl=True)
    if options.instructions:
        for instruction in sorted(our_outcome.executed | their_outcome.executed):
            if (counts := (our_outcome.executed[instruction], their_outcome.executed[instruction]))[0] != counts[1]:
                print(f"{name}: {instruction} {counts[0]} against {counts[1]}")
    check_results(launch, our_outcome, their_outcome)
    return Row(our_outcome.total(), their_outcome.total(), [f"{ours.scratch_bytes()} / {theirs.scratch_bytes()}"])


def main() -> int:
    launches = benchmark_launches()
    del launches[TEXTURES]  # the emulator has no texture units
    parser = emulator_parser(__doc__)
    parser.add_argument("--gpu", nargs="+", choices=WAVE_SIZES, default=list(WAVE_SIZES))
    parser.add_argument("--only", nargs="+", choices=launches, default=list(launches), metavar="NAME")
    parser.add_argument("--features", nargs="+", default=[], metavar="NAME", help="add these to cocl's profile")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="write the OpenCL C and the assembly here")
    parser.add_argument("--instructions", action="store_true", help="list the instructions whose counts differ")
    options = parser.parse_args()
    emulator = Emulator(options.tinygrad)
    passed = True
    for gpu in options.gpu:
        rows, failures = {}, {}
        for name in options.only:
            try:
                rows[name] = compare(name, launches[name], gpu, emulator, options)
            except Failure as failure:
                failures[name] = str(failure)
        print_table(gpu, "HIP", ["scratch bytes"], rows, failures)
        passed &= not failures
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
