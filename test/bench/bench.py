#!/usr/bin/env python3
"""Build the benchmarks, check their results, and print cocl's time over that of nvcc, direct OpenCL C or OpenMP.

  bench.py DIR --cocl build/bin/cocl --nvcc nvcc   build both programs in DIR, then run them
  bench.py DIR --cocl build/bin/cocl --direct      compare with the kernels in direct/kernels/
  bench.py DIR --cocl ... --openmp g++ --cpu       compare with the loops in openmp/
  bench.py DIR --cocl build/bin/cocl --build-only  build one, to carry to another machine
  bench.py DIR --nvcc nvcc                         build the other there, and run the two
  bench.py DIR --libraries --cocl ... --nvcc ...   the same for the benchmarks in libraries/
  bench.py DIR --ptx --cocl ... --nvcc ...         time nvcc's PTX on libcocl, over nvcc's time and over cocl's from source
  bench.py DIR --under COMMAND                     run those that were built earlier, on the driver that COMMAND sets up

The exit status is 0 only if every source built and every result was right.
"""

import argparse
import os
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from fnmatch import fnmatch
from pathlib import Path

HERE = Path(__file__).resolve().parent
FLAGS = ["-O3", "-std=c++17"]
OPENMP_FLAGS = ["-O3", "-std=c++20", "-march=native", "-fopenmp", "-fPIC"]
# A source in libraries/ is named after the library that it times.
LIBRARY_SOURCES = sorted(HERE.glob("libraries/*.cu"))
DIRECT_LAUNCHES = ["launch_and_wait", "launch_queued"]
STARTS = 3
WITHOUT_TIMED_KERNELS = ["runtime", "sgemm_library", "thrust"]


@dataclass
class Result:
    kind: str
    seconds: float
    first_seconds: float


@dataclass
class Side:
    """What one compiler's program reported."""

    device: str = "no device"
    results: dict[str, Result] = field(default_factory=dict)
    failures: dict[str, str] = field(default_factory=dict)


def execute(command: list[str], seconds: float | None = None, variables: dict[str, str] | None = None) -> tuple[bool, str]:
    """Whether the command succeeded, and its output. Its error messages pass through."""
    try:
        done = subprocess.run(command, stdout=subprocess.PIPE, timeout=seconds, check=False, env=os.environ | (variables or {}))
    except subprocess.TimeoutExpired as error:
        print(f"{command[0]}: stopped after {seconds} s", file=sys.stderr)
        return False, (error.stdout or b"").decode(errors="replace")
    except OSError as error:
        print(f"{command[0]}: {error.strerror}", file=sys.stderr)
        return False, ""
    return done.returncode == 0, done.stdout.decode(errors="replace")


def link_openmp(link: list[str], compiler: list[str], program: Path) -> bool:
    """The loops are a library of their own, so that their compiler links its own OpenMP runtime."""
    loops = str(program.with_name("libopenmp-kernels.so"))
    launcher = ["-O2", "-std=c++20", str(HERE / "openmp" / "launcher.cpp"), loops]
    compiled = execute([*compiler, *OPENMP_FLAGS, "-shared", str(HERE / "openmp" / "kernels.cpp"), "-o", loops])[0]
    return compiled and execute([*link, *launcher, "-o", str(program)])[0]


def build(compiler: list[str], program: Path, options: argparse.Namespace, for_kernels: list[str] | None = None) -> bool:
    """Links the sources that compile, so that one failure does not hide the other figures."""
    program.unlink(missing_ok=True)
    offered = [HERE / "harness.cu", *LIBRARY_SOURCES] if options.libraries else sorted(HERE.glob("*.cu"))
    sources = [source for source in offered if source.stem not in options.without]
    objects = {source: str(program.with_name(f"{program.name}-{source.stem}.o")) for source in sources}

    def compiles(source: Path) -> bool:
        chosen = for_kernels if for_kernels and source.stem != "harness" else compiler
        return execute([*chosen, *FLAGS, "-c", str(source), "-o", objects[source]])[0]

    with ThreadPoolExecutor(options.jobs) as pool:
        built = [source for source, ok in zip(sources, pool.map(compiles, sources), strict=True) if ok]
    link = [*compiler, *(objects[source] for source in built)]
    link += [f"-l{source.stem}" for source in built if source in LIBRARY_SOURCES]
    linked = bool(built) and execute([*link, "-o", str(program)])[0]
    if linked and options.direct and program.name == "cocl-bench":
        launcher = ["-O2", "-std=c++20", f"-I{HERE.parent.parent}", str(HERE / "direct" / "launcher.cpp"), "-lOpenCL"]
        linked = execute([*link, *launcher, "-o", str(program.with_name("direct-bench"))])[0]
    if linked and options.openmp and program.name == "cocl-bench":
        linked = link_openmp(link, options.openmp, program.with_name("openmp-bench"))
    for source, path in objects.items():
        Path(path).unlink(missing_ok=True)
        if source not in built:
            print(f"{program.name}: {source.name} did not build", file=sys.stderr)
    return linked and built == sources


