#!/usr/bin/env python3
"""Print the memory that builds of patterns.cu take on an otherwise idle NVIDIA GPU:  footprint.py PROGRAM...

The driver and the kernel count the memory, not the runtime. What a program holds at its start is left out.
"""

import os
import subprocess
import sys
from pathlib import Path

MIB = 2**20


def device_mib() -> int:
    query = ["nvidia-smi", "--id=0", "--query-gpu=memory.used", "--format=csv,noheader,nounits"]
    return int(subprocess.check_output(query))


def host_mib(process: int) -> int:
    return int(Path(f"/proc/{process}/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") // MIB


def measure(program: str) -> bool:
    print(f"{program}\n{'Blocks of':<16}{'asked MiB':>10}{'device MiB':>12}{'ratio':>8}{'host MiB':>10}")
    with subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdin and process.stdout
        start = None
        for line in process.stdout:
            name, count = line.split("\t")
            now = device_mib(), host_mib(process.pid)
            if start:
                asked, device, host = int(count) / MIB, now[0] - start[0], now[1] - start[1]
                print(f"{name:<16}{asked:>10.0f}{device:>12}{device / asked:>8.3f}{host:>10}")
            start = start or now
            print(file=process.stdin, flush=True)
    return process.returncode == 0


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    sys.exit(0 if all(measure(program) for program in sys.argv[1:]) else 1)
