#pragma once

#include <string>
#include <vector>

#include "image/image.h"

namespace cocl::runtime {

// The modules in a program, library, object or archive, or the one that the file is. They are ready to be Modules.
// Throws, with the file's name and the cause, if there is none or one is damaged.
std::vector<image::Image> findModules(const std::string& path);

}  // namespace cocl::runtime
