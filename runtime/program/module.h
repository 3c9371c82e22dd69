// A loaded image: its kernels, and its variables in each context that uses them.
#pragma once

#include <array>
#include <deque>
#include <map>
#include <unordered_map>

#include "image/image.h"
#include "runtime/memory/address_space.h"
#include "runtime/program/function.h"
#include "runtime/program/module_input.h"

namespace cocl::runtime {

class Module : public std::enable_shared_from_this<Module> {
 public:
  explicit Module(image::Image image);
  Module(const Module&) = delete;
  Module& operator=(const Module&) = delete;
  // No queued work may still use the module.
  ~Module();

  const uintptr_t serial = newSerial();

  [[nodiscard]] const image::Image& image() const { return *image_; }

  [[nodiscard]] bool hasManagedVariables() const { return hasManagedVariables_; }

  // Null if there is none of that name.
  std::shared_ptr<Function> function(std::string_view name);
  std::shared_ptr<Function> functionAt(uint64_t address);
  [[nodiscard]] const image::Variable* variable(std::string_view name) const;

  // The first use in a context allocates and initialises the segments.
  Address segment(Context& context, image::Segment which);
  Address addressOf(Context& context, const image::Variable& variable) {
    return segment(context, variable.segment) + variable.offset;
  }
  // The same for the constants that come with the code of one of its kernels.
  Address dataOf(Context& context, const image::KernelCode& code);
  // See image::ArgumentKind::ConstantBank. Also gives a number that no other buffer has.
  std::pair<cl_mem, uint64_t> constantBank(Context& context);

 private:
  struct Instance {
    uint64_t generation = 0;
    // Weak, since the address space owns the allocations so that a reset frees them.
    std::vector<std::weak_ptr<const Allocation>> allocations;
    std::array<Address, 2> addresses{};
    std::map<const image::KernelCode*, Address> kernelData;
    cl::Buffer constantBank;
    uint64_t serial = newSerial();

    void adopt(Context& context, const std::shared_ptr<Block>& block, MemoryKind kind);
  };
  [[nodiscard]] Instance instantiate(Context& context) const;

  const std::shared_ptr<const image::Image> image_;
  const bool hasManagedVariables_;
  std::deque<Function> functions_;
  std::unordered_map<std::string_view, Function*> functionsByName_;
  std::unordered_map<std::string_view, const image::Variable*> variablesByName_;
  std::shared_mutex mutex_;
  std::map<const Context*, Instance> instances_;
};

}  // namespace cocl::runtime
