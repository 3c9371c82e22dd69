"""Kernels with random divergence, exits, barriers, warp operations, lockstep and waits, whose result is defined."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import IntEnum
from random import Random

import lockstep
import waits
from phrases import Phrases
from source_tree import Node, fixed

FLAGS: list[str] = []
VARIABLES = ["a", "b", "c"]
SHAPES = ["32", "64", "96", "128", "48", "70", "7", "16, 4", "10, 3, 3", "8, 4", "1, 40", "33, 2", "32, 3"]
MOST_LINES = 120  # of a kernel in lockstep, which waits at nearly every line; PoCL takes minutes to build a longer one
GEOMETRY = """\
const unsigned t = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
const unsigned threads = blockDim.x * blockDim.y * blockDim.z, lane = t % 32, warp = t / 32;"""
SAVE = "out[blockIdx.x * kMostThreads + t] = mix(mix(a, b), c);"


class Level(IntEnum):
    """Which threads are sure to agree on a value, or to reach a statement together."""

    BLOCK = 0
    WARP = 1
    LANE = 2


@dataclass(frozen=True)
class Place:
    """What a statement may do where it stands."""

    level: Level = Level.BLOCK
    mask: str | None = "kFull"  # the lanes that reach it or have exited, if that is known
    values: tuple[tuple[str, Level], ...] = (
        ("parameter", Level.BLOCK),
        ("blockIdx.x", Level.BLOCK),
        ("warp", Level.WARP),
        ("lane", Level.LANE),
        *((name, Level.LANE) for name in VARIABLES),
    )
    depth: int = 0
    in_kernel: bool = True

    def inside(self, level: Level, value: str | None = None) -> "Place":
        values = (*self.values, (value, level)) if value else self.values
        return replace(self, level=max(self.level, level), values=values, depth=self.depth + 1)


class Generator:
    def __init__(self, random: Random, name: str, in_lockstep: bool) -> None:
        self.random = random
        self.name = name
        self.functions: list[Node] = []
        self.names = 0
        # Each kernel leaves some features out, since the translator picks cheaper forms for simpler kernels.
        simple = [self.assignment, self.branch, self.loop]
        optional = [self.early_exit, self.call, self.barrier, self.block_exchange, self.shuffle, self.collective]
        optional += [self.warp_exchange, self.split_shuffle, self.uniform_result, self.merged_loops, self.partly_set]
        self.kinds: list[Callable[[Place], Node | None]] = [*simple, *random.sample(optional, random.randint(0, 9))]
        if in_lockstep:
            self.kinds += random.choices([self.lockstep_exchange, self.lockstep_exchange, self.wait], k=4)
        self.levels = random.choice([list(Level), list(Level), [Level.BLOCK], [Level.BLOCK, Level.WARP]])

    def fresh(self, prefix: str) -> str:
        self.names += 1
        return f"{prefix}{self.names}"

    def value(self, place: Place, level: Level = Level.LANE) -> str:
        names = [name for name, its_level in place.values if its_level <= level]
        own = [name for name, its_level in place.values if its_level == level]
        return f"mix({self.random.choice(own)}, {self.random.choice(names)} + {self.random.randrange(1000)})"

    def condition(self, place: Place, level: Level) -> str:
        plain = {
            Level.BLOCK: ["blockIdx.x != 1", "parameter % 2 == 0"],
            Level.WARP: ["warp == 0", "t < 64", "t >= 32"],
            Level.LANE: ["lane == 0", "t < 40", "t % 2 == 1", "threadIdx.x < 5", "threadIdx.y == 0"],
        }
        if self.random.random() < 0.4:
            return self.random.choice(plain[level])
        return f"{self.value(place, level)} % 8 < {self.random.randint(1, 7)}"

    def update(self, value: str) -> str:
        variable = self.random.choice(VARIABLES)
        return f"{variable} = mix({variable}, {value});"

    def statements(self, place: Place, count: int) -> list[Node]:
        made: list[Node] = []
        while len(made) < count:
            if node := self.random.choice(self.kinds)(place):
                made.append(node)
        return made

    def body(self, place: Place) -> list[Node]:
        return self.statements(place, self.random.randint(1, 3))

    def assignment(self, place: Place) -> Node:
        return Node(self.update(self.value(place)))

    def branch(self, place: Place) -> Node | None:
        if place.depth >= 3:
            return None
        level = self.random.choice(self.levels)
        condition, inner = self.condition(place, level), place.inside(level)
        setup, masks = "", [place.mask, place.mask]
        if level == Level.LANE:
            style = self.random.choice(["ballot", "ballot", "constant", "unknown"]) if place.mask else "unknown"
            if style == "ballot":
                taken, lanes = self.fresh("taken"), self.fresh("lanes")
                setup = f"const bool {taken} = {condition};\n"
                setup += f"const unsigned {lanes} = __ballot_sync({place.mask}, {taken});\n"
                condition = taken
            else:
                lanes = self.random.choice(["0xFFFFU", "0xAAAAAAAAU", "0x1FU", "0xFF00FF00U"])
                condition = f"has({lanes}, lane)" if style == "constant" else condition
            masks = [None, None] if style == "unknown" else [f"({place.mask} & {sign}{lanes})" for sign in ("", "~")]
        arms = [fixed(f"{setup}if ({condition}) {{", self.body(replace(inner, mask=masks[0])), "}")]
        if self.random.random() < 0.5:
            arms.append(Node("else {", self.body(replace(inner, mask=masks[1])), "}"))
        return Node("", arms)

    def loop(self, place: Place) -> Node | None:
        if place.depth >= 3:
            return None
        level, counter = self.random.choice(self.levels), self.fresh("i")
        inner = place.inside(level, counter)
        head = f"for (unsigned {counter} = 0, end = {self.value(place, level)} % 4; {counter} < end; ++{counter}) {{"
        jump = f"if ({self.condition(inner, level)}) {self.random.choice(['break', 'continue'])};"
        if level < Level.LANE or not place.mask or self.random.random() < 0.3:
            inner = inner if level < Level.LANE else replace(inner, mask=None)
            return Node(head, [*self.body(inner), Node(jump), *self.statements(inner, self.random.randint(0, 1))], "}")
        lanes = self.fresh("lanes")
        head = (
            f"for (unsigned {counter} = 0, end = {self.value(place)} % 4, {lanes} = {place.mask};; ++{counter}) {{\n"
            f"  {lanes} = __ballot_sync({lanes}, {counter} < end);\n  if ({counter} >= end) break;"
        )
        return Node(head, self.body(replace(inner, mask=lanes)), "}")

    def merged_loops(self, place: Place) -> Node | None:
        """Lanes in different rounds of the outer loop stand at one operation, with different masks."""
        if place.depth >= 3 or not place.mask or Level.LANE not in self.levels:
            return None
        outer, step, lanes = self.fresh("round"), self.fresh("step"), self.fresh("lanes")
        inner = replace(place.inside(Level.LANE, outer), mask=lanes)
        head = (
            f"for (unsigned {outer} = 0, {step} = 0, {lanes} = {place.mask}; {outer} < parameter + 2;) {{\n"
            f"  const bool goesOn = {step} < mix(lane, {outer} + {self.random.randrange(1000)}) % 4;\n"
            f"  {lanes} = __ballot_sync({lanes}, goesOn);\n  {self.update(lanes)}"
        )
        advance = f"{lanes} = goesOn ? {lanes} : {place.mask};\n{step} = goesOn ? {step} + 1 : 0;\n{outer} += !goesOn;"
        return Node(head, [Node("if (goesOn) {", self.body(inner), "}"), fixed(advance)], "}")

    def partly_set(self, place: Place) -> Node | None:
        """Only some threads give a variable a value, and only those read it after other statements."""
        if place.depth >= 3:
            return None
        name, is_set = self.fresh("partial"), self.fresh("isSet")
        condition, value = self.condition(place, Level.LANE), self.value(place, self.random.choice(list(Level)))
        before = f"const bool {is_set} = {condition};\nunsigned {name};\nif ({is_set}) {name} = opaque({value});"
        after = f"if ({is_set}) {self.update(name)}"
        return Node("{", [fixed(before), *self.body(place.inside(place.level)), Node(after)], "}")

    def early_exit(self, place: Place) -> Node:
        level = self.random.choice(list(Level))
        leave = "return;" if place.in_kernel else "exitThread();"
        return Node(f"if ({self.condition(place, level)} && {self.value(place, level)} % 3 == 0) {{ {SAVE} {leave} }}")

    def call(self, place: Place) -> Node | None:
        if place.depth >= 3 or not place.mask:
            return None
        name = self.fresh(f"{self.name}Part")
        body = self.body(Place(place.level, "mask", depth=place.depth + 1, in_kernel=False))
        references = ", ".join(f"unsigned& {variable}" for variable in VARIABLES)
        inlining = self.random.choice(["", "__noinline__ "])
        parameters = f"Shared& shared, unsigned* out, unsigned parameter, unsigned mask, {references}"
        head = f"DEVICE {inlining}void {name}({parameters}) {{"
        self.functions.append(Node(head, [fixed(GEOMETRY), *body], "}"))
        return Node(f"{name}(shared, out, parameter, {place.mask}, {', '.join(VARIABLES)});")

    def barrier(self, place: Place) -> Node | None:
        if place.level > Level.BLOCK:
            return None
        form = self.random.choice(["", "_count", "_and", "_or"])
        vote = f"__syncthreads{form}({self.condition(place, Level.LANE)})"
        return Node(self.update(vote if form == "_count" else f"{vote} != 0") if form else "__syncthreads();")

    def block_exchange(self, place: Place) -> Node | None:
        if place.level > Level.BLOCK:
            return None
        write, read = self.random.choice(
            [
                (f"shared.cells[t] = {self.value(place)};", f"shared.cells[{self.value(place)} % threads]"),
                (f"atomicAdd(&shared.sum, {self.value(place)});", "shared.sum"),
            ]
        )
        return Node(f"{write}\n__syncthreads();\n{self.update(read)}\n__syncthreads();")

    def uniform_result(self, place: Place) -> Node | None:
        """Flow that is uniform only because it depends on what the threads have agreed on."""
        if place.depth >= 3 or place.level == Level.LANE:
            return None
        name, level = self.fresh("agreed"), self.random.choice([place.level, Level.WARP])
        vote = self.condition(place, Level.LANE)
        result = f"__syncthreads_count({vote})" if level == Level.BLOCK else f"__ballot_sync(kFull, {vote})"
        return Node(
            f"if (const unsigned {name} = {result}; {name} % 3 != 1) {{", self.body(place.inside(level, name)), "}"
        )

    def when_present(self, place: Place, source: str, before: str, after: str = "") -> Node:
        """Uses `got`, which `before` defines, only if its source lane took part."""
        use = f"if (has(__ballot_sync({place.mask}, true), {source})) {self.update('got')}"
        return Node("{", [fixed(f"{before}\n{use}\n{after}")], "}")

    def shuffle(self, place: Place) -> Node | None:
        if not place.mask:
            return None
        width, step = self.random.choice([32, 32, 16, 4]), self.random.choice([1, 2, 3, 16])
        form, operand, source = self.random.choice(
            [
                ("", "pick", f"lane / {width} * {width} + pick % {width}"),
                ("_up", step, f"lane % {width} >= {step} ? lane - {step} : lane"),
                ("_down", step, f"lane % {width} + {step} < {width} ? lane + {step} : lane"),
                ("_xor", step % width, f"lane ^ {step % width}"),
            ]
        )
        pick = "" if form else f"const unsigned pick = {self.value(place)} % 32;\n"
        call = f"__shfl{form}_sync({place.mask}, {self.value(place)}, {operand}, {width})"
        return self.when_present(place, source, f"{pick}const unsigned got = {call};")

    def split_shuffle(self, place: Place) -> Node | None:
        """Lanes meet although they are in different branches."""
        if not place.mask or self.random.random() < 0.5:
            return None
        first, second = (f"__shfl_xor_sync({place.mask}, {self.value(place)}, 1, 32)" for _ in range(2))
        before = f"unsigned got;\nif ({self.condition(place, Level.LANE)}) got = {first};\nelse got = 3 * {second};"
        return self.when_present(place, "lane ^ 1", before)

    def warp_exchange(self, place: Place) -> Node | None:
        if not place.mask:
            return None
        before = (
            f"const unsigned pick = {self.value(place)} % 32;\nshared.warpCells[t] = {self.value(place)};\n"
            f"__syncwarp({place.mask});\n"
            f"const unsigned got = has({place.mask}, pick) ? shared.warpCells[t - lane + pick] : 0;"
        )
        return self.when_present(place, "pick", before, f"__syncwarp({place.mask});")

    def phrases(self, place: Place) -> Phrases:
        return Phrases(
            random=self.random,
            fresh=self.fresh,
            update=self.update,
            value=lambda: self.value(place),
            common_value=lambda: self.value(place, Level.BLOCK),
            condition=lambda: self.condition(place, Level.LANE),
        )

    def lockstep_exchange(self, place: Place) -> Node | None:
        if not place.mask:
            return None
        if self.early_exit in self.kinds:
            return lockstep.exchange(self.phrases(place), f"__ballot_sync({place.mask}, true)")
        return lockstep.exchange(self.phrases(place), f"{place.mask} & lanesOfWarp(warp, threads)")

    def wait(self, place: Place) -> Node | None:
        return waits.wait(self.phrases(place)) if place.level == Level.BLOCK else None

    def collective(self, place: Place) -> Node | None:
        if not place.mask:
            return None
        vote, value = self.condition(place, Level.LANE), self.value(place)
        calls = [f"__ballot_sync({place.mask}, {vote})", f"__match_any_sync({place.mask}, {value} % 4)"]
        calls += [f"__{name}_sync({place.mask}, {vote}) != 0" for name in ("any", "all")]
        calls += [f"__reduce_{name}_sync({place.mask}, {value})" for name in ("add", "max", "xor")]
        return Node(self.update(self.random.choice(calls)))

    def kernel(self) -> Node:
        setup = f"SHARED Shared shared;\n{GEOMETRY}\nunsigned a = t, b = parameter, c = blockIdx.x;"
        if self.block_exchange in self.kinds:
            setup += "\nshared.cells[t] = 0;\nif (t == 0) shared.sum = 0;\n__syncthreads();"
        body = [fixed(setup), *self.statements(Place(), self.random.randint(3, 7)), fixed(SAVE)]
        kernel = fixed(f"GLOBAL void {self.name}(unsigned* out, unsigned parameter) {{", body, "}")
        return fixed("", [*self.functions, kernel])


def generate(seed: int) -> Node:
    random = Random(seed)
    in_lockstep = random.random() < 0.75
    while True:
        kernel = Generator(random, f"kernel{seed}", in_lockstep).kernel()
        if not in_lockstep or len(list(kernel.lines())) <= MOST_LINES:
            return kernel


def source(cases: dict[int, Node]) -> str:
    """The kernels stand twice: for the device, and where their calls find the model."""
    text = "\n\n".join(case.text() for case in cases.values())
    on_device = text.replace("GLOBAL", "__global__").replace("DEVICE", "__device__").replace("SHARED", "__shared__")
    in_model = text.replace("GLOBAL ", "").replace("DEVICE ", "").replace("SHARED", "static")
    runs = [
        f'  compare("seed {seed}", device::kernel{seed}, model::kernel{seed}, dim3({shape}), {parameter});\n'
        for seed in cases
        for parameter, shape in enumerate(Random(seed).sample(SHAPES, 2))
    ]
    return (
        f'#include "warp_kernels.h"\n\nnamespace device {{\n{on_device}\n}}\n\nnamespace model {{\n{in_model}\n}}\n\n'
        f"int main() {{\n{''.join(runs)}  return finish();\n}}\n"
    )
