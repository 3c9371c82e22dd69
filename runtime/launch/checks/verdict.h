// Whether a device runs one fast path rightly. A driver may crash or hang on code that it has never met, so the checks
// run in a process of their own, which is cocl-self-test.
#pragma once

#include <span>

#include "runtime/device/device.h"
#include "runtime/launch/checks/suite.h"

namespace cocl::runtime::checks {

// A check that takes longer to build and run is taken to hang.
inline constexpr unsigned kSecondsForCheck = 120;

// Says which check failed, and how. Empty if all passed. Throws if the cause of a failure lies elsewhere.
std::string verdictOn(Device& device, Subject subject, const image::Target& target);

// The other process's side of that, given its arguments. It replies through its standard input.
void serveVerdict(std::span<const char* const> request);

}  // namespace cocl::runtime::checks
