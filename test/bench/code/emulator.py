"""Runs a kernel for an AMD GPU on the instructions of tinygrad's emulator, and counts those that its waves execute.

Waves take turns from barrier to barrier, so a run says nothing of races or of time.
"""

import argparse
import copy
import ctypes
import importlib
import itertools
import math
import multiprocessing
import pickle
import re
import struct
import sys
import zlib
from collections import Counter
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from amd_compiler import WAVE_SIZES, Kernel
from code_object import CodeObject, Memory
from emulator_gaps import Step, conversion_step, for_active_lanes, jump_step, name_returning_atomics, swizzle_step
from launches import Buffer, Launch, Size
from tools import CACHE, Failure, save

MODULE = "test.mockgpu.amd.emu"
ARCHITECTURES = {"gfx1100": "rdna3", "gfx942": "cdna"}
# Waits and hints, which compute nothing and are not counted.
IDLE = re.compile(r"s_(nop|wait\w*|delay_alu|clause|sendmsg|set_inst_prefetch_distance|setprio)$")
# The emulator has no caches to act on, so these become an instruction that it counts and ignores.
CACHE_CONTROL = re.compile(r"\t(buffer_(gl[01]_inv|inv|wbl2|wbinvl1))\b.*")
MOST_INSTRUCTIONS = 4_000_000
LOCAL_ARGUMENT_BYTES = 16384
# Each buffer lies this far into its memory, so that an offset is needed and a stray access stays inside.
MARGIN = 1 << 16


@dataclass
class Instruction:
    name: str
    step: Step


@dataclass
class Outcome:
    executed: Counter[str]
    buffers: list[Buffer]  # the launch's, afterwards

    def total(self) -> int:
        return sum(count for name, count in self.executed.items() if not IDLE.match(name))


