// Decides which steps reach a command line's goal, and what their outputs are called, and runs them.
#pragma once

#include "translator/driver/options/options.h"

namespace cocl::driver {

void build(const Options& options);

// The file that a link writes.
Path linkOutput(const Options& options);

}  // namespace cocl::driver
