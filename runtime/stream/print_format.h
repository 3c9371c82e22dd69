// The host's half of device printf.
#pragma once

#include <string>
#include <string_view>

namespace cocl::runtime {

// Formats the body of a print record of image/kernel_abi.h. A conversion that lacks its item is printed as it stands.
std::string formatRecord(std::string_view record);

}  // namespace cocl::runtime