def pack_arguments(kernel: Kernel, launch: Launch, addresses: list[int], spare: int, from_cocl: bool) -> bytes:
    """cocl takes a buffer and an offset for a pointer, and a struct's fields one by one. HIP takes C's layout.

    The buffers through which cocl's code reaches its runtime all get the zeros at `spare`.
    """
    pending = (struct.pack("Q", address) for address in addresses)
    formats = {int: "i", float: "f"}
    values = [next(pending) if isinstance(v, Buffer) else struct.pack(formats[type(v)], v) for v in launch.arguments]
    if from_cocl and launch.cocl_order:
        values = [values[index] for index in launch.cocl_order]
    values += pending
    hidden = {"hidden_grid_dims": 3}
    for axis, groups, items in zip("xyz", launch.grid, launch.block, strict=True):
        hidden |= {f"hidden_block_count_{axis}": groups, f"hidden_group_size_{axis}": items}
    block = bytearray(4096)
    local_bytes = -(-kernel.setting("group_segment_fixed_size") // 16) * 16
    parameters = iter(kernel.parameters())
    for parameter in parameters:
        content = b""
        if parameter.kind.startswith("hidden_"):
            content = hidden.get(parameter.kind, 0).to_bytes(parameter.size, "little")
        elif parameter.kind == "dynamic_shared_pointer":
            content = struct.pack("I", local_bytes)
            local_bytes += LOCAL_ARGUMENT_BYTES
        elif parameter.kind == "global_buffer" and from_cocl:
            content = struct.pack("Q", (struct.unpack("Q", values.pop(0))[0] if values else spare) - MARGIN)
            struct.pack_into("Q", block, next(parameters).offset, MARGIN)
        else:
            while values and len(content) < parameter.size:
                content += bytes(-len(content) % len(values[0])) + values.pop(0)
        if len(content) != parameter.size:
            raise Failure("the kernel takes other arguments than the launch has")
        block[parameter.offset : parameter.offset + parameter.size] = content
    return bytes(block)


def dispatch_packet(launch: Launch) -> bytes:
    items = (groups * size for groups, size in zip(launch.grid, launch.block, strict=True))
    return struct.pack("6H3I", 0, 3, *launch.block, 0, *items)


class Machine:
    def __init__(self) -> None:
        self.emu: Any = importlib.import_module(MODULE)
        name_returning_atomics(self.emu)
        # The emulator compiles each form of instruction for the host, which takes far longer than running it.
        self.folder = CACHE / f"forms-{zlib.crc32(Path(str(self.emu.__file__)).read_bytes())}"
        self.forms: list[Any] = [pickle.loads(path.read_bytes()) for path in self.folder.glob("*.form")]
        self.loaded: dict[tuple[str, int, int], Any] = {}

    def decode(self, address: int, architecture: str) -> Instruction:
        code = ctypes.string_at(address, 16)
        try:
            decoded = self.emu.decode_inst(code, architecture)
            name = self.emu._op_name(decoded).lower()
            kind = f"{architecture}-{type(decoded).__name__}-{decoded.size()}"
            bits = int.from_bytes(code[: decoded.size()], "little")
            if own := jump_step(name, bits) or swizzle_step(name, bits) or conversion_step(name, bits):
                return Instruction(name, own)
            form = next((form for form in self.forms if form[0] == kind and bits & form[2] == form[1]), None)
            if form is None:
                program, _ = self.emu._get_runner(code[: decoded.size() + 4], architecture)
                _, base, mask, _, _ = next(row for row in self.emu._canonical_runner_cache if row[4][0] is program)
                form = (kind, base, mask, program.to_elf(), list(program.arg.globals))
                self.forms.append(form)
                save(self.folder / f"{kind}-{base:x}-{mask:x}.form", pickle.dumps(form))
        except Exception as error:
            raise Failure(f"the emulator cannot run the instruction {code.hex()}: {error}") from error
        if form[:3] not in self.loaded:
            self.loaded[form[:3]] = self.emu.Device["CPU"].runtime(form[3])
        function, parts = self.loaded[form[:3]].fxn, form[4]

        def step(_: Any, state: list[Any]) -> None:
            function(*[state[part] for part in parts])

        return Instruction(name, for_active_lanes(step, bits) if name.startswith(("global_", "flat_")) else step)

    def run_grid(self, kernel: Kernel, launch: Launch, from_cocl: bool) -> Outcome:
        assembly = CACHE_CONTROL.sub("\ts_sleep 0", kernel.assembly)
        code = CodeObject(Kernel(kernel.gpu, assembly, kernel.name).code_object())
        buffers = [value for value in launch.arguments if isinstance(value, Buffer)]
        if launch.constants and from_cocl:
            buffers.append(launch.constants)
        elif launch.constants:
            (variable,) = re.findall(r"^\t\.type\t(?!__hip)(\w+),@object", assembly, flags=re.MULTILINE)
            code.memory.bytes.seek(code.symbols[variable])
            code.memory.bytes.write(launch.constants.content)
        memories = [Memory(len(buffer.content) + 2 * MARGIN, bytes(MARGIN) + buffer.content) for buffer in buffers]
        addresses, spare = [memory.address + MARGIN for memory in memories], Memory(1 << 24)
        arguments = Memory(4096, pack_arguments(kernel, launch, addresses, spare.address, from_cocl))
        packet = Memory(64, dispatch_packet(launch))
        pointers = [("dispatch_ptr", packet.address), ("queue_ptr", 0), ("kernarg_segment_ptr", arguments.address)]
        user_words = [
            word for name, value in pointers if kernel.setting(f"user_sgpr_{name}") for word in (value, value >> 32)
        ]
        program: dict[int, Instruction] = {}
        executed: Counter[str] = Counter()
        for z, y, x in itertools.product(*map(range, reversed(launch.grid))):
            self.run_block(kernel, code, launch.block, (x, y, z), user_words, program, executed)
        results = [copy.copy(value) for value in launch.arguments if isinstance(value, Buffer)]
        for result, memory in zip(results, memories, strict=False):
            result.content = memory.bytes[MARGIN : MARGIN + len(result.content)]
        return Outcome(executed, results)

    def run_block(
        self,
        kernel: Kernel,
        code: CodeObject,
        block: Size,
        index: Size,
        user_words: list[int],
        program: dict[int, Instruction],
        executed: Counter[str],
    ) -> None:
        architecture, width, threads = ARCHITECTURES[kernel.gpu], WAVE_SIZES[kernel.gpu], math.prod(block)
        (resources,) = struct.unpack_from("I", code.memory.bytes, code.symbols[f"{kernel.name}.kd"] + 52)
        entry, scratch = code.memory.address + code.symbols[kernel.name], kernel.scratch_bytes()
        # The emulator also reads for inactive lanes, which may hold any address.
        local = Memory(1 << 33)
        waves = []
        for first in range(0, threads, width):
            wave = self.emu._init_wave(
                entry, first, threads, *block, 0, resources, scratch, architecture, *index, user_words, width
            )
            private = Memory(1 << 33 if scratch else 0)
            scalars, vectors, accumulators = (b._buf.va_addr for b in (wave.sgpr_buf, wave.vgpr_buf, wave.accvgpr_buf))
            parts = (scalars, vectors, 0, local.address, private.address, accumulators)
            waves.append((wave, [ctypes.c_uint64(part) for part in parts], private))
        budget = MOST_INSTRUCTIONS
        while waves := [entry for entry in waves if entry[0].pc != self.emu.ENDPGM_PC]:
            for wave, state, _ in waves:
                name = ""
                while name not in ("s_barrier", "s_endpgm"):
                    address = wave.pc
                    if address not in program:
                        program[address] = self.decode(address, architecture)
                    instruction = program[address]
                    instruction.step(wave, state)
                    name = instruction.name
                    executed[name] += 1
                    if (budget := budget - 1) == 0:
                        raise Failure("the kernel did not end")


def run_here(kernel: Kernel, launch: Launch, from_cocl: bool) -> Outcome:
    return Machine().run_grid(kernel, launch, from_cocl)


class Emulator:
    def __init__(self, tinygrad: Path) -> None:
        sys.path.insert(0, str(tinygrad))
        importlib.import_module(MODULE)

    def run(self, kernel: Kernel, launch: Launch, from_cocl: bool = True) -> Outcome:
        """In a process of its own, since a kernel's bad address is the host's."""
        with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as process:
            try:
                return process.submit(run_here, kernel, launch, from_cocl).result()
            except BrokenProcessPool as error:
                raise Failure("the kernel crashed the emulator") from error


def emulator_parser(description: str | None) -> argparse.ArgumentParser:
    """A parser with the options of every script that runs cocl's code on the emulator."""
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--cocl", required=True, help="the compiler")
    parser.add_argument("--rocm", type=Path, required=True, help="holds AMD's device libraries and HIP's headers")
    parser.add_argument("--tinygrad", type=Path, required=True, help="a checkout of tinygrad, for its emulator")
    return parser
