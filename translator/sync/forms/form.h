// What all forms have in common; see lower_sync.cpp.
#pragma once

#include "translator/passes/passes.h"

namespace cocl {

// What came of giving a kernel a form.
struct Attempt {
  const char* obstacle = nullptr;  // why that failed; the kernel must then be discarded
  bool hasScheduler = false;       // in a form that can do without
};

}  // namespace cocl
