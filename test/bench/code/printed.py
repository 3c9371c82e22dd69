"""The OpenCL C that cocl gives a driver at a kernel's first launch."""

import functools
import re
from pathlib import Path

from launches import BENCH, Launch
from tools import Failure, output_of

# The printed code does not say which version of OpenCL C it needs, but these words do.
LATER_LANGUAGE = re.compile(r"\b(memory_scope|memory_order|dot_4x8packed|sub_group_(ballot|shuffle|non_uniform))")


@functools.cache
def kernels_of(cocl: str, source: Path, profile: str, facts: str) -> list[str]:
    command = [cocl, "-O3", "-std=c++17", "-arch=sm_80", "--emit=opencl", f"--profile={profile}", f"--launch={facts}"]
    command += ["-I", str(BENCH.parent / "programs")]
    return re.split(r"^(?=// .*\(.*\))", output_of([*command, str(source)]).decode(), flags=re.MULTILINE)


def printed_code(cocl: str, launch: Launch, profile: str) -> str:
    """With the facts of Planner::firstFacts: the block is known, and not fixed.

    Every pointer of the benchmark is the start of memory from cudaMalloc, so its launches get `device-memory` too.
    """
    whole_warps = ["whole-warps"] if launch.block[0] % 32 == 0 else []
    facts = "+".join(["block=" + "x".join(map(str, launch.block)), *whole_warps, "device-memory", *launch.facts])
    for code in kernels_of(cocl, launch.source, profile, facts):
        if re.match(rf"// (\S+ )?{re.escape(launch.kernel)}[<(]", code):
            return code
    raise Failure(f"{launch.source.name} has no kernel {launch.kernel}")


def build_options(code: str) -> list[str]:
    """As runtime/program/build_options.cpp gives them."""
    needs_version_2 = LATER_LANGUAGE.search(code)
    version = ["-cl-std=CL2.0", "-cl-uniform-work-group-size"] if needs_version_2 else ["-cl-std=CL1.2"]
    return [*version, "-cl-fp32-correctly-rounded-divide-sqrt", "-w"]
