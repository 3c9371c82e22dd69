// Makes PTX loadable.
#pragma once

#include "image/image.h"
#include "image/ptx/module_reader.h"

namespace cocl::ptx {

// Links the sources, and describes their kernels and variables. It takes time in proportion to their size, and
// translates nothing. Throws ModuleError.
image::Image load(const std::vector<image::PtxSource>& sources);

}  // namespace cocl::ptx
