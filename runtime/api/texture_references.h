// The texture and surface references of CUDA before 12. On the device, a reference is a variable that holds a handle.
#pragma once

#include <texture_types.h>

#include "runtime/program/module.h"

namespace cocl::runtime {

// Programs may change a reference's fields after binding it, so both APIs call this before each kernel launch.
void refreshTextureReferences();

// For the driver API, whose references are not in the host's memory. `variable` is the one in the module.
void bindAtNextLaunch(Context& context, std::weak_ptr<Module> module, Address variable,
                      const cudaResourceDesc& resource, const cudaTextureDesc& sampling);

}  // namespace cocl::runtime
