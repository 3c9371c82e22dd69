"""Compiles OpenCL C and HIP for AMD's GPUs, with clang and AMD's device libraries, as ROCm does."""

import re
import tempfile
from dataclasses import dataclass
from pathlib import Path

from launches import BENCH
from printed import build_options
from tools import Failure, cached, output_of

CLANG, LINKER = "clang-22", "ld.lld-22"
WAVE_SIZES = {"gfx1100": 32, "gfx942": 64}
HIP_NAMES = Path(__file__).resolve().parent / "hip"


@dataclass
class Parameter:
    kind: str
    offset: int
    size: int


@dataclass
class Kernel:
    """One kernel of an assembly file."""

    gpu: str
    assembly: str
    name: str

    def setting(self, name: str) -> int:
        """A directive of its descriptor, such as private_segment_fixed_size; 0 if it has none."""
        descriptor = self.assembly.split(f".amdhsa_kernel {self.name}\n")[1].split(".end_amdhsa_kernel")[0]
        found = re.search(rf"\.amdhsa_{name} (\d+)", descriptor)
        return int(found[1]) if found else 0

    def metadata(self) -> str:
        entries = re.split(r"^  - ", self.assembly.split("amdhsa.kernels:")[1], flags=re.MULTILINE)
        return next(entry for entry in entries if f" {self.name}.kd\n" in entry)

    def scratch_bytes(self) -> int:
        return int(re.findall(r"\.private_segment_fixed_size: (\d+)", self.metadata())[0])

    def parameters(self) -> list[Parameter]:
        entries = re.split(r"^      - ", self.metadata(), flags=re.MULTILINE)[1:]
        fields = [dict(re.findall(r"\.(\w+): +(\S+)", entry)) for entry in entries]
        return [Parameter(f["value_kind"], int(f["offset"]), int(f["size"])) for f in fields if "value_kind" in f]

    def code_object(self) -> bytes:
        def link() -> bytes:
            with tempfile.TemporaryDirectory() as folder:
                assemble = [CLANG, "-x", "assembler", "-target", "amdgcn-amd-amdhsa", f"-mcpu={self.gpu}", "-c", "-"]
                output_of([*assemble, "-o", f"{folder}/object"], self.assembly)
                output_of([LINKER, "-shared", "-Bsymbolic", f"{folder}/object", "-o", f"{folder}/linked"])
                return Path(folder, "linked").read_bytes()

        return cached(self.assembly, link)


def kernel_in(assembly: bytes, gpu: str, pattern: str) -> Kernel:
    found = re.search(rf"\.amdhsa_kernel ({pattern})\n", assembly.decode())
    if not found:
        raise Failure(f"the assembly has no kernel that matches {pattern}")
    return Kernel(gpu, assembly.decode(), found[1])


def device_library_options(rocm: Path) -> list[str]:
    found = next(rocm.rglob("ocml.bc"), None)
    if not found:
        raise Failure(f"{rocm} does not hold AMD's device libraries")
    return [f"--rocm-device-lib-path={found.parent}"]


def opencl_command(code: str, gpu: str, libraries: list[str]) -> list[str]:
    target = ["-target", "amdgcn-amd-amdhsa", f"-mcpu={gpu}"]
    return [CLANG, "-x", "cl", *target, "-O3", *libraries, *build_options(code), "-S", "-", "-o", "-"]


def compile_opencl(code: str, gpu: str, rocm: Path) -> Kernel:
    command = opencl_command(code, gpu, device_library_options(rocm))
    return kernel_in(cached((command, code), lambda: output_of(command, code)), gpu, r"\w+")


def compile_hip(source: Path, name: str, gpu: str, rocm: Path) -> Kernel:
    command = [CLANG, "-x", "hip", "-std=c++17", "-O3", f"--offload-arch={gpu}", "--cuda-device-only", "-w"]
    command += [f"--rocm-path={rocm}", *device_library_options(rocm), f"-I{HIP_NAMES}", f"-I{rocm}/include"]
    command += ["-D__HIP_PLATFORM_AMD__", f"-D__AMDGCN_WAVEFRONT_SIZE={WAVE_SIZES[gpu]}", "-include", "cuda_runtime.h"]
    command += ["-S", str(source), "-o", "-"]
    texts = [path.read_text() for path in (source, *sorted(BENCH.glob("*.h")), *sorted(HIP_NAMES.iterdir()))]
    return kernel_in(cached((command, texts), lambda: output_of(command)), gpu, rf"_Z{len(name)}{name}\w*")
