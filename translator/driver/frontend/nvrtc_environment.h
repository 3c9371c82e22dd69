// What a program sees under NVRTC, which has macros and a built-in header of its own, and no standard library.
#pragma once

#include "translator/driver/session.h"

namespace cocl::driver {

// Clang's options for it.
Strings nvrtcEnvironment(const Session& session);

}  // namespace cocl::driver
