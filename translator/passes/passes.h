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
  image::Image& image;
  image::Target target;
  image::LaunchFacts facts;
  // For a pass that finds nothing better than the portable code. No further pass runs.
  void giveUp() { givenUp = true; }
  bool givenUp = false;
  bool lanesMeet = false;
};

#define PASS(function, name, purpose) void function(Module& module, PassContext& context);
#include "translator/passes/passes.def"
#undef PASS

}  // namespace cocl
