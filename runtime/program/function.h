// One kernel of a module, and its builds. Nothing is built until it is needed.
#pragma once

#include <map>
#include <mutex>
#include <optional>

#include "runtime/program/plan.h"
#include "runtime/program/specializer.h"
#include "runtime/support/handle_table.h"

namespace cocl::runtime {

class Context;
class Module;

class Function {
 public:
  Function(Module& owner, const image::Kernel& description);

  Module& module;
  const image::Kernel& kernel;
  const size_t parameterBytes;
  const uintptr_t serial = newSerial();

  // Demangled.
  [[nodiscard]] std::string name() const;

  // Exclusive use of the builds for one device, since an OpenCL kernel holds its arguments.
  class Use;

  image::Profile profileOn(Context& context);
  [[nodiscard]] int maxThreads(const Device& device) const;
  [[nodiscard]] int maxDynamicShared(const Device& device) const;
  void setAttribute(const Device& device, cudaFuncAttribute attribute, int value);
  cudaFuncAttributes attributes(Context& context);
  int residentBlocks(Context& context, int blockSize, size_t dynamicShared);

 private:
  struct Configuration {
    const image::KernelCode* code = nullptr;
    size_t spillBytes = 0;
    std::array<unsigned, 3> block{};  // zero for any
    size_t stackBytes = 0;
    bool guarded = false;
    bool translatesAddresses = false;
    bool flattensBlock = false;
    auto operator<=>(const Configuration&) const = default;
  };
  struct OnDevice {
    std::mutex mutex;
    std::map<Configuration, Variant> variants;
    std::map<Configuration, std::string> rejections;
    std::map<Configuration, std::shared_ptr<Specializer>> specializers;
    bool needsFixedBlock = false;
    std::map<const image::KernelCode*, int> dumpNumbers;
    std::atomic<bool> tooNew{false};  // for the GPU, in the NVIDIA profile
    std::atomic<int> maxDynamicShared{-1};
    std::atomic<int> carveout{-1};
  };

  static Configuration configurationOf(const Plan& plan, dim3 block = dim3(0, 0, 0));
  KernelSource configure(Device& device, const Configuration& configuration);
  [[nodiscard]] std::string sourceFor(const image::KernelCode& code, OnDevice& state) const;

  std::vector<OnDevice> devices_;
};

class Function::Use {
 public:
  Use(Function& function, Context& context);

  // The build that suits the block, or any block if there is none. Throws if the kernel cannot run on the device.
  Variant& variant(const Plan& plan, std::optional<dim3> block);

  // Null if such a launch is never specialised.
  Specializer* specializer(const Plan& plan);
  KernelSource sourceForBlock(const Plan& plan, dim3 block);

  // Makes later builds fit their block's size, which lets the driver fit their registers to it. False if they did.
  bool fixBlockSize() { return !std::exchange(state_.needsFixedBlock, true); }

 private:
  Function& function_;
  Context& context_;
  OnDevice& state_;
  std::lock_guard<std::mutex> lock_;
};

}  // namespace cocl::runtime
