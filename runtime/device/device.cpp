#include "runtime/device/device.h"

#include <array>
#include <cstdlib>
#include <optional>

#include "runtime/device/discovery.h"
#include "runtime/device/later_opencl.h"
#include "runtime/device/probes.h"
#include "runtime/device/program.h"
#include "runtime/device/targets.h"
#include "runtime/support/immortal.h"
#include "runtime/support/log.h"
#include "runtime/support/process_state.h"

namespace cocl::runtime {
namespace {

constexpr UtilityKernel kProbe{"the address probe", R"(
kernel void run(global ulong* answer, global char* buffer, ulong poked) {
  if (answer) *answer = (ulong)buffer;
  if (poked) *(global ulong*)poked = poked;
})"};

// The base buffer's storage on a device that shares the host's addresses. The program's kernels never access it.
alignas(4096) std::array<char, 4096> hostBaseStorage;

image::Target chooseTarget(const Capabilities& device) {
  const std::optional<std::string>& profile = settings().profile;
  if (!profile) return bestTarget(device);
  image::Target chosen = targetFor(device, *profile);
  if (!canRun(device, chosen))
    fail(cudaErrorInitializationError, text("COCL_PROFILE is ", *profile, ", which ", device.name, " cannot run"));
  return chosen;
}

struct VisibleDevices {
  VisibleDevices() {
    try {
      const std::vector<Capabilities> all = discoverDevices();
      for (const size_t index : chooseDevices(all, settings())) {
        devices.push_back(std::make_unique<Device>(probed(all[index]), static_cast<int>(devices.size())));
        if (logging()) say(text("device ", devices.size() - 1, " is ", all[index].name));
      }
    } catch (const Error& error) {
      failure = error;
    }
  }
  std::vector<std::unique_ptr<Device>> devices;
  std::optional<Error> failure;
};

}  // namespace

Device::Device(Capabilities capabilities, int ordinal)
    : capabilities_(std::move(capabilities)), ordinal_(ordinal), target_(chooseTarget(capabilities_)) {}

Device::Opened& Device::opened() {
  if (isOpen_) return opened_;
  const std::lock_guard lock(openMutex_);
  if (isOpen_) return opened_;
  const DriverStart start;
  // Only this variable stops PoCL from adding barriers to loops. Before version 7 it did not add them by default.
  if (capabilities_.quirks.addsBarriersToLoops) setenv("POCL_FORCE_PARALLEL_OUTER_LOOP", "0", 1);
  opened_.context = cl::Context(CL_CREATE(clCreateContext, nullptr, 1, &capabilities_.id, nullptr, nullptr));
  cl_context context = opened_.context.get();
  opened_.utilityQueue = cl::Queue(CL_CREATE(clCreateCommandQueue, context, capabilities_.id, 0));
  void* host = capabilities_.sharesHostMemory ? hostBaseStorage.data() : nullptr;
  opened_.baseBuffer =
      cl::Buffer(CL_CREATE(clCreateBuffer, context, host != nullptr ? CL_MEM_USE_HOST_PTR : CL_MEM_READ_WRITE,
                           hostBaseStorage.size(), host));
  baseAddress_ = addressOf(host);
  if (ordersKernelsByList()) {
    void* commonToAll = cl::allocateSvm(context, CL_MEM_READ_WRITE, 1);
    require(commonToAll != nullptr, cudaErrorMemoryAllocation);
    listedMemory.add(MemoryList::Kind::Svm, addressOf(commonToAll), {commonToAll, [](void* /*kept*/) {}});
  }
  isOpen_ = true;
  return opened_;
}

Device::BaseBuffer Device::baseBuffer() {
  cl_mem buffer = opened().baseBuffer.get();
  if (baseAddress_ == 0) baseAddress_ = locate(buffer);
  return {buffer, baseAddress_};
}

cl::Queue Device::takeQueue() {
  {
    const std::lock_guard lock(queuesMutex_);
    if (!idleQueues_.empty()) {
      cl::Queue queue = std::move(idleQueues_.back());
      idleQueues_.pop_back();
      return queue;
    }
  }
  return createQueue(timesAllCommands());
}

bool Device::timesAllCommands() const {
  return !capabilities_.quirks.drainsAtTimestamps || settings().timings || !settings().traceFile.empty();
}

cl::Queue Device::createQueue(bool recordsTimes) {
  // Some drivers start a thread for each queue.
  const BlockedSignals signals;
  const DefaultFloatingPoint floatingPoint;
  return cl::Queue(
      CL_CREATE(clCreateCommandQueue, context(), capabilities_.id, recordsTimes ? CL_QUEUE_PROFILING_ENABLE : 0));
}

void Device::returnQueue(cl::Queue queue) {
  const std::lock_guard lock(queuesMutex_);
  idleQueues_.push_back(std::move(queue));
}

cl_int Device::finish(cl_command_queue queue) const {
  if (capabilities_.quirks.finishSkipsFlushedWork) {
    if (const cl_int status = clEnqueueMarkerWithWaitList(queue, 0, nullptr, nullptr)) return status;
  }
  return clFinish(queue);
}

cl::Buffer Device::createBuffer(size_t bytes, cl_mem_flags flags, void* host) {
  return cl::Buffer(CL_CREATE(clCreateBuffer, context(), CL_MEM_READ_WRITE | flags | flagsForSize(bytes), bytes, host));
}

cl_mem_flags Device::flagsForSize(size_t bytes) const {
  constexpr cl_mem_flags kIntelUnrestrictedSize = 1U << 23;
  return capabilities_.quirks.prefersShortOffsets && bytes > capabilities_.largestBuffer ? kIntelUnrestrictedSize : 0;
}

// A driver may copy the pages instead of using them in place. Kernels then see another address, which shows it.
cl::Buffer Device::tryToWrap(Address begin, size_t bytes) {
  cl::Buffer buffer(clCreateBuffer(context(), CL_MEM_USE_HOST_PTR, bytes, pointerTo(begin), nullptr));
  return buffer && (capabilities_.sharesHostMemory || locate(buffer.get()) == begin) ? buffer : cl::Buffer();
}

cl::Buffer Device::wrap(Address begin, size_t bytes) {
  // A kernel could not list such a buffer.
  if (capabilities_.deviceMemory != DeviceMemory::Buffer) return {};
  // Try one page first, so that a driver that copies is not handed gigabytes.
  if (wrapsHostPages_ == ProbeResult::Unknown) {
    const bool wraps =
        settings().sharing == Sharing::All &&
        (capabilities_.sharesHostMemory || tryToWrap(addressOf(hostBaseStorage.data()), hostBaseStorage.size()));
    wrapsHostPages_ = wraps ? ProbeResult::Yes : ProbeResult::No;
  }
  return wrapsHostPages_ == ProbeResult::Yes ? tryToWrap(begin, bytes) : cl::Buffer();
}

void Device::enqueueWith(cl_command_queue queue, const UtilityKernel& kernel,
                         std::initializer_list<std::span<const std::byte>> arguments) {
  const std::lock_guard lock(utilitiesMutex_);
  cl::Kernel& built = utilities_[&kernel];
  const auto launch = [&](cl_command_queue into, bool withZeros) {
    cl_uint index = 0;
    for (const auto argument : arguments) {
      const std::vector<std::byte> zeros(withZeros ? argument.size() : 0);
      CL_CALL(clSetKernelArg, built.get(), index++, argument.size(), withZeros ? zeros.data() : argument.data());
    }
    const size_t items = kernel.groups * kernel.groupSize;
    CL_ENQUEUE(clEnqueueNDRangeKernel, into, built.get(), 1, nullptr, &items, &kernel.groupSize, 0, nullptr, nullptr);
  };
  if (!built) {
    built = buildKernel(*this, {kernel.title, "run", kernel.source, addressingOption(capabilities_), ""}).kernel;
    if (capabilities_.quirks.linksAtLaunch) {
      const DriverActivity activity(true);
      launch(utilityQueue(), true);
      cl::check(finish(utilityQueue()), "clFinish");
    }
  }
  launch(queue, false);
}

Address Device::runProbe(cl_mem buffer, Address poked) {
  const std::lock_guard lock(probeMutex_);
  cl_mem answer = opened().baseBuffer.get();
  enqueue(utilityQueue(), kProbe, answer, buffer, poked);
  Address address = 0;
  CL_ENQUEUE(clEnqueueReadBuffer, utilityQueue(), answer, CL_TRUE, 0, sizeof address, &address, 0, nullptr, nullptr);
  return address;
}

Address Device::locate(cl_mem buffer) { return runProbe(buffer, 0); }

bool Device::keepsAddresses() {
  if (capabilities_.sharesHostMemory || capabilities_.deviceMemory != DeviceMemory::Buffer) return true;
  if (keepsAddresses_ == ProbeResult::Unknown) {
    // A driver may carve small buffers from one of its own, which would pass whatever it does with others.
    constexpr size_t kBeyondPools = 4 * kMiB;
    const size_t bytes = capabilities_.quirks.keepsBuffersResident ? sizeof(Address) : kBeyondPools;
    const cl::Buffer first = createBuffer(bytes);
    const cl::Buffer second = createBuffer(bytes);
    Address seen = 0;
    CL_ENQUEUE(clEnqueueWriteBuffer, utilityQueue(), first.get(), CL_TRUE, 0, sizeof seen, &seen, 0, nullptr, nullptr);
    const Address address = locate(first.get());
    if (locate(second.get()) != address && locate(first.get()) == address) {
      runProbe(second.get(), address);
      CL_ENQUEUE(clEnqueueReadBuffer, utilityQueue(), first.get(), CL_TRUE, 0, sizeof seen, &seen, 0, nullptr, nullptr);
    }
    keepsAddresses_ = seen != 0 && seen == address ? ProbeResult::Yes : ProbeResult::No;
  }
  return keepsAddresses_ == ProbeResult::Yes;
}

const std::vector<std::unique_ptr<Device>>& devices() {
  const VisibleDevices& visible = immortal<VisibleDevices>();
  if (visible.failure) fail(visible.failure->code(), visible.failure->what());
  return visible.devices;
}

Device& deviceAt(int ordinal) {
  require(static_cast<size_t>(ordinal) < devices().size(), cudaErrorInvalidDevice);
  return *devices()[ordinal];
}

}  // namespace cocl::runtime
