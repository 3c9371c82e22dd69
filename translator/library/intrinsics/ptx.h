// Inline PTX with the registers chosen by type, for the NVIDIA profile.
#pragma once

#include "cocl/c_library.h"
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

// The runtime defines this macro for NVIDIA's devices. It is a constant to the driver's compiler, which drops the PTX
// of the branch not taken before it assembles.
DEVICE uint32_t computeCapability() PURE_BUILTIN(ComputeCapability, i32);

// Whether this is the NVIDIA profile on a device of at least this capability, such as 80. All have 70.
DEVICE inline bool hasCapability(uint32_t capability) {
  return __cocl_has_ptx() && (capability <= 70 || computeCapability() >= capability);
}

}  // namespace cocl
