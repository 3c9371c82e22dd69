// The struct in which a kernel with image::kPacksArguments takes its addresses and numbers.
#pragma once

#include <cstring>
#include <string>

#include "image/kernel_code.h"
#include "runtime/stream/command.h"

namespace cocl::runtime {

class Context;

class ArgumentPack {
 public:
  // Adds a field, which is aligned to its size.
  void add(std::string_view field) {
    // A copy of a known size needs no call.
    char* room = roomFor(field.size());
    field.size() == sizeof(uint32_t) ? std::memcpy(room, field.data(), sizeof(uint32_t))
                                     : std::memcpy(room, field.data(), field.size());
  }
  void add(Address address) { std::memcpy(roomFor(sizeof address), &address, sizeof address); }
  // With the padding at its end.
  [[nodiscard]] std::string_view bytes() const { return {bytes_.data(), roundUp(end_, sizeof(Address))}; }

 private:
  char* roomFor(size_t fieldBytes) {
    const size_t offset = (end_ + fieldBytes - 1) & -fieldBytes;
    end_ = offset + fieldBytes;
    if (end_ > bytes_.size()) bytes_.resize(bytes_.size() + kGrowthBytes);
    return &bytes_[offset];
  }

  static constexpr size_t kGrowthBytes = 256;
  std::string bytes_;
  size_t end_ = 0;
};

// Whether the argument is the address of the program's memory or of its module's, and not of the runtime's.
bool isProgramAddress(const image::Argument& argument);
// The value of such an argument.
Address programAddressOf(const image::Argument& argument, const Launch& launch, const image::KernelCode& code,
                         Context& context);

}  // namespace cocl::runtime
