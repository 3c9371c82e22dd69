// The texture and surface references of CUDA before 12. On the device, a reference is a variable that holds a handle.
#pragma once

namespace cocl::runtime {

// Programs may change a reference's fields after binding it, so the runtime API calls this before each kernel launch.
void refreshTextureReferences();

}  // namespace cocl::runtime
