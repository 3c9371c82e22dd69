"""Loads a linked AMD code object into this process, where the emulator's device memory is."""

import ctypes
import mmap
import struct

SYMBOL_TABLE, RELOCATIONS, NO_CONTENT = 2, 4, 8
ALLOCATED = 2
RELATIVE_64 = 13


class Memory:
    """Zeroed pages. Only those that are touched take room."""

    def __init__(self, size: int, content: bytes = b"") -> None:
        no_reserve = 0x4000
        self.bytes = mmap.mmap(-1, max(size, 1), mmap.MAP_PRIVATE | mmap.MAP_ANONYMOUS | no_reserve)
        self.bytes[: len(content)] = content
        self.address = ctypes.addressof(ctypes.c_char.from_buffer(self.bytes))


class CodeObject:
    def __init__(self, elf: bytes) -> None:
        (table,), (count,) = struct.unpack_from("Q", elf, 0x28), struct.unpack_from("H", elf, 0x3C)
        sections = [struct.unpack_from("IIQQQQI", elf, table + 64 * index)[1:] for index in range(count)]
        self.memory = Memory(max(address + size for _, _, address, _, size, _ in sections) + 64)
        self.symbols: dict[str, int] = {}  # offsets in `memory`
        for kind, flags, address, offset, size, _ in sections:
            if flags & ALLOCATED and kind != NO_CONTENT:
                self.memory.bytes[address : address + size] = elf[offset : offset + size]
        for kind, _, _, offset, size, link in sections:
            if kind == SYMBOL_TABLE:
                for name, _, value, _ in struct.iter_unpack("IIQQ", elf[offset : offset + size]):
                    start = sections[link][3] + name
                    self.symbols[elf[start : elf.index(0, start)].decode()] = value
            elif kind == RELOCATIONS:
                for place, relocation, addend in struct.iter_unpack("QQq", elf[offset : offset + size]):
                    if relocation != RELATIVE_64:
                        raise ValueError(f"a relocation of type {relocation & 0xFFFFFFFF}")
                    struct.pack_into("Q", self.memory.bytes, place, self.memory.address + addend)
