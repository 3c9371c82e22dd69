// The struct in which a kernel with image::kPacksArguments takes its addresses and numbers.
#pragma once

#include <string>

#include "image/kernel_code.h"
#include "runtime/stream/command.h"

namespace cocl::runtime {

class Context;

class ArgumentPack {
 public:
  // Adds a field, which is aligned to its size.
  void add(std::string_view field);
  void add(Address address) { add({reinterpret_cast<const char*>(&address), sizeof address}); }
  // With the padding at its end.
  [[nodiscard]] std::string_view bytes() const { return {bytes_.data(), roundUp(end_, sizeof(Address))}; }

 private:
  std::string bytes_;
  size_t end_ = 0;
};

// Whether the argument is the address of the program's memory or of its module's, and not of the runtime's.
bool isProgramAddress(const image::Argument& argument);
// The value of such an argument.
Address programAddressOf(const image::Argument& argument, const Launch& launch, const image::KernelCode& code,
                         Context& context);

}  // namespace cocl::runtime
