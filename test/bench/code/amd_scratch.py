#!/usr/bin/env python3
"""Check that the benchmark's kernels compile for AMD's GPUs, and keep all their values in registers.

  amd_scratch.py --cocl build/bin/cocl --rocm /opt/rocm
"""

import argparse
import sys
from pathlib import Path

from amd_compiler import WAVE_SIZES, compile_opencl
from launches import benchmark_launches
from printed import printed_code
from tools import Failure


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--cocl", required=True, help="the compiler")
    parser.add_argument("--rocm", type=Path, required=True, help="holds AMD's device libraries")
    options = parser.parse_args()
    passed = True
    for gpu in WAVE_SIZES:
        for name, launch in benchmark_launches().items():
            try:
                kernel = compile_opencl(printed_code(options.cocl, launch, f"amd-{gpu}"), gpu, options.rocm)
                if kernel.scratch_bytes() != 0:
                    raise Failure(f"it takes {kernel.scratch_bytes()} bytes of scratch memory")
            except Failure as failure:
                print(f"FAILED: {name} for {gpu}: {failure}")
                passed = False
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
