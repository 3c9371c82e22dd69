"""Runs the compilers, and keeps what they wrote."""

import hashlib
import os
import subprocess
from collections.abc import Callable
from pathlib import Path

CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "cocl-tools" / "bench-code"


class Failure(Exception):
    """A kernel has no figure, for the reason given."""


def output_of(command: list[str], text: str = "", variables: dict[str, str] | None = None) -> bytes:
    try:
        done = subprocess.run(
            command, input=text.encode(), capture_output=True, check=False, env=os.environ | (variables or {})
        )
    except OSError as error:
        raise Failure(f"{command[0]}: {error.strerror}") from error
    if done.returncode != 0:
        raise Failure(f"{Path(command[0]).name} failed:\n{(done.stderr or done.stdout).decode(errors='replace')}")
    return done.stdout


def cached(key: object, make: Callable[[], bytes]) -> bytes:
    """What `make` gives, which must depend only on the text of `key`."""
    path = CACHE / hashlib.sha256(repr(key).encode()).hexdigest()
    if not path.exists():
        save(path, make())
    return path.read_bytes()


def save(path: Path, content: bytes) -> None:
    """Another process sees the whole file or none."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(f".{os.getpid()}")
    partial.write_bytes(content)
    partial.replace(path)
