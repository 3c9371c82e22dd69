// Images of versions 1 and 2. They hold no bitcode, but OpenCL C for a fixed list of profiles, which macros adapt to a
// device and a launch. Nothing else knows about them.
#pragma once

#include <optional>

#include "image/image.h"
#include "image/target.h"

namespace cocl::image {

Image readPrintedImage(std::string_view body, uint32_t version);

// The code that a translator would have been asked for. Nothing if the image has none that can spill, or translate
// addresses, as the facts demand.
std::optional<KernelCode> adaptPrintedCode(const PrintedKernel& kernel, const Target& target, const LaunchFacts& facts);

}  // namespace cocl::image
