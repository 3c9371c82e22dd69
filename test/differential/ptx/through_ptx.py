"""Stands in for cocl on one CUDA source, and builds a program whose kernels are the PTX that LLVM makes of that source.

  through_ptx.py BUILD_FOLDER LLVM_FOLDER -O0|-O3 COCL_ARGUMENT...

The PTX is written to PROGRAM.ptx, which register_ptx.cpp has the program load in place of its module image.
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

# These give clang's IR the meaning that CUDA has, or resolve what only cocl's headers say. Inline PTX stays as it is.
PASSES = "prepare-module,select-target,clamp-shifts,lower-builtin-addresses"
# LLVM's back end has no instruction for these, or only a rough one. Its users call libdevice.
LIBRARY_MATH = "acos|asin|atan|atan2|cos|cosh|exp|exp10|exp2|ldexp|ll?rint|ll?round|log|log10|log2|pow|sin|sinh|tan|tanh"
BACK_END = ["--target=nvptx64-nvidia-cuda", "-march=sm_80", "--cuda-feature=+ptx87", "-nogpulib", "-w"]
# It has no library that converts 128-bit integers either.
BACK_END += ["-mllvm", "-expand-fp-convert-bits=64"]


def output_of(*command: str | Path) -> str:
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
    if done.returncode != 0:
        sys.exit(f"through_ptx.py: error: {Path(command[0]).name} failed")
    return done.stdout


def calling_libdevice(ir: str) -> str:
    ir = re.sub(r"= frem [a-z ]*float ([^,]+), ([^,\n]+)", r"= call float @__nv_fmodf(float \1, float \2)", ir)
    ir = re.sub(r"= frem [a-z ]*double ([^,]+), ([^,\n]+)", r"= call double @__nv_fmod(double \1, double \2)", ir)
    ir += "declare float @__nv_fmodf(float, float)\ndeclare double @__nv_fmod(double, double)\n"
    intrinsic = rf"@llvm\.({LIBRARY_MATH})(?:\.i64)?\.f(32|64)(?:\.i32)?"
    return re.sub(intrinsic, lambda found: f"@__nv_{found[1]}{'f' if found[2] == '32' else ''}", ir)


def with_fences_kept(ir: str) -> str:
    """An empty asm statement leaves no trace in PTX, and so would not order accesses to global memory."""
    return ir.replace('asm sideeffect "", "~{memory}"', 'asm sideeffect "membar.cta;", "~{memory}"')


def with_managed_annotations(ir: str) -> str:
    """Says in the back end's terms which variables cocl has marked as __managed__."""
    group = re.search(r'^attributes (#\d+) = \{ "cocl.managed" \}', ir, re.MULTILINE)
    names = re.findall(rf"^(@\S+) = .* {group[1]}$", ir, re.MULTILINE) if group else []
    for number, name in enumerate(names, start=len(ir)):  # no node has so high a number
        ir += f'!nvvm.annotations = !{{!{number}}}\n!{number} = !{{ptr addrspace(1) {name}, !"managed", i32 1}}\n'
    return ir


def main() -> None:
    build, llvm, level, arguments = Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3], sys.argv[4:]
    cocl, built_here = build / "bin/cocl", build / "test/differential/ptx"
    with tempfile.TemporaryDirectory() as scratch:
        wrapping = [f"{built_here}/libregister_ptx.a", "-Xlinker", "--wrap=__cudaRegisterFatBinary"]
        output_of(cocl, *arguments, *wrapping, "--keep", "--keep-dir", scratch)
        [source] = Path(scratch).glob("*.device.bc")
        ir = Path(scratch, "device.ll")
        output_of(llvm / "llvm-link", "-S", source, "--only-needed", built_here / "instructions.bc", "-o", ir)
        prepared = output_of(cocl, f"--run-pass={PASSES}", "--profile=nvidia+compute-capability=80", ir)
        prepared = prepared.replace(' syncscope("host")', "")  # cocl's name for the back end's default
        ir.write_text(with_managed_annotations(with_fences_kept(calling_libdevice(prepared))))
        output_of(llvm / "clang", *BACK_END, level, "-S", ir, "-o", arguments[arguments.index("-o") + 1] + ".ptx")


if __name__ == "__main__":
    main()
