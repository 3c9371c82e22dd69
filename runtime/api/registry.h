// The kernels and variables that compiled objects register, by the host addresses that stand for them.
#pragma once

#include <stop_token>

#include "runtime/program/module.h"
#include "runtime/support/handle_table.h"
#include "runtime/support/immortal.h"

namespace cocl::runtime {

// The kernel that a host stub stands for. Also takes a function handle of the driver API.
std::shared_ptr<Function> registeredFunction(const void* stub);

// The inverse.
const void* stubOf(const Function& function);

// Reads the registered images ahead of their first use, since reading takes a millisecond for each megabyte. Throws if
// one is damaged.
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

// `shadow` is the host variable that stands for the device's.
Symbol registeredSymbol(Context& context, const void* shadow);

}  // namespace cocl::runtime
