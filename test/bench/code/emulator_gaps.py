"""What compiled code needs and tinygrad's emulator lacks. A step takes the wave, and the addresses of its state."""

import math
import struct
from collections.abc import Callable
from typing import Any

Step = Callable[[Any, list[Any]], None]
EXEC = 126


def read_pair(wave: Any, register: int) -> int:
    return int(wave._read_sgpr(register) | wave._read_sgpr(register + 1) << 32)


def jump_step(name: str, bits: int) -> Step | None:
    """Calls, returns, and the addresses of variables."""
    if name not in ("s_getpc_b64", "s_setpc_b64", "s_swappc_b64"):
        return None
    source, destination = bits & 0xFF, bits >> 16 & 0x7F

    def step(wave: Any, _: list[Any]) -> None:
        following = wave.pc + 4
        wave.pc = following if name == "s_getpc_b64" else read_pair(wave, source)
        if name != "s_setpc_b64":
            wave._write_sgpr(destination, following)
            wave._write_sgpr(destination + 1, following >> 32)

    return step


def swizzle_step(name: str, bits: int) -> Step | None:
    """ds_swizzle_b32 in its mode of three masks, which act on a lane's number within its 32."""
    if name != "ds_swizzle_b32" or bits & 0x8000:
        return None
    source, destination = bits >> 32 & 0xFF, bits >> 56 & 0xFF

    def step(wave: Any, _: list[Any]) -> None:
        active = [lane for lane in range(wave.wave_size) if read_pair(wave, EXEC) >> lane & 1]
        values = {lane: wave._read_vgpr(source, lane) for lane in active}
        for lane in active:
            other = ((lane & bits | bits >> 5) ^ bits >> 10) & 31
            wave._write_vgpr(destination, lane, values.get(lane & 32 | other, 0))
        wave.pc += 8

    return step


def conversion_step(name: str, bits: int) -> Step | None:
    """A float in a vector register becomes an integer. By the ISA manuals that clamps, and NaN gives 0."""
    limits = {"v_cvt_i32_f32_e32": (-(2**31), 2**31 - 1), "v_cvt_u32_f32_e32": (0, 2**32 - 1)}.get(name)
    if not limits or not bits & 0x100:
        return None
    source, destination = bits & 0xFF, bits >> 17 & 0xFF

    def step(wave: Any, _: list[Any]) -> None:
        mask = read_pair(wave, EXEC)
        for lane in (lane for lane in range(wave.wave_size) if mask >> lane & 1):
            (real,) = struct.unpack("f", struct.pack("I", wave._read_vgpr(source, lane)))
            whole = 0 if math.isnan(real) else int(min(max(real, limits[0]), limits[1]))
            wave._write_vgpr(destination, lane, whole & 0xFFFFFFFF)
        wave.pc += 4

    return step


def for_active_lanes(access: Step, bits: int) -> Step:
    """The emulator also reads global memory for inactive lanes, so these borrow an active lane's address."""
    first = bits >> 32 & 0xFF

    def step(wave: Any, state: list[Any]) -> None:
        mask = read_pair(wave, EXEC)
        inactive = [lane for lane in range(wave.wave_size) if not mask >> lane & 1]
        if len(inactive) == wave.wave_size:
            wave.pc += 8
            return
        lender = (mask & -mask).bit_length() - 1
        places = [(register, lane) for register in (first, first + 1) for lane in inactive]
        saved = [(*place, wave._read_vgpr(*place)) for place in places]
        for register, lane, _ in saved:
            wave._write_vgpr(register, lane, wave._read_vgpr(register, lender))
        access(wave, state)
        for register, lane, value in saved:
            wave._write_vgpr(register, lane, value)

    return step


def name_returning_atomics(emu: Any) -> None:
    """On gfx942 the bit that makes an atomic return a value is sc0. The emulator looks for it as glc."""
    attribute = emu._iattr
    emu._iattr = lambda instruction, name, default=0: attribute(
        instruction, "sc0" if name == "glc" and hasattr(instruction, "sc0") else name, default
    )
