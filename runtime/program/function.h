// One kernel of a module, as the API sees it.
#pragma once

#include "runtime/program/plan.h"
#include "runtime/support/handle_table.h"

namespace cocl::runtime {

class Context;
class Module;

class Function {
 public:
  Function(Module& owner, const CodeSource& source);

  Module& module;
  const image::Kernel& kernel;
  const size_t parameterBytes;
  const uintptr_t serial = newSerial();

  // Demangled.
  [[nodiscard]] std::string name() const { return devices_.front()->planner.builds.source().name(); }
  Planner& plannerOn(const Device& device) { return devices_[device.ordinal()]->planner; }

  [[nodiscard]] int maxThreads() const;
  [[nodiscard]] int maxDynamicShared(const Device& device) const;
  void setAttribute(const Device& device, cudaFuncAttribute attribute, int value);
  cudaFuncAttributes attributes(Context& context);
  // How many blocks surely run at once on each multiprocessor. Programs whose blocks wait for each other rely on it.
  int residentBlocks(Context& context, int blockSize, size_t dynamicShared);

 private:
  struct OnDevice {
    OnDevice(Device& device, const CodeSource& source) : planner(device, source) {}
    Planner planner;
    std::atomic<int> maxDynamicShared{-1};
    std::atomic<int> carveout{-1};
  };

  std::vector<std::unique_ptr<OnDevice>> devices_;
};

}  // namespace cocl::runtime
