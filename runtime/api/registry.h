// The kernels and variables that compiled objects register, by the host addresses that stand for them.
#pragma once

#include <stop_token>

#include "runtime/program/module.h"
#include "runtime/support/handle_table.h"
#include "runtime/support/immortal.h"

namespace cocl::runtime {

// Also takes a function handle of the driver API.
std::shared_ptr<Function> registeredFunction(const void* stub);

// The inverse.
const void* stubOf(const Function& function);

// Reads images before their first use, which takes a millisecond for each megabyte. Throws at a damaged one.
void readImagesAhead(const std::stop_token& stop);

// What the driver API's handles stand for.
struct LoadedFunction {
  Context& context;
  std::shared_ptr<Function> function;
};
struct LoadedModule {
  Context& context;
  std::shared_ptr<Module> module;
};
inline HandleTable<LoadedFunction>& functionHandles() { return immortal<HandleTable<LoadedFunction>>(); }
inline HandleTable<LoadedModule>& moduleHandles() { return immortal<HandleTable<LoadedModule>>(); }
cudaFunction_t handleOf(Context& context, const std::shared_ptr<Function>& function);

struct Symbol {
  Address address;
  size_t bytes;

  // The address of a part, which must lie within the variable.
  [[nodiscard]] Address part(size_t offset, size_t count) const {
    require(offset <= bytes && count <= bytes - offset);
    return address + offset;
  }
};

Symbol registeredSymbol(Context& context, const void* shadow);

}  // namespace cocl::runtime
