#!/usr/bin/env python3
"""Check the device library's code for AMD's GPUs against its portable code and Python's math, on the emulator.

  amd_intrinsics.py --cocl build/bin/cocl --rocm /opt/rocm --tinygrad FOLDER

The emulator does not round its exponentials as the hardware does, so this finds wrong formulas and not lost ulps.
"""

import ctypes
import math
import random
import sys
from collections.abc import Callable
from pathlib import Path

from amd_compiler import WAVE_SIZES, compile_opencl
from emulator import Emulator, emulator_parser
from launches import Buffer, Launch, zeros
from printed import printed_code

THREADS, MOST_ROWS = 256, 10
LEAST_FLOAT = 2.0**-149


def launches() -> list[Launch]:
    generator = random.Random(1)

    def launch(kernel: str, inputs: list[Buffer], tolerance: float = 0) -> Launch:
        rows = zeros(MOST_ROWS * len(inputs[0].values()), inputs[0].element)
        source = Path(__file__).resolve().with_name("intrinsics.cu")
        return Launch(source, kernel, (1, 1, 1), (THREADS, 1, 1), [*inputs, rows], tolerance=tolerance)

    def half(share_of_edges: float) -> float:
        edges = [0.0, -0.0, math.inf, math.nan, 2.0**-24, -(2.0**-15), 65504]
        return generator.choice(edges) if generator.random() < share_of_edges else generator.uniform(-4, 4)

    def floats(edges: list[float], low: float, high: float, powers: bool) -> Buffer:
        usual = (generator.uniform(low, high) for _ in range(THREADS - len(edges)))
        return Buffer("f", [*edges, *(2**value if powers else value for value in usual)])

    exponents = floats([math.nan, math.inf, -math.inf, 0, 200, -200], -104, 88, powers=False)
    positive = floats([math.nan, math.inf, 0, -1, 1], -149, 120, powers=True)
    return [
        launch("integers", [Buffer("I", (generator.getrandbits(32) for _ in range(THREADS))) for _ in range(3)]),
        launch("halves", [Buffer("e", (half(share) for _ in range(2 * THREADS))) for share in (0.3, 0.3, 0)]),
        launch("casts", [floats([math.nan, math.inf, -math.inf, -0.5, 2**31, -(2**31), 2**32], -6e9, 6e9, False)]),
        launch("floats", [exponents, positive, floats([math.inf, 0], -10, 127, powers=True)], tolerance=2e-6),
    ]


def float_rows(exponents: Buffer, positives: Buffer, angles: Buffer) -> list[float]:
    """The portable code is no reference for these, since the emulator divides tiny numbers wrongly."""

    def rounded(x: float) -> float:
        return ctypes.c_float(x).value

    def of_positive(function: Callable[[float], float], of_zero: float) -> list[float]:
        return [function(x) if x > 0 else of_zero if x == 0 else math.nan for x in positives.values()]

    powers = [(math.e, 1), (10, 0.25), (2, 1.5), (2, rounded(math.log2(math.e)))]
    rows = [math.pow(base, rounded(x * factor)) for base, factor in powers for x in exponents.values()]
    rows += of_positive(math.log2, -math.inf) + of_positive(math.log, -math.inf)
    rows += of_positive(lambda x: x**-0.5, math.inf)
    rows += [rounded(3 * x) / x if x != 0 else math.nan for x in positives.values()]
    rows += [math.sin(x) if math.isfinite(x) else math.nan for x in angles.values()]
    return [rounded(x) for x in (*rows, *map(math.tanh, exponents.values()))]


def agree(got: float, want: float, tolerance: float) -> bool:
    if math.isnan(want):
        return math.isnan(got)
    if tolerance == 0:
        return got == want and math.copysign(1, got) == math.copysign(1, want)
    return math.isclose(got, want, rel_tol=tolerance, abs_tol=LEAST_FLOAT)


def main() -> int:
    parser = emulator_parser(__doc__)
    options = parser.parse_args()
    emulator = Emulator(options.tinygrad)
    passed = True
    for gpu in WAVE_SIZES:
        for launch in launches():
            codes = (printed_code(options.cocl, launch, profile) for profile in (f"amd-{gpu}", "portable"))
            ours, plain = (emulator.run(compile_opencl(code, gpu, options.rocm), launch) for code in codes)
            wanted = float_rows(*ours.buffers[:3]) if launch.kernel == "floats" else plain.buffers[-1].values()
            pairs = list(zip(ours.buffers[-1].values(), wanted, strict=True))
            wrong = [index for index, pair in enumerate(pairs) if not agree(*pair, launch.tolerance)]
            counts = f"{ours.total()} instructions, against {plain.total()} portable ones"
            print(f"{gpu} {launch.kernel}: {len(wrong)} results differ; {counts}")
            for index in wrong[:8]:
                row, column = divmod(index, len(pairs) // MOST_ROWS)
                print(f"  row {row}, column {column}: {pairs[index][0]}, not {pairs[index][1]}")
            passed &= not wrong
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
