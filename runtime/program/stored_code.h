// The code that --store-code has put in an image, for machines without the translator.
#pragma once

#include <optional>

#include "image/image.h"
#include "image/target.h"

namespace cocl::runtime {

// Of the codes that are right for such a device and launch, the one that suits them best. Nothing if there is none.
std::optional<image::KernelCode> findStoredCode(const image::Kernel& kernel, const image::Target& target,
                                                const image::LaunchFacts& facts);

// For code that was printed without fences of device scope. It cannot tell which of its fences need that, and AMD's and
// Intel's mem_fence orders only the work-group, so all become that wide where the device can do it.
image::KernelCode withWideFences(image::KernelCode code, const image::Target& device);

}  // namespace cocl::runtime
