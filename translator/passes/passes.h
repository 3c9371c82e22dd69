#pragma once

#include "image/image.h"
#include "translator/ir/conventions.h"
#include "translator/ir/device_library.h"
#include "translator/ir/diagnostics.h"
#include "translator/ir/ir_editing.h"
#include "translator/translate.h"

namespace cocl {

// A profile that remembers what it was asked. If no pass asks about another one, that has the portable code.
class ProfileChoice {
 public:
  explicit ProfileChoice(image::Profile profile) : profile_(profile) {}
  bool is(image::Profile profile) {
    asked_[static_cast<size_t>(profile)] = true;
    return profile_ == profile;
  }
  bool isNvidia() { return is(image::Profile::Nvidia) || alwaysSpills(); }
  [[nodiscard]] bool alwaysSpills() const { return profile_ == image::Profile::NvidiaSpill; }
  [[nodiscard]] bool mayDiffer(image::Profile profile) const { return asked_[static_cast<size_t>(profile)]; }
  // It asks nothing: lower-sync asks for these profiles when it finds that lanes meet.
  [[nodiscard]] bool hasWholeWarps() const { return image::needsWholeWarps(profile_); }

  // For a pass that finds nothing better than the portable code. No further pass runs.
  void giveUp() { givenUp_ = true; }
  [[nodiscard]] bool givenUp() const { return givenUp_; }

 private:
  image::Profile profile_;
  std::array<bool, image::kProfileNames.size()> asked_{};
  bool givenUp_ = false;
};

struct PassContext {
  const TranslateOptions& options;
  const DeviceLibrary& library;
  Diagnostics& diagnostics;
  image::Image& image;
  ProfileChoice profile{image::Profile::Portable};
};

#define PASS(function, name, purpose) void function(Module& module, PassContext& context);
#include "translator/passes/passes.def"
#undef PASS

}  // namespace cocl
