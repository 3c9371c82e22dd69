// The declarations of all passes, and the context that each receives.
#pragma once

#include "image/image.h"
#include "image/launch_facts.h"
#include "image/target.h"
#include "translator/ir/conventions.h"
#include "translator/ir/device_library.h"
#include "translator/ir/diagnostics.h"
#include "translator/ir/ir_editing.h"
#include "translator/translate.h"

namespace cocl {

struct PassContext {
  const TranslateOptions& options;
  const DeviceLibrary& library;
  Diagnostics& diagnostics;
  // At compile time, the image that is being made. For one kernel, the variables that it uses.
  image::Image& image;
  // The rest is only for the passes over one kernel.
  image::Target target;
  image::LaunchFacts facts;
  image::KernelCode code;         // what passes have found out so far
  bool reliesOnLockstep = false;  // set by markImplicitSync
};

#define PASS(function, name, purpose) void function(Module& module, PassContext& context);
#include "translator/passes/passes.def"
#undef PASS

}  // namespace cocl
