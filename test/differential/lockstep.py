"""Lanes that exchange values through memory with nothing but their warp's lockstep to order them.

Each lane has a cell, and each step reads or writes cells of its warp. `inLockstep` does nothing on the device, and is a
`__syncwarp` in the model.
"""

from dataclasses import dataclass, replace

from phrases import GLOBAL_CELLS, Phrases
from source_tree import Node, fixed

MEMORIES = ["shared.lockstepCells", "dynamicCells()", GLOBAL_CELLS]
PATTERNS = ["0xFFFFU", "0xAAAAAAAAU", "0x1U", "0x80000020U", "0xFF00FF00U"]


@dataclass(frozen=True)
class Lanes:
    running: str  # the mask of those that take the step
    reachable: str  # and of those whose cells they may use, which no lane in another branch does
    depth: int = 0


class Exchange:
    def __init__(self, phrases: Phrases) -> None:
        self.phrases = phrases
        self.random = phrases.random
        self.is_volatile = self.random.random() < 0.4
        self.cells = phrases.fresh("cells")

    def end_of_step(self, lanes: Lanes) -> str:
        return f"inLockstep({lanes.running});" + ("" if self.is_volatile else " compilerFence();")

    def cell(self, lane: str) -> str:
        return f"{self.cells}[t]" if lane == "lane" else f"{self.cells}[t - lane + ({lane})]"

    def permuted_lane(self) -> str:
        """A different one for each lane."""
        step = self.random.choice([1, 2, 5, 16, "parameter + 1", "blockDim.x"])
        return self.random.choice([f"(lane ^ ({step})) % 32", f"(lane + {step}) % 32", f"lane - ({step})", "31 - lane"])

    def any_lane(self) -> str:
        others = [f"{self.phrases.value()} % 32", f"{self.phrases.common_value()} % 32", "lane / 8 * 8", "5"]
        return self.random.choice([self.permuted_lane(), self.random.choice(others)])

    def guard(self, lanes: Lanes, lane: str) -> str:
        exists = "true" if lane == "lane" else f"({lane}) < 32 && has({lanes.reachable}, {lane})"
        return f"{exists} && {self.phrases.condition()}" if self.random.random() < 0.3 else exists

    def store(self, lanes: Lanes) -> Node:
        lane = self.random.choice(["lane", self.permuted_lane()])
        return Node(
            f"if ({self.guard(lanes, lane)}) {self.cell(lane)} = {self.phrases.value()};\n{self.end_of_step(lanes)}"
        )

    def load(self, lanes: Lanes) -> Node:
        lane = self.random.choice(["lane", self.any_lane(), self.any_lane()])
        return Node(f"if ({self.guard(lanes, lane)}) {self.phrases.update(self.cell(lane))}\n{self.end_of_step(lanes)}")

    def accumulate(self, lanes: Lanes) -> Node:
        """All lanes read before any writes, as in a reduction or a scan."""
        lane, takes = self.any_lane(), self.phrases.fresh("takes")
        return Node(
            f"{{\n  const bool {takes} = {self.guard(lanes, lane)};\n"
            f"  const unsigned got = {takes} ? {self.cell(lane)} : 0;\n  inLockstep({lanes.running});\n"
            f"  if ({takes}) {self.cell('lane')} = mix({self.cell('lane')}, got);\n}}\n{self.end_of_step(lanes)}"
        )

    def atomic(self, lanes: Lanes) -> Node:
        lane, name = self.phrases.fresh("target"), self.random.choice(["Add", "Xor", "Max"])
        target = f"has({lanes.reachable}, pick) ? pick : lane"
        return Node(
            f"{{\n  const unsigned pick = ({self.any_lane()}) % 32, {lane} = {target};\n"
            f"  atomic{name}(const_cast<unsigned*>(&{self.cell(lane)}), {self.phrases.value()});\n"
            f"  inLockstep({lanes.running});\n  {self.phrases.update(self.cell(lane))}\n}}\n{self.end_of_step(lanes)}"
        )

    def branch(self, lanes: Lanes) -> Node:
        pattern = self.random.choice(PATTERNS)
        taken, others = (f"({lanes.running} & {sign}{pattern})" for sign in ("", "~"))
        has_else = self.random.random() < 0.4
        inner = Lanes(taken, taken if has_else else lanes.reachable, lanes.depth + 1)
        arms = [fixed(f"if (has({pattern}, lane)) {{", self.steps(inner), "}")]
        if has_else:
            arms.append(Node("else {", self.steps(replace(inner, running=others, reachable=others)), "}"))
        return Node("", arms, self.end_of_step(lanes))

    def loop(self, lanes: Lanes) -> Node:
        counter = self.phrases.fresh("i")
        rounds, running = self.random.choice(
            [("parameter + 2", lanes.running), ("lane % 4", f"({lanes.running} & lanesInRound({counter}))")]
        )
        head = f"for (unsigned {counter} = 0; {counter} < {rounds}; ++{counter}) {{"
        body = self.steps(Lanes(running, lanes.reachable, lanes.depth + 1))
        return Node(head, body, f"}}\n{self.end_of_step(lanes)}")

    def steps(self, lanes: Lanes) -> list[Node]:
        kinds = [self.store, self.store, self.load, self.load, self.accumulate, self.atomic]
        kinds += [self.branch, self.loop] if lanes.depth < 2 else []
        return [self.random.choice(kinds)(lanes) for _ in range(self.random.randint(1, 3))]

    def statement(self, present: str) -> Node:
        name = self.phrases.fresh("present")
        lanes = Lanes(name, name)
        setup = (
            f"const unsigned {name} = {present};\ncompilerFence();\n"
            f"{'volatile ' if self.is_volatile else ''}unsigned* const {self.cells} = {self.random.choice(MEMORIES)};\n"
            f"{self.cell('lane')} = {self.phrases.value()};\n{self.end_of_step(lanes)}"
        )
        return Node("{", [fixed(setup), *self.steps(lanes), self.load(lanes), fixed("compilerFence();")], "}")


def exchange(phrases: Phrases, present: str) -> Node:
    """`present` gives the mask of the lanes that have come, and have not exited."""
    return Exchange(phrases).statement(present)
