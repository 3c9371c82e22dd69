#include "runtime/program/module.h"

#include <algorithm>

#include "runtime/stream/context.h"

namespace cocl::runtime {

Module::Module(image::Image image)
    : image_(std::make_shared<const image::Image>(std::move(image))),
      hasManagedVariables_(std::ranges::any_of(image_->variables, &image::Variable::managed)) {
  if (image_->needsLink) {
    fail(
        cudaErrorInvalidKernelImage,
        "the module's code is relocatable and cannot run alone; link it with cuLinkComplete, which says what it lacks");
  }
  for (const image::Kernel& kernel : image_->kernels)
    functionsByName_[kernel.name] = &functions_.emplace_back(*this, CodeSource(image_, kernel));
  for (const image::Variable& variable : image_->variables) {
    if (!variable.name.empty()) variablesByName_[variable.name] = &variable;
  }
  // nvcc does not mangle the name of a static variable at global scope, and clang does, so add the plain name too.
  for (const image::Variable& variable : image_->variables) {
    const std::string_view name = variable.name;
    if (name.starts_with("_ZL"))
      variablesByName_.emplace(name.substr(std::min(name.find_first_not_of("0123456789", 3), name.size())), &variable);
  }
}

Module::~Module() {
  for (const auto& [context, instance] : instances_) {
    for (const auto& held : instance.allocations) {
      if (const auto allocation = held.lock()) addressSpace().remove(allocation);
    }
  }
}

std::shared_ptr<Function> Module::function(std::string_view name) {
  const auto found = functionsByName_.find(name);
  return found == functionsByName_.end() ? nullptr : std::shared_ptr<Function>(shared_from_this(), found->second);
}

std::shared_ptr<Function> Module::functionAt(uint64_t address) {
  const auto found = std::ranges::find(image_->kernels, address, &image::Kernel::address);
  return found == image_->kernels.end() ? nullptr : function(found->name);
}

const image::Variable* Module::variable(std::string_view name) const {
  const auto found = variablesByName_.find(name);
  return found == variablesByName_.end() ? nullptr : found->second;
}

Address Module::segment(Context& context, image::Segment which) {
  const auto current = [&] {
    const auto found = instances_.find(&context);
    const bool usable = found != instances_.end() && found->second.generation == context.generation;
    return usable ? found->second.addresses[static_cast<size_t>(which)] : 0;
  };
  {
    const std::shared_lock lock(mutex_);
    if (const Address address = current()) return address;
  }
  const std::lock_guard lock(mutex_);
  if (current() == 0) instances_[&context] = instantiate(context);
  return current();
}

Address Module::dataOf(Context& context, const image::KernelCode& code) {
  segment(context, image::Segment::Constant);  // renews the instance if the context was reset
  const std::lock_guard lock(mutex_);
  Instance& instance = instances_[&context];
  Address& address = instance.kernelData[&code];
  if (address == 0) {
    const auto block = allocateBlock(context.device, MemoryKind::Device, std::max<size_t>(code.data.size(), 1));
    block->write(0, code.data.data(), code.data.size());
    instance.adopt(context, block, MemoryKind::Device);
    address = block->address();
  }
  return address;
}

std::pair<cl_mem, uint64_t> Module::constantBank(Context& context) {
  const Address start = segment(context, image::Segment::Constant);
  const std::lock_guard lock(mutex_);
  Instance& instance = instances_[&context];
  if (!instance.constantBank) {
    const Slab& slab = addressSpace().find(start)->block->slab();
    const cl_buffer_region region{start - slab.bufferAddress,
                                  std::min<size_t>(image_->constantBytes, image::kConstantBankBytes)};
    instance.constantBank = cl::Buffer(
        CL_CREATE(clCreateSubBuffer, slab.buffer.get(), CL_MEM_READ_ONLY, CL_BUFFER_CREATE_TYPE_REGION, &region));
  }
  return {instance.constantBank.get(), instance.serial};
}

void Module::Instance::adopt(Context& context, const std::shared_ptr<Block>& block, MemoryKind kind) {
  const auto allocation = std::make_shared<Allocation>(
      Allocation{block->address(), block->bytes(), kind, Origin::Runtime, &context, 0, block});
  addressSpace().add(allocation);
  allocations.push_back(allocation);
}

Module::Instance Module::instantiate(Context& context) const {
  const std::array sizes{image_->writableBytes, image_->constantBytes};
  std::array<std::shared_ptr<Block>, 2> blocks;
  std::array<MemoryKind, 2> kinds{hasManagedVariables_ ? MemoryKind::Managed : MemoryKind::Device, MemoryKind::Device};
  std::array<size_t, 2> starts{};  // of each segment in its block
  // The constant bank is a sub-buffer, which must be aligned as a buffer is.
  const size_t alignment = std::max<size_t>(image_->segmentAlignment, context.device.capabilities().bufferAlignment);
  const size_t padding = alignment - image::kLeastSegmentAlignment;
  for (size_t index = 0; index < blocks.size(); ++index) {
    blocks[index] = allocateBlock(context.device, kinds[index], std::max<size_t>(sizes[index], 1) + padding);
    blocks[index]->zero();
    if (padding != 0) starts[index] = -blocks[index]->address() % alignment;
  }
  for (const image::Variable& variable : image_->variables) {
    const Block& block = *blocks[static_cast<size_t>(variable.segment)];
    const size_t offset = starts[static_cast<size_t>(variable.segment)] + variable.offset;
    block.write(offset, variable.initializer.data(), variable.initializer.size());
    for (const image::Relocation& relocation : variable.relocations) {
      const auto segment = static_cast<size_t>(relocation.target);
      const Address target = blocks[segment]->address() + starts[segment] + relocation.addend;
      block.write(offset + relocation.offset, &target, sizeof target);
    }
  }
  Instance instance;
  instance.generation = context.generation;
  for (size_t index = 0; index < blocks.size(); ++index) {
    instance.adopt(context, blocks[index], kinds[index]);
    instance.addresses[index] = blocks[index]->address() + starts[index];
  }
  return instance;
}

}  // namespace cocl::runtime
