#!/usr/bin/env python3
"""Derives the polynomials by which XORWOW and MRG32k3a skip ahead.

    runtime/libraries/rand/derive_jumps.py > include/cocl/random/jumps.h

A linear generator's step T is a root of its characteristic polynomial p. So n steps are g(T), where g is x^n modulo p,
and g(T) is a sum of the next few states. See Haramoto, Matsumoto, Nishimura, Panneton and L'Ecuyer, "Efficient jump
ahead for F2-linear random number generators" (2008).
"""

from collections.abc import Callable
from typing import TypeVar

Polynomial = TypeVar("Polynomial")

XORWOW_DEGREE = 160
XORWOW_STRIDES = [1, 2**67]
MRG_STRIDES = [1, 2**76, 2**127]
# The modulus, and the factors of x[n], x[n + 1] and x[n + 2] in x[n + 3].
MRG_RECURRENCES = [(4294967087, [-810728, 1403580, 0]), (4294944443, [-1370589, 0, 527612])]


def power(base: Polynomial, exponent: int, multiply: Callable[[Polynomial, Polynomial], Polynomial]) -> Polynomial:
    result = base
    for bit in bin(exponent)[3:]:
        result = multiply(result, result)
        if bit == "1":
            result = multiply(result, base)
    return result


def xorshift_characteristic() -> int:
    """Finds the first linear dependence among successive states. Bit k of the result is the coefficient of x^k."""
    words = [1, 0, 0, 0, 0]
    basis: dict[int, tuple[int, int]] = {}
    for step in range(XORWOW_DEGREE + 1):
        state, terms = sum(word << 32 * i for i, word in enumerate(words)), 1 << step
        while state.bit_length() in basis:
            other_state, other_terms = basis[state.bit_length()]
            state, terms = state ^ other_state, terms ^ other_terms
        if state == 0:
            break
        basis[state.bit_length()] = (state, terms)
        oldest = words[0] ^ words[0] >> 2
        words = [*words[1:], (oldest ^ oldest << 1 ^ words[4] ^ words[4] << 4) % 2**32]
    assert terms.bit_length() == XORWOW_DEGREE + 1
    return terms


def xorwow_jumps() -> list[list[int]]:
    characteristic = xorshift_characteristic()

    def multiply(left: int, right: int) -> int:
        product = 0
        for bit in bin(right)[2:]:
            product = product << 1 ^ left * int(bit)
            product = min(product, product ^ characteristic)
        return product

    counts = [stride * 16**place * digit for stride in XORWOW_STRIDES for place in range(16) for digit in range(1, 16)]
    jumps = [power(0b10, count, multiply) for count in counts]
    return [[sum((jump >> 5 * bit + word & 1) << bit for bit in range(32)) for word in range(5)] for jump in jumps]


def mrg_jump(stride: int, modulus: int, factors: list[int]) -> list[int]:
    def multiply(left: list[int], right: list[int]) -> list[int]:
        product = [0, 0, 0]
        for coefficient in reversed(right):
            shifted = [0, *product]
            product = [(shifted[i] + shifted[3] * factors[i] + coefficient * left[i]) % modulus for i in range(3)]
        return product

    return power([0, 1, 0], stride, multiply)


def initializer(rows: list[list[int]]) -> str:
    """Two rows to a line."""
    texts = ["{" + ",".join(f"0x{word:08x}" for word in row) + "}," for row in rows]
    return "\n".join("".join(texts[i : i + 2]) for i in range(0, len(texts), 2))


def main() -> None:
    xorwow = xorwow_jumps()
    mrg = [mrg_jump(stride, *recurrence) for stride in MRG_STRIDES for recurrence in MRG_RECURRENCES]
    print(f"""\
// Written by runtime/libraries/rand/derive_jumps.py, which explains these polynomials.
#pragma once

#include "../../curand_globals.h"

namespace __cocl {{
namespace random {{

enum Stride {{ kStep, kSubsequence, kSequence }};

// clang-format off
// For digit * 16^place strides. Bit j of word i is the coefficient of x^(5 j + i).
__COCL_RANDOM const unsigned* xorwowJump(Stride stride, int place, int digit) {{
  static constexpr unsigned kJumps[{len(xorwow)}][5] = {{
{initializer(xorwow)}
  }};
  return kJumps[(stride * 16 + place) * 15 + digit - 1];
}}

// For one stride of one of the two recurrences.
__COCL_RANDOM const unsigned* mrgJump(Stride stride, int recurrence) {{
  static constexpr unsigned kJumps[{len(mrg)}][3] = {{
{initializer(mrg)}
  }};
  return kJumps[stride * 2 + recurrence];
}}
// clang-format on

}}  // namespace random
}}  // namespace __cocl""")


if __name__ == "__main__":
    main()
