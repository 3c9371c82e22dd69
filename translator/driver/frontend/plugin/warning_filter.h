// What the driver and the warning filter agree on.
#pragma once

namespace cocl::driver {

inline constexpr const char* kWarningFilterAction = "cocl_warnings";

// Its argument says which warnings to drop. Each includes those of the ones before it.
inline constexpr const char* kDropInSystemHeaders = "system-headers";
inline constexpr const char* kDropInDeviceCode = "device-code";
inline constexpr const char* kDropEverywhere = "everywhere";

}  // namespace cocl::driver
