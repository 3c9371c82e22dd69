#!/usr/bin/env python3
"""Run the test suite's kernels for warp operations and matrix units on the emulator of AMD's GPUs.

  amd_warps.py --cocl build/bin/cocl --rocm /opt/rocm --tinygrad FOLDER

Each thread of those kernels gives the number of wrong results that it has found.
"""

import re
import sys

from amd_compiler import WAVE_SIZES, compile_opencl
from emulator import Emulator, emulator_parser
from launches import BENCH, Buffer, Launch
from printed import printed_code

THREADS = {"warp/absent_lanes.cu": 96, "ptx/fragment_chains.cu": 64}


def launches() -> list[Launch]:
    found = []
    for name, threads in THREADS.items():
        source = BENCH.parent / "programs" / name
        for kernel in re.findall(r"^__global__ void (\w+)", source.read_text(), flags=re.MULTILINE):
            found.append(Launch(source, kernel, (1, 1, 1), (threads, 1, 1), [Buffer("I", [1] * threads), 2]))
    return found


def main() -> int:
    parser = emulator_parser(__doc__)
    options = parser.parse_args()
    emulator = Emulator(options.tinygrad)
    passed = True
    for gpu in WAVE_SIZES:
        for launch in launches():
            code = printed_code(options.cocl, launch, f"amd-{gpu}")
            wrong = sum(emulator.run(compile_opencl(code, gpu, options.rocm), launch).buffers[0].values())
            print(f"{gpu}: {wrong} wrong results in {code.splitlines()[0].removeprefix('// ')}")
            passed &= wrong == 0
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
