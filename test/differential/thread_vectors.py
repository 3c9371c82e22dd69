"""Kernels whose threads do not communicate, so that a CPU runs them in vectors.

Each mixes values and branches that all threads share with ones that count the threads and ones that are anything.
"""

from random import Random

from source_tree import Node, fixed

FLAGS = ["-fmad=false", "-Xcompiler", "-ffp-contract=off"]
BLOCKS = ["8", "13", "32", "64", "100", "16, 4", "9, 3"]
PLACES = ["beside", "beside", "inRow", "anywhere"]
# The u's start the same in all threads and the i's count them, which only some assignments keep.
VARIABLES = """u32 u0 = n, u1 = n * 5 + 1, i0 = id, i1 = id + n, v0 = in[id], v1 = v0 >> 3, v2 = id * id;
u64 wide = id;
float real = id;"""
ENDING = "beside(out, id, 0) += u0 + 3 * u1 + 5 * i0 + 7 * i1 + 11 * v0 + 13 * v1 + 17 * v2 + u32(wide % 1000003 + u64(real));"


class Generator:
    def __init__(self, random: Random) -> None:
        self.random = random
        self.loops: list[int] = []
        self.count = 0

    def pick(self, *choices: str) -> str:
        return self.random.choice(choices)

    def uniform(self) -> str:
        return self.pick("n", "u0", "u1", str(self.random.randint(1, 40)), *(f"k{loop}" for loop in self.loops))

    def counting(self) -> str:
        return self.pick("id", "i0", "i1", f"(id + {self.uniform()})", f"(id * 2 + {self.uniform()})", "(300 - id)")

    def value(self, depth: int = 2) -> str:
        if depth == 0:
            return self.pick("v0", "v1", "v2", self.counting(), self.uniform())
        a, b = self.value(depth - 1), self.value(depth - 1)
        return self.pick(
            f"({a} {self.pick('+', '-', '*', '^', '&', '|')} {b})",
            f"({a} {self.pick('+', '*', '^')} {b})",
            f"({a} {self.pick('/', '%')} ({b} | 1))",
            f"u32(int({a}) {self.pick('/', '%')} (int({b} % 64) * 4 - 126))",
            f"({a} {self.pick('<<', '>>')} {b} % 32)",
            f"u32({self.pick('int8_t', 'uint8_t', 'int16_t', 'uint16_t')}({a}) >> {self.random.randint(0, 3)})",
            f"({self.condition(0)} ? {a} : {b})",
            f"u32({self.condition(0)})",
            f"in[{self.pick(a, self.counting(), self.uniform())} % kInputs]",
            f"in[id + {self.uniform()} % 64]",
            f"{self.pick(*PLACES)}(out, id, {self.uniform()})",
        )

    def condition(self, depth: int = 1) -> str:
        return self.pick(
            f"{self.uniform()} % 3 == 0",
            f"{self.uniform()} < {self.uniform()}",
            f"{self.counting()} < {self.uniform()}",
            f"int({self.counting()}) > int({self.uniform()})",
            f"{self.value(depth)} % {self.random.randint(2, 5)} == 0",
            f"real < float({self.value(0)} % 300)",
        )

    def assignment(self) -> str:
        variable = self.pick("v0", "v1", "v2")
        index = self.pick(self.value(1), self.counting())
        return self.pick(
            f"{variable} = {variable} * 3 + {self.value()};",
            f"{variable} ^= {self.value()};",
            f"{self.pick('u0', 'u1')} += {self.uniform()};",
            f"{self.pick('i0', 'i1')} = {self.counting()} + {self.uniform()};",
            f"wide = wide * 33 + u64({self.pick('int', 'u32')}({self.counting()} + {self.pick('0x7ffffff3u', '-5u')}));",
            f"real = fminf(sqrtf(real * 3 + float({self.value(1)} % 999)) + fabsf(real - 7) / 3, 1e4f);",
            f"{self.pick(*PLACES)}(out, id, {self.pick(self.uniform(), variable)}) = {self.value()};",
            # The other lanes must neither read there nor divide.
            f"if (const u32 at = {index}; at < kInputs) {variable} += in[at];",
            f"if (const u32 by = {index} % 4; by != 0) {variable} += n / by;",
            f"{{ const uint2 pair = ((const uint2*)in)[{index} % 512]; {variable} += pair.x * 3 + pair.y; }}",
        )

    def loop(self, depth: int) -> Node:
        self.count += 1
        number = self.count
        k = f"k{number}"
        head = self.pick(
            f"u32 {k} = 0, end = {self.uniform()} % 5; {k} < end; ++{k}",
            f"u32 {k} = 0, end = {self.uniform()} % 5; {k} < end; ++{k}",
            f"u32 {k} = 0, end = {self.value(1)} % 5; {k} < end; ++{k}",
            f"u32 {k} = id; {k} < n + 100; {k} += 64",
        )
        self.loops.append(number)
        body = self.block(depth - 1)
        self.loops.pop()
        return Node(f"for ({head}) {{", body, f"}}\nafter{number}:;")

    def statement(self, depth: int) -> Node:
        kind = self.random.random()
        if depth == 0 or kind < 0.4:
            return Node(self.assignment())
        if kind < 0.55:
            jumps = ["break", "continue", f"goto after{self.random.choice(self.loops)}"] if self.loops else []
            return Node(f"if ({self.condition()}) {{ {self.assignment()} {self.pick('goto end', *jumps, *jumps)}; }}")
        if kind < 0.75:
            otherwise = [fixed("} else {"), *self.block(depth - 1)] if self.random.random() < 0.5 else []
            return Node(f"if ({self.condition()}) {{", self.block(depth - 1) + otherwise, "}")
        if kind < 0.8:
            cases = [Node(f"case {i}:", self.block(0), self.pick("break;", "break;", ";")) for i in range(3)]
            return Node(f"switch ({self.pick(self.uniform(), self.value(1))} % 4) {{", cases, "}")
        return self.loop(depth)

    def block(self, depth: int) -> list[Node]:
        return [self.statement(depth) for _ in range(self.random.randint(1, 3))]

    def program(self, name: str) -> Node:
        body = [fixed(VARIABLES), *(self.statement(3) for _ in range(4)), fixed(f"end:\n{ENDING}")]
        return fixed(f"BOTH void {name}(u32 id, u32 n, const u32* in, u32* out) {{", body, "}")


def generate(seed: int) -> Node:
    return Generator(Random(seed)).program(f"case{seed}")


def source(cases: dict[int, Node]) -> str:
    text = "\n\n".join(case.text() for case in cases.values())
    runs = "".join(
        f'  compare<case{seed}, {seed % 2 == 1:d}>("seed {seed}", dim3({BLOCKS[seed % len(BLOCKS)]}));\n' for seed in cases
    )
    return f'#include "thread_vectors.h"\n\n{text}\n\nint main() {{\n{runs}  return finish();\n}}\n'
