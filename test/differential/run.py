#!/usr/bin/env python3
"""Build and run randomly generated CUDA programs that check themselves against the host.

  run.py warps --cocl build/bin/cocl --seed 1000 --count 500 --reduce
  run.py functions --cocl "build/bin/cocl -G" --under "oclgrind --data-races"

A seed always gives the same case. Each one that fails is left in the output folder as a program of its own.
"""

import argparse
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

import device_functions
import thread_vectors
import warp_kernels
from source_tree import Node, reduce

HERE = Path(__file__).resolve().parent
GENERATORS = {"warps": warp_kernels, "functions": device_functions, "vectors": thread_vectors}


def failure_of(stage: str, command: list[str], seconds: float) -> str | None:
    """What went wrong, in words that stay the same while a program is reduced."""
    try:
        done = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=seconds, check=False)
    except subprocess.TimeoutExpired:
        return f"{stage} takes over {seconds} s"
    except OSError as error:
        sys.exit(f"{command[0]}: {error.strerror}")
    if done.stdout.endswith("FAIL\n"):
        return "a wrong result"
    if done.returncode == 0 and (stage == "the build" or (done.stdout.endswith("PASS\n") and not done.stderr)):
        return None
    lines = done.stderr.strip().splitlines() or [""]
    message = next((line[line.index("error") :] for line in lines if "error" in line), lines[0])
    return f"{stage} ends with status {done.returncode}: {re.sub(r'[0-9]+', 'N', message)[:80]}"


class Tester:
    def __init__(self, options: argparse.Namespace, scratch: Path) -> None:
        self.options = options
        self.generator = GENERATORS[options.generator]
        self.scratch = scratch

    def failure(self, cases: dict[int, Node]) -> str | None:
        source, program = self.scratch / "cases.cu", self.scratch / "cases"
        source.write_text(self.generator.source(cases))
        flags = ["-std=c++17", "-arch=sm_80", "-w", f"-I{HERE}", f"-I{HERE.parent / 'programs'}", *self.generator.FLAGS]
        build = [*shlex.split(self.options.cocl), *flags, str(source), "-o", str(program)]
        run = [*shlex.split(self.options.under), str(program)]
        return failure_of("the build", build, self.options.timeout) or failure_of("the run", run, self.options.timeout)

    def count_failures(self, seeds: range) -> int:
        """Cases share a program, to save build time, until one of them fails."""
        cases = {seed: self.generator.generate(seed) for seed in seeds}
        failure = self.failure(cases)
        if not failure:
            return 0
        if len(seeds) == 1:
            if self.options.reduce:
                reduce(cases[seeds[0]], lambda: self.failure(cases) == failure)
        elif alone := sum(self.count_failures(range(seed, seed + 1)) for seed in seeds):
            return alone
        self.options.output.mkdir(parents=True, exist_ok=True)
        path = self.options.output / f"{self.options.generator}-{'-'.join(map(str, seeds))}.cu"
        path.write_text(self.generator.source(cases))
        print(f"{path}: {failure}", flush=True)
        return 1


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("generator", choices=GENERATORS)
    parser.add_argument("--cocl", required=True, metavar="COMMAND", help="the compiler, and any options")
    parser.add_argument("--under", default="", metavar="COMMAND", help="run each program under this command")
    parser.add_argument("--seed", type=int, default=1, help="of the first case; the others count up from it")
    parser.add_argument("--count", type=int, default=8, help="how many cases (default: %(default)s)")
    parser.add_argument("--batch", type=int, default=4, help="cases in one program (default: %(default)s)")
    parser.add_argument("--reduce", action="store_true", help="make each failing case as small as it can be")
    parser.add_argument("--output", type=Path, default=Path("failures"), metavar="DIR", help="default: %(default)s")
    parser.add_argument(
        "--timeout", type=float, default=120, help="seconds for a build or a run (default: %(default)s)"
    )
    options = parser.parse_args()
    if options.seed < 0 or options.count < 1 or options.batch < 1:
        parser.error("--count and --batch must be positive, and --seed must not be negative")

    seeds = range(options.seed, options.seed + options.count)
    with tempfile.TemporaryDirectory() as scratch:
        tester = Tester(options, Path(scratch))
        failed = sum(tester.count_failures(seeds[i : i + options.batch]) for i in range(0, len(seeds), options.batch))
    print(f"{options.generator}: {failed} of {options.count} cases failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