def measure(program: list[str], names: list[str], variables: dict[str, str], options: argparse.Namespace) -> Side:
    """Runs the benchmarks in one process, and starts another after one that ends it."""
    side = Side()
    pending = names
    while pending:
        command = [*program, *options.scale, *pending]
        _, output = execute(command, options.timeout, variables)
        for line in output.splitlines():
            match line.split("\t"):
                case ["device", device]:
                    side.device = device
                case ["result", name, kind, "ok", seconds, first_seconds]:
                    side.results[name] = Result(kind, float(seconds), float(first_seconds))
                case ["result", name, *_]:
                    side.failures[name] = "gave a wrong result"
        pending = [name for name in pending if name not in side.results and name not in side.failures]
        if not output:
            side.failures["the program"] = "ran no benchmark"
            break
        if pending:
            side.failures[pending.pop(0)] = "did not finish"
    return side


def measure_start(program: list[str], side: Side, variables: dict[str, str], options: argparse.Namespace) -> None:
    times = []
    for _ in range(1 + STARTS):
        start = time.perf_counter()
        if not execute([*program, "--start"], options.timeout, variables)[0]:
            side.failures["start_to_first_result"] = "gave a wrong result"
            return
        times.append(time.perf_counter() - start)
    side.results["start_to_first_result"] = Result("runtime", statistics.median(times[1:]), times[0])


def measure_all(options: argparse.Namespace, cache: str) -> tuple[dict[str, Side], dict[str, Side]]:
    """Gives cocl's runs, and those to compare them with."""
    subject = "ptx" if options.ptx else "cocl"
    paths = {name: options.directory.resolve() / f"{name}-bench" for name in (subject, *options.against)}
    programs = {name: [*(options.under if name != "nvcc" else []), str(path)] for name, path in paths.items()}
    others = [name for name in options.against if paths[name].exists()]
    started, listing = execute([*programs[subject], "--list-kernels" if options.kernels else "--list"], options.timeout)
    if not started:
        sys.exit(f"{options.directory} holds no program of cocl's that runs; build one with --cocl")
    names = [name for name in listing.split() if any(fnmatch(name, pattern) for pattern in options.only or ["*"])]
    if not names:
        sys.exit("no benchmark has such a name")
    plain = {"COCL_CACHE_DIR": cache, "COCL_SPECIALIZE": "0"}
    ours = {"as written": measure(programs[subject], names, plain, options)}
    theirs = {}
    if "nvcc" in others:
        kernels = [name for name, result in ours["as written"].results.items() if result.kind != "runtime"]
        # A cache that holds the general builds would keep a first launch from making a specialised one.
        specialised = {"COCL_CACHE_DIR": f"{cache}/specialised", "COCL_SPECIALIZE": "1"}
        for run in () if options.as_written else ("first run", "warm"):
            ours[run] = measure(programs[subject], kernels, specialised, options)
        theirs["nvcc"] = measure(programs["nvcc"], names, {}, options)
        if not (options.only or options.kernels or options.libraries):
            measure_start(programs[subject], ours["as written"], plain, options)
            measure_start(programs["nvcc"], theirs["nvcc"], {}, options)
    if options.ptx and "cocl" in others:
        theirs["source"] = measure(programs["cocl"], names, plain, options)
    timed = [name for name, result in ours["as written"].results.items() if result.kind == "kernel"]
    if "openmp" in others:
        theirs["openmp"] = measure(programs["openmp"], timed, {}, options)
    if "direct" in others:
        written = [*timed, *(name for name in DIRECT_LAUNCHES if name in names)]
        folder = {"DIRECT_KERNELS": str(HERE / "direct" / "kernels")}
        theirs["direct"] = measure(programs["direct"], written, plain | folder, options)
    return ours, theirs


def print_row(name: str, cells: list[str]) -> None:
    print(f"{name:<28}" + "".join(f"{cell:>12}" for cell in cells))


