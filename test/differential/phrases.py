"""The pieces of text from which a statement of a `warps` kernel is put together."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

GLOBAL_CELLS = "(out + kResults + blockIdx.x * kScratch)"


@dataclass(frozen=True)
class Phrases:
    random: Random
    fresh: Callable[[str], str]  # a new name with this prefix
    update: Callable[[str], str]  # a statement that mixes the value into the thread's result
    value: Callable[[], str]
    common_value: Callable[[], str]  # one that all threads of the block have
    condition: Callable[[], str]
