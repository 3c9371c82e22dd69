// The edge of the driver API. An entry point may call its counterpart in the runtime API and return that status.
#pragma once

#include <cuda.h>

#include "runtime/api/entry.h"
#include "runtime/stream/context.h"

namespace cocl::runtime {

inline constinit std::atomic<bool> driverInitialized{false};

// What must come before a call: nothing, cuInit, or also a current context.
enum class Needs : uint8_t { Nothing, Initialization, Context };

CUresult driverCall(Body body, Needs needs = Needs::Context, AtExit atExit = AtExit::Fail,
                    const char* name = __builtin_FUNCTION());

inline CUcontext handleOf(Context* context) { return reinterpret_cast<CUcontext>(context); }

}  // namespace cocl::runtime
