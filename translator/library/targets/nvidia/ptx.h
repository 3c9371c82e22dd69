// Inline PTX with the registers chosen by type.
#pragma once

#include "translator/library/primitives.h"

// NOLINTBEGIN(bugprone-macro-parentheses): an asm statement takes its text and constraints only as plain literals

// The value of one instruction without side effects: PTX(float, "=f", "ex2.approx.f32 %0, %1;", "f"(x)).
#define PTX(Result, constraint, text, ...)        \
  __extension__({                                 \
    Result result;                                \
    asm(text : constraint(result) : __VA_ARGS__); \
    result;                                       \
  })

// The same for an instruction that waits for other threads or reads a clock.
#define PTX_VOLATILE(Result, constraint, text, ...)        \
  __extension__({                                          \
    Result result;                                         \
    asm volatile(text : constraint(result) : __VA_ARGS__); \
    result;                                                \
  })

// NOLINTEND(bugprone-macro-parentheses)

namespace cocl {

DEVICE uint32_t computeCapability() TARGET_ITEM("compute-capability");

// Whether the device has at least this compute capability, such as 80. All have 70.
DEVICE inline bool hasCapability(uint32_t capability) { return capability <= 70 || computeCapability() >= capability; }

}  // namespace cocl
