#include "runtime/api/interop.h"

#include <algorithm>
#include <numeric>
#include <optional>

#include "runtime/api/entry.h"
#include "runtime/api/handles.h"
#include "runtime/api/registry.h"
#include "runtime/api/thread_state.h"
#include "runtime/device/program.h"
#include "runtime/launch/first_launch.h"
#include "runtime/stream/mirrored_memory.h"
#include "runtime/support/log.h"
#include "runtime/support/process_state.h"
#include "runtime/support/settings.h"

using namespace cocl::runtime;
using namespace cocl::interop;

namespace {

class Bindings {
 public:
  // Binds in order of address, because NVIDIA's driver crashes on releasing overlapping sub-buffers that were made from
  // the higher address down.
  Bindings(Stream& stream, const std::vector<Operand>& operands)
      : stream_(stream), device_(stream.device), bindings_(operands.size()) {
    std::vector<size_t> order(operands.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](size_t index) { return addressOf(operands[index].address); });
    for (const size_t index : order) bindings_[index] = bind(operands[index]);
  }

  void run(const Work& work) {
    memory_.awaitCopies(stream_);
    // The library builds and launches kernels of its own, so any call may include a kernel's first launch.
    const DefaultFloatingPoint floatingPoint;
    std::optional<FirstLaunch> firstLaunch;
    if (device_.capabilities().quirks.linksAtLaunch && DriverActivity::programTakesChildren())
      firstLaunch.emplace(device_);
    stream_.enqueue([&](cl_command_queue queue) { memory_.makeAvailable(queue, [&] { work(queue, bindings_); }); });
    if (firstLaunch) firstLaunch->finish(stream_.mark().event);
    // Other kernels use that host memory in place, so its temporary mirrors must be fetched before the next one runs.
    // An empty host function does that, and keeps them alive until then.
    if (!temporary_.empty()) stream_.call([held = temporary_] {});
  }

 private:
  Binding bind(const Operand& operand) {
    if (operand.bytes == 0) return {};
    const Address address = addressOf(operand.address);
    const AllocationRef allocation = addressSpace().find(address);
    if (!allocation || !allocation->holds(address, operand.bytes))
      fail(cudaErrorInvalidValue, "an operand of a library call does not lie within memory that CUDA allocated");
    if (allocation->kind == MemoryKind::Device && &allocation->block->slab().device != &device_)
      unsupported("a library call on another device's memory");
    // The libraries build their own kernels, which reach no further.
    if (device_.flagsForSize(operand.bytes) != 0)
      unsupported(text("an operand of a library call with over ", device_.capabilities().largestBuffer,
                       " bytes on this device"));
    View view = viewOf(device_, *allocation);
    if (!view.buffer && allocation->block && device_.capabilities().sharesHostMemory) {
      // The allocation is too large for a buffer, and the operand may not be.
      const size_t lead = address % device_.capabilities().bufferAlignment;
      parts_.push_back(device_.createBuffer(lead + operand.bytes, CL_MEM_USE_HOST_PTR, pointerTo(address - lead)));
      return {parts_.back().get(), lead};
    }
    if (!view.buffer) {
      std::shared_ptr<Mirror>& mirror = temporary_[allocation->address];
      if (!mirror) mirror = std::make_shared<Mirror>(device_, allocation->address, allocation->bytes);
      view = View(mirror);
    }
    memory_.add(allocation.get(), view.mirror);
    // A sub-buffer costs more than a launch, and an operand at a buffer's start needs none.
    if (address == view.bufferAddress && device_.flagsForSize(allocation->bytes) == 0) return {view.buffer.get(), 0};
    return addPart(view.buffer.get(), address - view.bufferAddress, operand.bytes);
  }

  Binding addPart(cl_mem whole, size_t offset, size_t bytes) {
    const size_t lead = offset % device_.capabilities().bufferAlignment;
    const cl_buffer_region region{offset - lead, lead + bytes};
    parts_.emplace_back(CL_CREATE(clCreateSubBuffer, whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &region));
    return {parts_.back().get(), lead};
  }

  Stream& stream_;
  Device& device_;
  MirroredMemory memory_;
  std::map<Address, std::shared_ptr<Mirror>> temporary_;  // for host memory that has no buffer
  std::vector<cl::Buffer> parts_;
  std::vector<Binding> bindings_;
};

std::string keyOnDevice(const std::string& key) {
  const Device& device = currentContext().device;
  return text("library\n", key, "\n", device.capabilities().identity(), "\n", toText(device.target()));
}

}  // namespace

cudaError_t __coclSubmit(cudaStream_t handle, std::vector<Operand> operands, Work work) {
  const auto submit = [&] {
    streamOf(handle)->submit(
        Action{cudaGraphNodeTypeGraph, [operands = std::move(operands), work = std::move(work)](Stream& stream) {
                 Bindings bindings(stream, operands);
                 stream.timed([] { return "library call"; }, 0, [&] { bindings.run(work); });
               }});
  };
  return guardedCall(submit, AtExit::Fail, "a library call");
}

cudaError_t __coclCurrentDevice(OpenClDevice* device) {
  const auto describe = [&] {
    Device& current = currentContext().device;
    const Capabilities& capabilities = current.capabilities();
    at(device) = {.platform = capabilities.platform,
                  .device = capabilities.id,
                  .context = current.context(),
                  .hasDouble = capabilities.hasDouble,
                  .lacksFma = capabilities.features.softFma,
                  .lacksAtomics64 = capabilities.features.softAtomics64,
                  .tellsKernelLimits = !capabilities.quirks.understatesKernelLimit,
                  .isCpu = capabilities.isCpu(),
                  .hasMatrixUnits = current.target().matrixUnit() != cocl::image::MatrixUnit::None,
                  .computeCapability = current.target().computeCapability,
                  .vectorBytes = capabilities.ask<cl_uint>(CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT) * sizeof(float),
                  .localBytes = capabilities.localBytes,
                  .allowsTf32 = settings().allowsTf32,
                  .chosenTile = settings().productTile.c_str()};
  };
  return guardedCall(describe, AtExit::Fail, "a library call");
}

cudaError_t __coclRecall(const std::string& key, std::string* text) {
  return guardedCall([&] { at(text) = userCache().load(keyOnDevice(key)).value_or(""); }, AtExit::Fail,
                     "a library call");
}

cudaError_t __coclRemember(const std::string& key, const std::string& text) {
  return guardedCall([&] { userCache().store(keyOnDevice(key), text); }, AtExit::Fail, "a library call");
}

cudaError_t __coclFindKernel(const char* name, const void** kernel) {
  const auto find = [&] {
    const std::shared_ptr<Function> function = registeredFunctionNamed(name);
    at(kernel) = function ? stubOf(function) : nullptr;
  };
  return guardedCall(find, AtExit::Fail, "a library call");
}

void __coclReport(const char* message) { sayOnce(message); }
