// What the runtime tells the user.
#pragma once

#include <string>

#include "runtime/support/text.h"

namespace cocl::runtime {

// Writes a line to stderr.
void say(const std::string& message);
// The same, unless that very line was written before.
void sayOnce(const std::string& message);

}  // namespace cocl::runtime
