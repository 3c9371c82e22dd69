"""Threads that wait in a loop for another thread of their block, in statements that the whole block reaches.

`keepSpinning` does nothing on the device, and lets the other threads run in the model.
"""

from phrases import GLOBAL_CELLS, Phrases
from source_tree import Node

# How a thread waits until `words[0]` is set, and how another sets it. `words[1]` is free for their use.
SIGNALS = [
    ("while (watched[0] == 0) keepSpinning();", "watched[0] = 1;"),
    ("while (loadInCall(words) == 0) keepSpinning();", "watched[0] = 1;"),
    ("while (loadAcquire(words) == 0) keepSpinning();", "atomicExch(words, 1);"),
    ("while (words[0] == 0) { keepSpinning(); __threadfence(); }", "atomicExch(words, 1);"),
    ("while (atomicAdd(words, parameter / 8) == 0) keepSpinning();", "atomicAdd(words, 1);"),
    ("while (atomicAdd(words, 2) % 2 == 0) keepSpinning();", "atomicOr(words, 1);"),
    ("while (atomicCAS(words, 1, 1) != 1) keepSpinning();", "atomicCAS(words, 0, 1);"),
    ("for (unsigned i = t; watched[i % 2] == 0; ++i) keepSpinning();", "watched[0] = 1;"),
    ("for (bool done = false; !done; keepSpinning()) if (atomicMax(words, 0) != 0) done = true;", "watched[0] = 1;"),
    (
        "while (static_cast<int>(atomicSub(words, 1)) <= 0) { atomicAdd(words, 1); keepSpinning(); }",
        "atomicAdd(words, 2 * threads);",
    ),
    (
        "for (unsigned at; (at = watched[1]) == watched[0] || atomicCAS(words + 1, at, at + 1) != at;) keepSpinning();",
        "watched[0] = threads;",
    ),
]

# How a thread runs BODY under the lock in `words[0]`.
LOCKS = [
    "while (atomicCAS(words, 0, 1) != 0) keepSpinning();\nBODY\natomicExch(words, 0);",
    "while (atomicExch(words, 1) != 0) while (watched[0] != 0) keepSpinning();\nBODY\nwatched[0] = 0;",
    "for (bool got = false; !got; keepSpinning()) if ((got = atomicOr(words, 1) == 0)) { BODY atomicExch(words, 0); }",
    "for (unsigned turn = atomicAdd(words + 1, 1); watched[0] != turn;) keepSpinning();\nBODY\natomicAdd(words, 1);",
]


def signal(phrases: Phrases) -> str:
    spin, release = phrases.random.choice(SIGNALS)
    produce = f"if (t == producer) {{ watched[2] = {phrases.value()}; __threadfence(); {release} }}"
    use = f"__threadfence(); {phrases.update('watched[2]')}"
    if phrases.random.random() < 0.25:
        # One lane waits for its whole warp.
        consume = (
            "if (warp != producer / 32) {\n  const unsigned present = __ballot_sync(kFull, true);\n"
            f"  if ((present & -present) == 1U << lane) {{ {spin} }}\n  inLockstep(present);\n  {use}\n}}"
        )
    else:
        consume = f"if (t != producer && {phrases.condition()}) {{ {spin} {use} }}"
    parts = phrases.random.choice([f"{consume}\n{produce}", f"{consume} else {produce}", f"{produce}\n{consume}"])
    return (
        f"const unsigned producer = {phrases.common_value()} % threads;\n"
        f"if (__syncthreads_or(t == producer)) {{\n{parts}\n}}\n__syncthreads();"
    )


def lock(phrases: Phrases) -> str:
    body = f"__threadfence(); watched[2] = watched[2] + {phrases.value()}; __threadfence();"
    section = phrases.random.choice(LOCKS).replace("BODY", body)
    return (
        f"__syncthreads();\nif ({phrases.condition()}) {{\n{section}\n}}\n"
        f"__syncthreads();\n{phrases.update('watched[2]')}\n__syncthreads();"
    )


def wait(phrases: Phrases) -> Node:
    words = phrases.random.choice(["shared.words", f"{GLOBAL_CELLS} + kMostThreads"])
    setup = f"unsigned* const words = {words};\nvolatile unsigned* const watched = words;\n"
    setup += "words[0] = words[1] = words[2] = 0;"
    body = phrases.random.choice([signal, signal, lock])(phrases)
    return Node("{", [Node(f"{setup}\n{body}", removable=False)], "}")