def print_table(kind: str, ours: dict[str, Side], baseline: str, theirs: Side) -> None:
    """A row has cocl's time and the baseline's, then the ratio for each of cocl's runs."""
    plain = ours["as written"].results
    ratios: dict[str, list[float]] = {run: [] for run in ours}
    print()
    print_row(kind, ["cocl us", f"{baseline} us", *ours, "1st call ms"])
    for name in sorted(name for name, result in plain.items() if result.kind == kind):
        other = theirs.results.get(name)
        if theirs.results and not other:
            continue
        cells = [f"{plain[name].seconds * 1e6:.2f}", f"{other.seconds * 1e6:.2f}" if other else "-"]
        for run, side in ours.items():
            if other and name in side.results:
                ratios[run].append(side.results[name].seconds / other.seconds)
            cells.append(f"{ratios[run][-1]:.3f}" if other and name in side.results else "-")
        print_row(name, [*cells, f"{plain[name].first_seconds * 1e3:.1f}"])
    if kind in ("kernel", "library") and all(len(run) > 1 for run in ratios.values()):
        print_row("geometric mean", ["", "", *(f"{statistics.geometric_mean(run):.3f}" for run in ratios.values())])


def report(ours: dict[str, Side], theirs: dict[str, Side]) -> bool:
    sides = {f"cocl ({run})": side for run, side in ours.items()} | theirs
    for name, side in sides.items():
        print(f"{name} ran on {side.device}")
    for baseline, side in (theirs or {"no": Side()}).items():
        for kind in ("kernel", "library", "runtime", "pause"):
            print_table(kind, ours, baseline, side)
    failures = [f"FAILED with {who}: {name} {how}" for who, side in sides.items() for name, how in side.failures.items()]
    print("\n".join(failures))
    return not failures


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("directory", type=Path, metavar="DIR", help="where the programs are kept")
    for compiler in ("cocl", "nvcc"):
        parser.add_argument(f"--{compiler}", metavar="COMMAND", help=f"build DIR/{compiler}-bench with this command")
    parser.add_argument("--direct", action="store_true", help="with --cocl, also build DIR/direct-bench")
    parser.add_argument(
        "--openmp", type=shlex.split, metavar="COMMAND", help="with --cocl, also build DIR/openmp-bench with this compiler"
    )
    parser.add_argument("--libraries", action="store_true", help="time cuBLAS and its kin in place of kernels")
    parser.add_argument("--ptx", action="store_true", help="time DIR/ptx-bench, whose kernels are nvcc's PTX")
    parser.add_argument("--arch", default="native", help="nvcc's -arch (default: %(default)s)")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="compilations at a time")
    parser.add_argument("--without", nargs="+", default=[], metavar="STEM", help="leave out these source files")
    parser.add_argument("--build-only", action="store_true", help="run nothing")
    for scale, purpose in {"--small": "sizes that test results but not speed", "--cpu": "sizes for a CPU"}.items():
        parser.add_argument(scale, dest="scale", action="store_const", const=[scale], default=[], help=purpose)
    parser.add_argument("--under", type=shlex.split, default=[], metavar="COMMAND", help="runs all but nvcc's program")
    sides = ["nvcc", "direct", "openmp", "cocl"]
    parser.add_argument("--against", nargs="+", choices=sides, default=sides, help="run only these, if they are built")
    parser.add_argument("--as-written", action="store_true", help="leave out the runs with specialisation")
    parser.add_argument("--kernels", action="store_true", help="run only the kernels that the mean is taken of")
    parser.add_argument("--only", nargs="+", metavar="NAME", help="run only these benchmarks; * stands for any text")
    parser.add_argument("--timeout", type=float, default=600, help="seconds for one process (default: %(default)s)")
    options = parser.parse_args()
    if options.ptx:
        if options.libraries:
            parser.error("--ptx times kernels, not libraries")
        options.kernels = True
        options.without += WITHOUT_TIMED_KERNELS
    return options


def main() -> int:
    options = parse_options()
    options.directory.mkdir(parents=True, exist_ok=True)
    passed = True
    for compiler, target in {"cocl": "-arch=sm_80", "nvcc": f"-arch={options.arch}"}.items():
        if (command := getattr(options, compiler)) and (compiler in options.against or not options.ptx):
            passed &= build([*shlex.split(command), target], options.directory.resolve() / f"{compiler}-bench", options)
    if options.ptx and options.cocl and options.nvcc:
        # cocl compiles the harness and links, so the program needs none of NVIDIA's libraries.
        cocl, nvcc = [*shlex.split(options.cocl), "-arch=sm_80"], [*shlex.split(options.nvcc), "-arch=compute_80"]
        passed &= build(cocl, options.directory.resolve() / "ptx-bench", options, for_kernels=nvcc)
    if not options.build_only:
        with tempfile.TemporaryDirectory() as cache:
            passed &= report(*measure_all(options, cache))
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
