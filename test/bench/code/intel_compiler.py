"""Compiles OpenCL C for Intel's GPUs with ocloc, their driver's compiler, and reads the assembly."""

import pickle
import re
import shlex
import tempfile
from dataclasses import dataclass
from pathlib import Path

from tools import Failure, cached, output_of

# The width of the sub-groups in which each GPU's matrix extension works.
MATRIX_WIDTHS = {"dg2": 8, "bmg": 16}


@dataclass
class Kernel:
    assembly: str
    description: str  # the binary's .ze_info

    def item(self, name: str) -> int:
        found = re.search(rf"\b{name}: +(\d+)", self.description)
        return int(found[1]) if found else 0

    def instructions(self) -> int:
        """All of the kernel and of what it calls, but for waits, padding and the marks that follow its end."""
        lines = [line.split("//")[0].strip() for line in self.assembly.splitlines()]
        idle = re.compile(r"\b(nop|sync\.(allrd|allwr))\b|\bmov \(\d+\|M0\) +null")
        return sum(1 for line in lines if line and not line.endswith(":") and not idle.search(line))


def compile_opencl(ocloc: str, code: str, gpu: str, options: list[str], width: int = 0) -> Kernel:
    """At the SIMD width that the compiler chooses, unless one is given."""
    if width:
        attribute = f"__attribute__((intel_reqd_sub_group_size({width})))"
        code = re.sub(r"^kernel ", f"{attribute} kernel ", code, flags=re.MULTILINE)

    def build() -> bytes:
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            (folder / "kernel.cl").write_text(code)
            command = [*shlex.split(ocloc), "compile", "-file", f"{folder}/kernel.cl", "-device", gpu, "-out_dir", name]
            dumping = {"IGC_ShaderDumpEnable": "1", "IGC_DumpToCustomDir": name}
            output_of([*command, "-options", " ".join(options)], variables=dumping)
            description = max(folder.glob("*.zeinfo"), key=lambda path: path.stat().st_mtime_ns).read_text()
            # A width at which the kernel spills is dumped too, before the next is tried.
            dumps = folder.glob(f"*_simd{Kernel('', description).item('simd_size')}_*.asm")
            chosen = [path for path in dumps if not path.read_text().startswith("//.kernel Intel_Symbol_Table")]
            if not chosen:
                raise Failure("ocloc wrote no assembly")
            return pickle.dumps((max(chosen, key=lambda path: path.stat().st_mtime_ns).read_text(), description))

    return Kernel(*pickle.loads(cached((options, gpu, code, ocloc), build)))
