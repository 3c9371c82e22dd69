// The code that --store-code has put in an image, for machines without the translator.
#pragma once

#include "image/image.h"
#include "image/target.h"

namespace cocl::runtime {

// Of the codes that are right for such a device and launch, the one that suits them best. Null if there is none.
const image::KernelCode* findStoredCode(const image::Kernel& kernel, const image::Target& target,
                                        const image::LaunchFacts& facts);

}  // namespace cocl::runtime
