// The kernels and variables that compiled objects register, by the host addresses that stand for them.
#pragma once

#include <stop_token>

#include "runtime/program/module.h"

namespace cocl::runtime {

// The kernel that a host stub stands for. Also takes the handle of a function or a kernel.
std::shared_ptr<Function> registeredFunction(const void* stub);

// The inverse. A kernel without a stub gives its handle.
const void* stubOf(const std::shared_ptr<Function>& function);

// Among all registered images, whether or not it has a stub. Null if there is none of that name.
std::shared_ptr<Function> registeredFunctionNamed(std::string_view name);

// Reads the registered images ahead of their first use, since reading takes a millisecond for each megabyte. Throws if
// one is damaged.
void readImagesAhead(const std::stop_token& stop);

// A reset frees the __managed__ variables. This makes them again for the objects of nvcc's that point to them.
void renewManagedPointers(Context& context);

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
