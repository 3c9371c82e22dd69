"""A small launch of each benchmark kernel. Blocks are the benchmark's own, and loops run long enough to matter."""

import random
import struct
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

BENCH = Path(__file__).resolve().parent.parent
Size = tuple[int, int, int]


class Buffer:
    """Device memory, as elements of one of the `struct` module's formats, such as "f" or "e"."""

    def __init__(self, element: str, values: Iterable[float]) -> None:
        listed = list(values)
        self.element = element
        self.content = struct.pack(f"{len(listed)}{element}", *listed)

    def values(self) -> list[float]:
        return [value for (value,) in struct.iter_unpack(self.element, self.content)]


Argument = Buffer | int | float


@dataclass
class Launch:
    source: Path
    kernel: str
    grid: Size
    block: Size
    arguments: list[Argument]  # with a struct as its fields
    constants: Buffer | None = None  # the one __constant__ variable
    tolerance: float = 0  # between two compilers' results, relative to the larger of 1 and the result
    wave64_block: Size | None = None  # where the source needs another block if warpSize is 64
    cocl_order: list[int] | None = None  # of the arguments, since cocl takes a struct's fields as it reads them
    facts: list[str] = field(default_factory=list)  # for cocl's --launch, besides those of the block


def uniform(count: int, seed: int, element: str = "f") -> Buffer:
    generator = random.Random(seed)
    return Buffer(element, (generator.random() for _ in range(count)))


def zeros(count: int, element: str = "f") -> Buffer:
    return Buffer(element, [0] * count)


def eighths(count: int, seed: int) -> Buffer:
    """Halves whose products and sums are exact."""
    generator = random.Random(seed)
    return Buffer("e", (generator.randint(-8, 8) / 8 for _ in range(count)))


def sparse_matrix(rows: int) -> list[Argument]:
    generator = random.Random(1)
    starts = [0]
    for _ in range(rows):
        starts.append(starts[-1] + generator.randrange(24))
    columns = Buffer("i", (generator.randrange(rows) for _ in range(starts[-1])))
    return [rows, Buffer("i", starts), columns, uniform(starts[-1], 2)]


def benchmark_launches() -> dict[str, Launch]:
    def launch(stem: str, kernel: str, block: Size, *arguments: Argument, tolerance: float = 1e-5) -> Launch:
        return Launch(BENCH / f"{stem}.cu", kernel, (1, 1, 1), block, list(arguments), tolerance=tolerance)

    def square(side: int) -> list[Argument]:
        return [uniform(side * side, 1), uniform(side * side, 2), zeros(side * side), side]

    row = (256, 1, 1)
    options = [uniform(128, 1, "d"), uniform(128, 2, "d"), zeros(128, "d")]
    samples = [uniform(4096, 1), uniform(4096, 2)]
    pairs = [uniform(512, 1, "e"), uniform(2 * 513, 2, "e"), zeros(512, "e")]
    product = [eighths(64 * 512, 1), eighths(64 * 512, 2), zeros(64 * 512)]
    launches = {
        "constant_convolution": launch("constant", "convolution", (32, 8, 1), uniform(256, 1), zeros(256), 32, 8, 3),
        "double_options": launch("math", "optionPrices", (128, 1, 1), *options, 16, 128, tolerance=1e-12),
        "half2_polynomial": launch("half", "polynomial", row, *pairs, 512, 256, tolerance=0),
        "histogram": launch("reductions", "histogram", row, *samples, zeros(4096), 4096, 4096),
        "naive_gemm": launch("naive", "naiveGemm", (16, 16, 1), *square(128)),
        "nbody": launch("tiled", "nbody", row, uniform(4 * 256, 1), zeros(4 * 256), 256, tolerance=1e-4),
        "permute": launch("naive", "permute", row, uniform(420, 1), zeros(420), 7, 12, 5, 420),
        "sgemm": launch("tiled", "sgemm", (32, 32, 1), *square(256)),
        "shuffle_reduction": launch("shuffle", "shuffleReduction", row, uniform(512, 1), zeros(1), 512),
        "spmv": launch("irregular", "spmv", (128, 1, 1), *sparse_matrix(128), uniform(128, 3), zeros(128)),
        "stencil": launch("streaming", "stencil", (32, 4, 2), uniform(32**3, 1), zeros(32**3), 32, 0.4, 0.1),
        "texture_resize": launch("texture", "enlarge", (32, 8, 1)),
        "transcendental": launch("math", "transcendental", row, uniform(256, 1), zeros(256), 32, 256, tolerance=2e-5),
        "transpose": launch("streaming", "transpose", (32, 8, 1), uniform(1024, 1), zeros(1024), 32),
        "tree_reduction": launch("reductions", "treeReduction", row, uniform(512, 1), zeros(1), 512),
        "triad": launch("streaming", "triad", row, zeros(256), uniform(256, 1), uniform(256, 2), 3.0, 256),
        "wmma_gemm": launch("wmma", "wmmaGemm", (128, 1, 1), *product, 512, tolerance=0),
    }
    launches["constant_convolution"].constants = uniform(15 * 15, 2)
    launches["spmv"].cocl_order = [0, 1, 3, 2, 4, 5]
    launches["stencil"].grid = (1, 2, 4)  # so that most waves are inside the cube, as in the benchmark
    launches["wmma_gemm"].wave64_block = row
    return launches
