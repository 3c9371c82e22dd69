// The action that makes the host side pass over the bodies of device functions and kernels.
#pragma once

namespace cocl::driver {

// It runs only if it is given an argument.
inline constexpr const char* kSkipDeviceBodiesAction = "cocl_skip_device_bodies";

}  // namespace cocl::driver
