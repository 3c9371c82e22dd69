#!/usr/bin/env python3
"""Derives the math library's constants and polynomials. Needs mpmath.

  ./fit_coefficients.py | clang-format --assume-filename=coefficients.h > coefficients.h

Each polynomial is a weighted least-squares fit at Chebyshev nodes, which is within a small factor of the minimax one.
Its degree is the lowest that meets the stated error. Coefficients are rounded one at a time, lowest first, and the rest
are fitted again to make up for the rounding. Before that, as many of a double's highest coefficients as the error allows
are rounded to their upper 32 bits, which a GPU's instruction can hold. Any other costs two more instructions.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import mpmath as mp  # type: ignore[import-untyped, import-not-found, unused-ignore]

mp.mp.dps = 90
Real = Any
Function = Callable[[Real], Real]
NODES = 100
IMMEDIATE_DIGITS = 21


@dataclass(frozen=True)
class Format:
    name: str
    digits: int
    suffix: str
    smallest_exponent: int

    def round(self, x: Real) -> Real:
        with mp.workprec(self.digits):
            return +x

    def literal(self, x: Real) -> str:
        mantissa, exponent = float(self.round(x)).hex().split("p")
        return f"{mantissa.rstrip('0').rstrip('.')}p{exponent}{self.suffix}"

    def split(self, x: Real, count: int) -> list[Real]:
        """Gives `count` numbers of this format whose sum is nearest to x."""
        parts: list[Real] = []
        for _ in range(count):
            parts.append(self.round(x - sum(parts)))
        return parts

    def short_split(self, x: Real, digits: int, count: int) -> list[str]:
        """Gives `count` numbers of so many digits, and the rest of x."""
        parts: list[Real] = []
        for _ in range(count):
            rest = x - sum(parts)
            with mp.workprec(digits):
                parts.append(+rest)
        return [self.literal(part) for part in (*parts, x - sum(parts))]

    def pair(self, x: Real) -> str:
        return "{" + ", ".join(map(self.literal, self.split(x, 2))) + "}"


@dataclass(frozen=True)
class Fit:
    name: str
    comment: str
    function: Function
    interval: tuple[Real, Real]
    weight: Function  # turns an error of the polynomial into a relative error of the final result
    error: float  # allowed, in units of 2^-digits


def solve(fit: Fit, number: Format) -> list[Real]:
    low, high = map(mp.mpf, fit.interval)
    xs = [(low + high) / 2 + (high - low) / 2 * mp.cospi((k + mp.mpf(0.5)) / NODES) for k in range(NODES)]
    ys = [fit.function(x) for x in xs]
    weights = [abs(fit.weight(x)) for x in xs]
    moments = [mp.fsum(w * w * x**k for x, w in zip(xs, weights)) for k in range(80)]
    products = [mp.fsum(w * w * y * x**k for x, y, w in zip(xs, ys, weights)) for k in range(40)]

    def complete(fixed: dict[int, Real], count: int) -> list[Real]:
        free = [k for k in range(count) if k not in fixed]
        matrix = mp.matrix([[moments[i + j] for j in free] for i in free])
        wanted = [products[i] - mp.fsum(c * moments[i + j] for j, c in fixed.items()) for i in free]
        known = fixed | dict(zip(free, mp.lu_solve(matrix, wanted)))
        return [known[k] for k in range(count)]

    def serves(coefficients: list[Real]) -> bool:
        error = max(w * abs(mp.polyval(coefficients[::-1], x) - y) for x, y, w in zip(xs, ys, weights))
        return bool(error < mp.ldexp(fit.error, -number.digits))

    count = next(n for n in range(2, 40) if serves(complete({}, n)))
    rounded: dict[int, Real] = {}
    for k in range(count - 1, 0, -1) if number.name == "double" else ():
        exact = complete(rounded, count)[k]
        with mp.workprec(IMMEDIATE_DIGITS):
            shortened = rounded | {k: +exact}
        if not serves(complete(shortened, count)):
            break
        rounded = shortened
    for k in range(count - len(rounded)):
        rounded[k] = number.round(complete(rounded, count)[k])
    return [rounded[k] for k in range(count)]


def of_root(function: Function) -> Function:
    return lambda z: function(mp.sqrt(z))


def erfcx(x: Real) -> Real:
    return mp.exp(x * x) * mp.erfc(x)


def erfcx_tail(q: Real) -> Real:
    x = 3 * (1 + q) / (1 - q)
    return (1 + 2 * x) * erfcx(x) - 1


def erfinv_ratio(w: Real) -> Real:
    """Gives erfinv(x) / x, where w = -log(1 - x^2)."""
    x = mp.sqrt(-mp.expm1(-w))
    target = -w - mp.log(1 + x)
    return mp.findroot(lambda t: mp.log(mp.erfc(t)) - target, mp.sqrt(w)) / x


def stirling_tail(x: Real) -> Real:
    return x * (mp.loggamma(x) - (x - 0.5) * mp.log(x) + x - mp.log(2 * mp.pi) / 2)


def fits(number: Format) -> list[Fit]:
    quarter_turn = (0, (mp.pi / 4 * 1.01) ** 2)
    is_float = number.name == "float"
    atanh_range = (0, 0.1716**2)
    last_log = mp.log(-number.smallest_exponent * mp.log(2))
    return [
        Fit("expTail", "(exp(x) - 1 - x) / x^2, for |x| < log(2) / 2",
            lambda x: (mp.expm1(x) - x) / x**2, (-0.347, 0.347), lambda x: x, 0.25),
        Fit("atanhTail", "2 (atanh(s) - s) / s^3 of x = s^2, for s < 3 - sqrt(8)",
            of_root(lambda s: 2 * (mp.atanh(s) - s) / s**3), atanh_range, lambda z: z / 2, 0.1),
        Fit("atanhFarTail", "2 (atanh(s) - s - s^3 / 3) / s^5, likewise",
            of_root(lambda s: 2 * (mp.atanh(s) - s - s**3 / 3) / s**5), atanh_range, lambda z: z * z / 2, 0.0001),
        Fit("sinTail", "(sin(r) - r) / r^3 of x = r^2, for r < pi / 4",
            of_root(lambda r: (mp.sin(r) - r) / r**3), quarter_turn, lambda z: z, 0.15),
        Fit("cosTail", "(cos(r) - 1 + r^2 / 2) / r^4, likewise",
            of_root(lambda r: (mp.cos(r) - 1 + r * r / 2) / r**4), quarter_turn, lambda z: z * z, 0.1),
        Fit("tanTail", "(tan(r) - r) / r^3 of x = r^2, for r < pi / 4",
            of_root(lambda r: (mp.tan(r) - r) / r**3), quarter_turn, lambda z: z, 0.4 if is_float else 0.25),
        Fit("sinpiTail", "(sin(pi t) - pi t) / t^3 of x = t^2, for t < 1 / 4",
            of_root(lambda t: (mp.sinpi(t) - mp.pi * t) / t**3), (0, 1 / 16), lambda z: z / 3, 0.15),
        Fit("cospiTail", "(cos(pi t) - 1) / t^2, likewise",
            of_root(lambda t: (mp.cospi(t) - 1) / t**2), (0, 1 / 16), lambda z: z, 0.1),
        Fit("asinTail", "(asin(t) - t) / t^3 of x = t^2, for t < 1 / 2",
            of_root(lambda t: (mp.asin(t) - t) / t**3), (0, 0.25), lambda z: z, 0.3),
        Fit("sinhTail", "(sinh(t) - t) / t^3 of x = t^2, for t < 1",
            of_root(lambda t: (mp.sinh(t) - t) / t**3), (0, 1), lambda z: z, 0.5),
        Fit("erfTail", "erf(t) / t - 1 of x = t^2, for t < 1",
            of_root(lambda t: mp.erf(t) / t - 1), (0, 1), lambda z: 1, 0.15),
        Fit("erfcxTail", "(1 + 2 t) erfcx(t) - 1 of x = (t - 3) / (t + 3), for t > 0",
            erfcx_tail, (-1, 1), lambda q: 1, 0.4),
        Fit("erfinvNear", "(erfinv(y) / y - sqrt(pi) / 2) / w of x = w - 2, for w = -log(1 - y^2) < 4",
            lambda x: (erfinv_ratio(x + 2) - mp.sqrt(mp.pi) / 2) / (x + 2), (-2, 2), lambda x: (x + 2) / 1.5, 0.2),
        Fit("erfinvMiddle", "erfinv(y) / y - sqrt(w) of x = sqrt(w) - 3.5, for 4 < w < 25",
            lambda x: erfinv_ratio((x + 3.5) ** 2) - x - 3.5, (-1.5, 1.5), lambda x: 1 / (x + 3.5), 0.25),
        Fit("erfinvFar", "erfinv(y) / (y sqrt(w)) - 1 of x = log(w) - 4, for the other w",
            lambda x: erfinv_ratio(mp.exp(x + 4)) / mp.exp((x + 4) / 2) - 1, (mp.log(25) - 4, last_log - 4),
            lambda x: 1, 0.25),
        Fit("lgammaTail", "(lgamma(2 + x) - (1 - gamma) x) / x^2, for |x| < 1 / 2",
            lambda x: (mp.loggamma(2 + x) - (1 - mp.euler) * x) / x**2, (-0.5, 0.5), lambda x: 3 * x, 0.25),
        Fit("stirlingTail", "t (lgamma(t) - (t - 1 / 2) log(t) + t - log(2 pi) / 2) of x = 1 / t^2, for t > 8",
            of_root(lambda u: stirling_tail(1 / u)), (0, 1 / mp.mpf(64)), mp.sqrt, 0.1),
    ] + ([
        Fit("logTail", "(log(1 + x) - x) / x^2, for sqrt(1 / 2) < 1 + x < sqrt(2)",
            lambda x: (mp.log1p(x) - x) / x**2, (-0.293, 0.4143), lambda x: x, 0.15),
        Fit("wideAtanTail", "(atan(t) - t) / t^3 of x = t^2, for t < 1",
            of_root(lambda t: (mp.atan(t) - t) / t**3), (0, 1), lambda z: z, 0.6),
        Fit("fineAtanhTail", "As atanhTail, with the digits that pow needs",
            of_root(lambda s: 2 * (mp.atanh(s) - s) / s**3), atanh_range, lambda z: z / 2, 0.002),
        Fit("tanhTail", "(tanh(t) - t) / t^3 of x = t^2, for t < 7 / 8",
            of_root(lambda t: (mp.tanh(t) - t) / t**3), (0, 0.875**2), lambda z: z, 0.7),
        Fit("erfcExponent", "log2(erfc(x)), for 1 < x < 4",
            lambda x: mp.log(mp.erfc(x), 2), (1, 4), lambda x: mp.erfc(x) * mp.ln2 + 1e-7, 0.4),
        Fit("roughSine", "sin(2 pi t) / t of x = t^2, for t < 1 / 4",
            of_root(lambda t: mp.sinpi(2 * t) / t), (0, 1 / mp.mpf(16)), mp.sqrt, 0.25),
    ] if is_float else [
        Fit("atanTail", "(atan(t) - t) / t^3 of x = t^2, for t < tan(pi / 8)",
            of_root(lambda t: (mp.atan(t) - t) / t**3), (0, 0.415**2), lambda z: z, 0.15),
        Fit("exp2Tail", "(2^x - 1) / x, for |x| < 1 / 2",
            lambda x: mp.expm1(x * mp.ln2) / x, (-0.5, 0.5), lambda x: x, 0.15),
    ])  # fmt: skip


def bessel_zeros(number: Format) -> str:
    rows = []
    for zero, function in ((mp.besseljzero, mp.besselj), (mp.besselyzero, mp.bessely)):
        for order in (0, 1):
            positions = [zero(order, k) for k in (1, 2, 3)]
            slopes = [number.literal(function(order, z, derivative=1)) for z in positions]
            rows.append("{" + ", ".join(f"{{{number.pair(z)}, {s}}}" for z, s in zip(positions, slopes)) + "}")
    return ",\n".join(rows)


def print_format(number: Format) -> None:
    constants = {
        "Ln2": mp.ln2, "Ln10": mp.ln10, "Log2E": 1 / mp.ln2, "Log10E": 1 / mp.ln10, "Pi": mp.pi,
        "TwoOverPi": 2 / mp.pi, "TwoThirds": mp.mpf(2) / 3, "RootHalf": mp.sqrt(0.5), "HalfRootPi": mp.sqrt(mp.pi) / 2,
        "Euler": mp.euler, "LogPi": mp.log(mp.pi), "HalfLogTwoPi": mp.log(2 * mp.pi) / 2,
        "Log2Ten": mp.ln10 / mp.ln2, "Log10Two": mp.ln2 / mp.ln10,
    }  # fmt: skip
    kind = number.name
    print(f"template <>\nstruct Constants<{kind}> {{")
    for name, value in constants.items():
        print(f"static constexpr Pair<{kind}> k{name} = {number.pair(value)};")
    print(f"static constexpr {kind} kPiRest = {number.literal(number.split(mp.pi, 3)[2])};")
    print("// The parts of pi / 2, none of them negative.")
    rest = mp.pi / 2
    for name in ("High", "Middle", "Low"):
        part = mp.fadd(rest, 0, prec=number.digits, rounding="d")
        print(f"static constexpr {kind} kRightAngle{name} = {number.literal(part)};")
        rest -= part
    print("// Sums whose parts, but for the last, are short enough to multiply exactly.")
    for name, value in {"Ln2": mp.ln2, "Log2E": 1 / mp.ln2, "Log10Two": mp.ln2 / mp.ln10}.items():
        parts = ", ".join(number.short_split(value, number.digits // 2, 1))
        print(f"static constexpr Pair<{kind}> kShort{name} = {{{parts}}};")
    turn_digits = number.digits * 5 // 8 - 1
    print(f"static constexpr int kQuarterTurnDigits = {turn_digits};")
    for index, part in enumerate(number.short_split(mp.pi / 2, turn_digits, 3), start=1):
        print(f"static constexpr {kind} kQuarterTurn{index} = {part};")
    print("// The first zeros of J0, J1, Y0 and Y1.")
    print(f"static constexpr Zero<{kind}> kBesselZeros[4][3] = {{{bessel_zeros(number)}}};\n}};\n")
    for fit in fits(number):
        terms = ", ".join(map(number.literal, solve(fit, number)))
        print(f"// {fit.comment}\ntemplate <class Way = Fused>")
        print(f"DEVICE inline {kind} {fit.name}({kind} x) {{ return polynomial<Way>(x, {terms}); }}\n")


def main() -> None:
    print("// Written by fit_coefficients.py.\n#pragma once\n")
    print('#include "translator/library/math/pair.h"\n\nnamespace cocl::math {\n')
    print("template <class T>\nstruct Zero {\nPair<T> position;\nT slope;\n};\n")
    print("template <class T>\nstruct Constants;\n")
    print_format(Format("float", 24, "F", -149))
    print_format(Format("double", 53, "", -1074))
    with mp.workprec(1500):
        words = [int(mp.ldexp(2 / mp.pi, 64 * k)) % 2**64 for k in range(21)]
    print("// The bits of 2 / pi, after one word for those before the point.")
    print(f"inline constexpr uint64_t kTwoOverPiBits[] = {{{', '.join(f'0x{w:016X}' for w in words)}}};\n")
    print("}  // namespace cocl::math")


if __name__ == "__main__":
    main()
