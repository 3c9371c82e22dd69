// No kernel may run after an earlier one has failed an assert or trapped. The host learns of that too late: the later
// kernels are in the driver's queue by then, and waiting before each launch would leave the device idle. So a kernel
// that is launched behind one that may have faulted is built with a guard: it returns at once if a word is set.
#pragma once

#include <string>

#include "runtime/program/plan.h"
#include "runtime/stream/stream.h"

namespace cocl::runtime {

// Such code costs more to build twice than to guard at every launch.
bool isAlwaysGuarded(const image::KernelCode& code);

// Adds the declarations to the end of the kernel's parameters.
void addParameters(std::string& source, const std::string& entry, std::string_view declarations);
// Adds the word's address, as a buffer that may be null and an offset, and the test.
void addGuard(std::string& source, const std::string& entry, const Quirks& quirks);

struct GuardWord {
  const Block* block = nullptr;  // null if nothing before the launch may have faulted
  size_t offset = 0;
};

// Enqueues what it takes for one word to tell of all earlier faults. The caller holds the stream's launchMutex.
GuardWord prepareGuard(Stream& stream, const image::KernelCode& code);

}  // namespace cocl::runtime
