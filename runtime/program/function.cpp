#include "runtime/program/function.h"

#include <algorithm>
#include <bit>

#include "runtime/device/attributes.h"
#include "runtime/program/module.h"
#include "runtime/stream/context.h"

namespace cocl::runtime {
namespace {

constexpr int kRegisterGranule = 8;
constexpr int kAssumedRegisters = 64;

// Only NVIDIA's driver tells a kernel's registers. On another GPU, a compute unit holds this many threads even if each
// uses all that it may.
constexpr size_t kThreadsWithAnyRegisters = 256;
// Code without native warps may exchange values through local memory.
constexpr size_t kScratchBytesPerThread = 32;

size_t blocksWithAnyRegisters(const Capabilities& device, size_t threads, size_t sharedBytes) {
  // Intel's GPUs give out local memory in powers of two, and AMD's run no fewer than 64 lanes.
  const size_t local = std::bit_ceil(sharedBytes + threads * kScratchBytesPerThread);
  return std::min(std::min(kThreadsWithAnyRegisters, device.groupItems) / roundUp(threads, 64),
                  device.localBytes / local);
}

}  // namespace

Function::Function(Module& owner, const CodeSource& source)
    : module(owner), kernel(source.kernel()), parameterBytes(kernel.parameterBytes()) {
  for (const auto& device : devices()) devices_.push_back(std::make_unique<OnDevice>(*device, source));
}

int Function::maxThreads() const {
  return static_cast<int>(kernel.maxThreads != 0 ? std::min(kernel.maxThreads, image::kLargestBlock)
                                                 : image::kLargestBlock);
}

int Function::maxDynamicShared(const Device& device) const {
  const int chosen = devices_[device.ordinal()]->maxDynamicShared;
  if (chosen >= 0) return chosen;
  return std::max(0,
                  attributeOf(device, cudaDevAttrMaxSharedMemoryPerBlock) - static_cast<int>(kernel.staticSharedBytes));
}

void Function::setAttribute(const Device& device, cudaFuncAttribute attribute, int value) {
  OnDevice& state = *devices_[device.ordinal()];
  if (attribute == cudaFuncAttributeMaxDynamicSharedMemorySize) {
    require(value >= 0);
    if (const uint64_t total = uint64_t{kernel.staticSharedBytes} + value; total > kLargestSharedLimit) {
      fail(cudaErrorInvalidValue, text("kernel ", name(), " asks for ", total,
                                       " bytes of shared memory, and the most is ", kLargestSharedLimit));
    }
    state.maxDynamicShared = value;
  } else if (attribute == cudaFuncAttributePreferredSharedMemoryCarveout) {
    require(value >= cudaSharedmemCarveoutDefault && value <= cudaSharedmemCarveoutMaxShared);
    state.carveout = value;
  } else {
    require(attribute >= cudaFuncAttributeClusterDimMustBeSet &&
            attribute <= cudaFuncAttributeClusterSchedulingPolicyPreference);
    unsupported("a cluster of blocks");
  }
}

cudaFuncAttributes Function::attributes(Context& context) {
  const Device& device = context.device;
  cudaFuncAttributes result{};
  result.sharedSizeBytes = kernel.staticSharedBytes;
  result.constSizeBytes = module.image().constantBytes;
  result.maxThreadsPerBlock = maxThreads();
  result.ptxVersion = result.binaryVersion = static_cast<int>(module.image().architecture);
  result.maxDynamicSharedSizeBytes = maxDynamicShared(device);
  result.preferredShmemCarveout = devices_[device.ordinal()]->carveout;
  Planner& planner = plannerOn(device);
  const std::lock_guard lock(planner.mutex);
  const int registers = planner.registers();
  result.numRegs = registers != 0 ? registers : kAssumedRegisters;
  return result;
}

int Function::residentBlocks(Context& context, int blockSize, size_t dynamicShared) {
  require(blockSize > 0);
  const Device& device = context.device;
  if (blockSize > maxThreads() || dynamicShared > static_cast<size_t>(maxDynamicShared(device))) return 0;
  if (kernel.waitsForGrid) return 1;
  const auto limit = [&](cudaDeviceAttr attribute) { return static_cast<size_t>(attributeOf(device, attribute)); };
  const size_t threads = roundUp(blockSize, kWarpSize);
  // A CPU runs one block on each core. Programs cut a cooperative grid down to this answer, even one whose threads each
  // have their own element, so they are told of as many blocks as a GPU would hold wherever that cannot hang them.
  if (device.capabilities().isCpu() && kernel.staticSharedBytes + dynamicShared == 0) {
    Planner& planner = plannerOn(device);
    const std::lock_guard lock(planner.mutex);
    if (planner.threadsAreIndependent())
      return static_cast<int>(limit(cudaDevAttrMaxThreadsPerMultiProcessor) / threads);
  }
  const size_t shared = kernel.staticSharedBytes + dynamicShared + limit(cudaDevAttrReservedSharedMemoryPerBlock);
  const size_t registers = roundUp(attributes(context).numRegs, kRegisterGranule) * threads;
  size_t blocks =
      std::min({limit(cudaDevAttrMaxBlocksPerMultiprocessor), limit(cudaDevAttrMaxThreadsPerMultiProcessor) / threads,
                limit(cudaDevAttrMaxSharedMemoryPerMultiprocessor) / std::max<size_t>(shared, 1),
                kRegistersPerUnit / registers});
  if (device.capabilities().nvidiaArchitecture == 0)
    blocks = std::min(blocks, blocksWithAnyRegisters(device.capabilities(), threads, shared));
  // At least one block can always run, since a launch limits the registers and spills shared memory to make it fit.
  return std::max(static_cast<int>(blocks), 1);
}

}  // namespace cocl::runtime
