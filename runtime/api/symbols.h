// What the generated list of symbols uses and defines; see api/table.py. It must not see the API's declarations.
#pragma once

#include <span>
#include <string_view>

namespace cocl::runtime {

// One version of a function of the driver API.
struct DriverSymbol {
  std::string_view name;  // without the version
  int firstRelease;
  int (*function)();
  int (*perThreadFunction)();
};
std::span<const DriverSymbol> driverSymbols();

// Each says that the function is not supported, and returns that status.
int refuseDriverCall(const char* name);
int refuseRuntimeCall(const char* name);

}  // namespace cocl::runtime
