// A fast path is code for a vendor's built-ins or extensions. Most have never run on the user's kind of device, so the
// device must pass the checks of one before a kernel uses it. The verdicts are cached.
#pragma once

#include "runtime/program/function.h"

namespace cocl::runtime {

// `target` if the code that was made for it may run. Otherwise says why not, once, and returns a plainer target, whose
// code must be asked about in turn.
image::Target trustedTarget(Device& device, const image::Target& target, const Function& function,
                            const image::KernelCode& code);

}  // namespace cocl::runtime
