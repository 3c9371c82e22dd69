"""Random C++ functions with no undefined behaviour, which must give the same result on the device and on the host."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from source_tree import Node, fixed

FLAGS = ["-fmad=false", "-Xcompiler", "-fno-strict-aliasing"]
INTEGERS = [f"{sign}{bits}" for bits in (8, 16, 32, 64, 128) for sign in "iu"]
REALS = ["float", "double"]
WRITABLE = ["global.memory.bytes", "shared.memory.bytes", "local.bytes"]
POINTERS = ["p0", "p1", "global.pointer", "shared.pointer"]


def bits_of(kind: str) -> int:
    return {"float": 32, "double": 64}.get(kind) or int(kind[1:])


def as_integer(value: str, kind: str) -> str:
    return f"bitsAs<u{bits_of(kind)}>({value})" if kind in REALS else value


@dataclass(frozen=True)
class Field:
    kind: str
    name: str
    length: int = 0
    width: int = 0

    def declaration(self) -> str:
        suffix = f"[{self.length}]" if self.length else f" : {self.width}" if self.width else ""
        return f"{self.kind} {self.name}{suffix};"

    def elements(self) -> list[str]:
        return [f"{self.name}[{i}]" for i in range(self.length)] or [self.name]


class Generator:
    """Expressions have no side effects, so their order of evaluation does not matter. Loops and jumps burn fuel."""

    def __init__(self, random: Random) -> None:
        self.random = random
        self.kinds = ["u32", *random.sample(INTEGERS, 3), *random.sample(REALS, random.randint(0, 2))]
        self.integers = [kind for kind in self.kinds if kind in INTEGERS]
        self.variables = {f"v{i}": kind for i, kind in enumerate(self.kinds + random.choices(self.kinds, k=2))}
        self.fields = [self.field(f"f{i}") for i in range(random.randint(1, 5))]
        self.functions: list[str] = []
        self.labels: list[str] = []
        self.unplaced: list[str] = []

    def field(self, name: str) -> Field:
        kind, form = self.random.choice(self.kinds), self.random.random()
        if form < 0.3 and kind in INTEGERS and bits_of(kind) <= 64:
            return Field(kind, name, width=self.random.randint(2, bits_of(kind)))
        return Field(kind, name, length=self.random.randint(1, 3) if form > 0.7 else 0)

    def index(self, count: int) -> str:
        if self.random.random() < 0.4:
            return str(self.random.randrange(count))
        return (
            f"u32({self.random.choice([name for name, kind in self.variables.items() if kind in INTEGERS])}) % {count}"
        )

    def pointer(self, writing: bool) -> str:
        return self.random.choice(
            [*WRITABLE, *POINTERS, f"table[{self.index(2)}]", *([] if writing else ["constant", "view"])]
        )

    def record(self) -> str:
        owner = self.random.choice(["global", "shared"])
        return self.random.choice(["r0", "r1", "(*chosen)", f"{owner}.records[{self.index(2)}]"])

    def place(self, writing: bool) -> tuple[str, str]:
        """An object and its type."""
        form = self.random.random()
        if form < 0.55:
            return self.random.choice(list(self.variables.items()))
        if form < 0.7:
            field = self.random.choice(self.fields)
            return f"{self.record()}.{field.name}{f'[{self.index(field.length)}]' if field.length else ''}", field.kind
        if form < 0.76:
            return self.random.choice(
                [(f"local.halves[{self.index(32)}]", "u16"), (f"local.words[{self.index(16)}]", "i32")]
            )
        kind = self.random.choice(self.kinds)
        if form < 0.82 and not writing:
            return f"unaligned<{kind}>({self.pointer(writing)}, {self.index(64)})", kind
        return f"at<{kind}>({self.pointer(writing)}, {self.index(64)})", kind

    def convert(self, value: str, source: str, kind: str) -> str:
        if source in REALS:
            return f"truncated<{kind}>({value})" if kind in INTEGERS else f"{kind}(number({value}))"
        return f"{kind}({value})"

    def constant(self, kind: str) -> str:
        if kind in REALS:
            return f"{kind}({self.random.choice(['0.0', '-0.0', '1', '-2.5', '0.1', '1e30', '3e-39', '4294967296.0'])})"
        bits = min(bits_of(kind), 64)
        power = 1 << self.random.randrange(bits)
        low = self.random.choice([0, 1, 3, 10, 255, power, power - 1, self.random.getrandbits(bits)])
        shifted = f"u128({low}U) << {self.random.randrange(65)}" if bits_of(kind) == 128 else f"{low}U"
        return f"{kind}({self.random.choice(['', '', '~'])}({shifted}))"

    def expression(self, kind: str, depth: int = 2) -> str:
        if depth == 0 or self.random.random() < 0.15:
            return self.constant(kind) if self.random.random() < 0.25 else self.convert(*self.place(False), kind)
        form = self.random.random()
        if form < 0.15:
            source = self.random.choice(self.kinds)
            return self.convert(self.expression(source, depth - 1), source, kind)
        a, b = self.expression(kind, depth - 1), self.expression(kind, depth - 1)
        if form < 0.25:
            return f"({self.condition(depth - 1)} ? {a} : {b})"
        if kind in REALS:
            function = self.random.choice(["fabs", "floor", "sqrt", "rint", "trunc"])
            forms = [f"{a} {operator} {b}" for operator in "+-*/"]
            forms += [f"-{a}", f"{function}({a})", f"fma({a}, {b}, {a})", f"copysign({a}, {b})", f"least({a}, {b})"]
            return f"number<{kind}>({self.random.choice(forms)})"
        return f"{kind}({self.random.choice(self.integer_forms(kind, a, b))})"

    def integer_forms(self, kind: str, a: str, b: str) -> list[str]:
        bits = bits_of(kind)
        wrapping, count = f"u{max(bits, 32)}", f"u32({b}) % {bits}"
        forms = [f"{wrapping}({a}) {operator} {wrapping}({b})" for operator in "++--**"]
        forms += [f"{a} {operator} {b}" for operator in "&|^"]
        forms += [f"{wrapping}({a}) << {count}", f"{a} >> {count}", f"{a} >> {self.random.randrange(bits)}", f"~{a}"]
        functions = ["quotient", "modulo", "least", "clampedDifference", "checkedSum"]
        forms += [f"{function}<{kind}>({a}, {b})" for function in functions]
        forms += [f"rotate<u{bits}>({a}, {b})", f"__builtin_popcountll({a})", f"__builtin_clzll(u64({a}) | 1)"]
        forms += [f"__builtin_bswap{min(max(bits, 16), 64)}({a})", self.condition(0)]
        if bits < 128:
            wide = f"{kind[0]}{max(2 * bits, 32)}"
            forms += [f"{wide}({a}) * {b} >> {bits}", f"({wide}({a}) + {b}) / 2", f"checkedProduct<{kind}>({a}, {b})"]
        return forms

    def condition(self, depth: int = 1) -> str:
        form = self.random.random()
        if form < 0.1:
            return f"({self.pointer(False)} == {self.pointer(False)})"
        if form < 0.25 and depth > 0:
            return f"({self.condition(depth - 1)} {self.random.choice(['&&', '||', '!='])} {self.condition(depth - 1)})"
        if form < 0.5:
            return f"(({self.expression('u32', depth)} & {1 << self.random.randrange(8)}) != 0)"
        kind, relation = self.random.choice(self.kinds), self.random.choice(["<", "<=", ">", ">=", "!="])
        return f"({self.expression(kind, depth)} {relation} {self.expression(kind, depth)})"

    def assignment(self) -> str:
        target, kind = self.place(True)
        return f"{target} = {self.expression(kind)};"

    def observation(self) -> str:
        kind = self.random.choice(self.kinds)
        return f"hash = mix(hash, {as_integer(self.expression(kind), kind)});"

    def pointer_change(self) -> str:
        first, second = self.pointer(True), self.pointer(True)
        target = self.random.choice([*POINTERS, f"table[{self.index(2)}]"])
        inside = f"reinterpret_cast<uintptr_t>({first}) + {self.index(16)}"
        return self.random.choice(
            [
                f"{target} = {self.condition(0)} ? {first} : {second};",
                f"view = {self.condition(0)} ? {self.pointer(False)} : constant;",
                f"p1 = reinterpret_cast<u8*>(({inside}) & ~uintptr_t{{15}});",
                f"chosen = {self.condition(0)} ? &{self.record()} : &{self.record()};",
            ]
        )

    def copy(self) -> str:
        size = self.random.choice([self.index(33), str(self.random.choice([2, 3, 4, 8, 12, 16, 24, 32]))])
        to, source = f"{self.pointer(True)} + {self.index(32)}", f"{self.pointer(False)} + {self.index(32)}"
        vector = self.random.choice(["uchar4", "ushort2", "uint2", "uint4", "ulonglong2"])
        return self.random.choice(
            [
                f"__builtin_memmove({to}, {source}, {size});",
                f"memset({to}, {self.expression('u32', 0)}, {size});",
                f"{{ u8 held[32]; const u32 size = {size}; memcpy(held, {source}, size); memcpy({to}, held, size); }}",
                " = ".join(f"at<{vector}>({self.pointer(side)}, {self.index(16)})" for side in (True, False)) + ";",
                f"{self.record()} = {self.record()};",
                f"{self.record()} = Record{{}};",
            ]
        )

    def call(self) -> str:
        if not self.functions:
            return self.assignment()
        callee = self.random.choice(self.functions)
        if self.random.random() < 0.3:
            callee = f"({self.condition(0)} ? {callee} : {self.random.choice(self.functions)})"
        arguments = f"global, shared, constant, {self.pointer(True)}, {self.record()}, hash, fuel / 4"
        return f"if (fuel > 0) {{ const Record result = {callee}({arguments}); {self.record()} = result; }}"

    def jump(self) -> str:
        if self.unplaced and self.random.random() < 0.5:
            return f"{self.unplaced.pop()}:;"
        if not self.labels:
            return self.observation()
        return f"if ({self.condition()} && --fuel > 0) goto {self.random.choice(self.labels)};"

    def block(self, depth: int, breakable: bool, count: int | None = None) -> list[Node]:
        return [self.statement(depth, breakable) for _ in range(count or self.random.randint(1, 3))]

    def statement(self, depth: int, breakable: bool) -> Node:
        form = self.random.random()
        if depth < 3 and form < 0.1:
            arms = [fixed(f"if {self.condition()} {{", self.block(depth + 1, breakable), "}")]
            if self.random.random() < 0.5:
                arms.append(Node("else {", self.block(depth + 1, breakable), "}"))
            return Node("", arms)
        if depth < 3 and form < 0.18:
            counter = f"i{depth}"
            head, tail = self.random.choice(
                [
                    (f"for ({counter} = 0; {counter} < {self.index(7)} + 1; ++{counter}) {{", "}"),
                    (f"while (--fuel > 0 && {self.condition()}) {{", "}"),
                    ("do {", f"}} while (--fuel > 0 && {self.condition()});"),
                ]
            )
            return Node(head, [Node(f"v0 += {counter};"), *self.block(depth + 1, True)], tail)
        if depth < 3 and form < 0.22:
            labels = [f"case {value}:" for value in self.random.sample(range(8), self.random.randint(1, 4))] + [
                "default:"
            ]
            cases = [
                Node(label, self.block(depth + 1, True, 1), self.random.choice(["  break;", "  break;", "  ;"]))
                for label in labels
            ]
            return Node(f"switch ({self.expression(self.random.choice(self.integers), 1)} & 7) {{", cases, "}")
        if breakable and form < 0.27:
            return Node(f"if {self.condition()} break;")
        simple: list[Callable[[], str]] = [self.assignment] * 4 + [self.observation, self.pointer_change]
        return Node(self.random.choice([*simple, self.copy, self.call, self.jump])())

    def function(self, head: str, setup: str, ending: str, count: int) -> Node:
        """All variables are declared first, so that a goto may enter any block."""
        self.labels = [f"label{i}" for i in range(self.random.choice([0, 0, 1, 3]))]
        self.unplaced = list(self.labels)
        declarations = [
            setup,
            "Memory local = shared.memory;",
            "u8 *p1 = local.bytes, *table[2] = {p0, global.memory.bytes};",
            "u8* const saved[2] = {global.pointer, shared.pointer};",
            "const u8* view = constant;",
            "Record r1{}, *chosen = &r0;",
            "u32 i0 = 0, i1 = 0, i2 = 0;",
        ]
        totals = ["global.pointer = saved[0];", "shared.pointer = saved[1];", "hash = mix(mix(hash, local), r1);"]
        for i, (name, kind) in enumerate(self.variables.items()):
            declarations.append(f"{kind} {name} = number(at<{kind}>(p0, {i}));")
            totals.append(f"hash = mix(hash, {as_integer(name, kind)});")
        body = self.block(0, False, count) + [Node(f"{label}:;") for label in self.unplaced]
        return Node(head, [fixed("\n".join(declarations)), *body, fixed("\n".join([*totals, ending]))], "}")

    def program(self, name: str) -> Node:
        packing = self.random.choice(["", "", "__attribute__((packed)) "])
        parts = [fixed(f"struct {packing}Record {{", [fixed(field.declaration()) for field in self.fields], "};")]
        mixes = [
            fixed(f"hash = mix(hash, {as_integer(f'record.{element}', field.kind)});")
            for field in self.fields
            for element in field.elements()
        ]
        parts.append(
            fixed("using ::mix;\nBOTH u64 mix(u64 hash, const Record& record) {", [*mixes, fixed("return hash;")], "}")
        )
        memories = "Own<Record>& global, Own<Record>& shared, const u8* constant"
        for i in range(self.random.randint(0, 2)):
            recursive = self.random.random() < 0.2
            self.functions += [f"part{i}"] if recursive else []
            inlining = self.random.choice(["", "__noinline__ "])
            head = f"BOTH {inlining}Record part{i}({memories}, u8* p0, Record r0, u64& hash, int fuel) {{"
            parts.append(self.function(head, "", "return r0;", 4))
            self.functions += [] if recursive else [f"part{i}"]
        setup = "u64 hash = 0;\nint fuel = 24;\nRecord r0{};\nu8* p0 = global.memory.bytes;\n"
        setup += "global.pointer = shared.memory.bytes;\nshared.pointer = p0;"
        owned = [f"{owner}.{part}" for owner in ("global", "shared") for part in ("memory", "records[0]", "records[1]")]
        ending = "".join(f"hash = mix(hash, {value});\n" for value in ["r0", *owned]) + "return hash;"
        parts.append(self.function(f"BOTH u64 function({memories}) {{", setup, ending, 12))
        return fixed("", [fixed(f"namespace {name} {{"), *parts, fixed(f"}}  // namespace {name}")])


def generate(seed: int) -> Node:
    return Generator(Random(seed)).program(f"case{seed}")


def source(cases: dict[int, Node]) -> str:
    text = "\n\n".join(case.text() for case in cases.values())
    runs = "".join(f'  compare<case{seed}::Record, case{seed}::function>("seed {seed}");\n' for seed in cases)
    return f'#include "device_functions.h"\n\n{text}\n\nint main() {{\n{runs}  return finish();\n}}\n'
