// Code that is lowered at compile time, without a device or a launch.
#pragma once

#include "translator/lower.h"

namespace cocl {

// The target for which to lower an image, from the text of a profile. Unless the text gives a compute capability, the
// image's architecture decides it.
image::Target offlineTargetFor(const image::Image& image, std::string_view profile);

// Adds to each kernel the code that launches on such a device can need, so that they need no translator.
void storeCode(image::Image& image, const image::Target& profile, Lowering& lowering);

}  // namespace cocl
