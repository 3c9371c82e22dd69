#include "runtime/launch/dispatch.h"

#include <algorithm>

#include "image/kernel_abi.h"
#include "runtime/launch/argument_pack.h"
#include "runtime/launch/first_launch.h"
#include "runtime/launch/guard.h"
#include "runtime/launch/launch_size.h"
#include "runtime/program/module.h"
#include "runtime/stream/context.h"
#include "runtime/stream/timings.h"

namespace cocl::runtime {
namespace {

using image::ArgumentKind;

// A kernel that spills its shared memory is launched in batches of blocks, which reuse buffers of about this size.
constexpr size_t kSpillBytesPerBatch = 64 * kMiB;

class Dispatch {
 public:
  Dispatch(Stream& stream, const Launch& launch, const Plan& plan, const MirroredMemory& memory,
           BuiltKernel& builtKernel, LaunchBuffers& buffers, bool resuming)
      : stream_(stream),
        launch_(launch),
        plan_(plan),
        code_(plan.code()),
        memory_(memory),
        builtKernel_(builtKernel),
        buffers_(buffers),
        resuming_(resuming) {}

  // Does nothing if it is refused.
  std::optional<Refusal> run(bool timed) {
    const Capabilities& device = stream_.device.capabilities();
    // Another thread may have just collected a fault and closed its lease, so that no guard would stop this kernel.
    stream_.context.check();
    const dim3 group = groupSize();
    if (volumeOf(group) > builtKernel_.groupLimit) return Refusal{Refusal::Cause::GroupSize, builtKernel_.groupLimit};
    if (builtKernel_.hasEmulatedSubGroups) return Refusal{Refusal::Cause::SubGroupWidth};
    if (builtKernel_.assumedSubGroupWidth != 0 &&
        !builtKernel_.hasAssumedSubGroups(device, {group.x, group.y, group.z}))
      return Refusal{Refusal::Cause::SubGroupWidth};
    if (device.quirks.linksAtLaunch && !builtKernel_.shapes.contains(shape())) firstLaunch.emplace(stream_.device);
    wantsEvents_ = timed || firstLaunch || builtKernel_.unoptimized;
    if (code_.takes(ArgumentKind::Guard)) guard_ = prepareGuard(stream_, code_);
    bindAll();
    if (breaksConfinement_) return Refusal{Refusal::Cause::Memory};
    cl_int status = CL_SUCCESS;
    const auto put = [&](cl_command_queue queue) {
      memory_.makeAvailable(queue, [&] { status = enqueue(queue); });
      if (code_.takes(ArgumentKind::UnindexedHeap)) stream_.context.resources.markHeapIndexStale(queue);
    };
    stream_.appendKernel(put, listMemory());
    if (usesReportBuffer_) stream_.noteReportBufferUse();
    if (status == CL_INVALID_WORK_GROUP_SIZE || status == CL_INVALID_WORK_ITEM_SIZE)
      return Refusal{Refusal::Cause::GroupSize};
    if (status == CL_OUT_OF_RESOURCES && !hasStarted_) return Refusal{Refusal::Cause::Resources};
    if (status == CL_INVALID_GLOBAL_WORK_SIZE) return Refusal{Refusal::Cause::GridSize};
    cl::checkCreation(status, "clEnqueueNDRangeKernel");
    if (firstLaunch) builtKernel_.shapes.insert(shape());
    return std::nullopt;
  }

  // An event for each batch, if the launch was timed or is the first in its shape.
  std::vector<cl::Event> events;
  std::optional<FirstLaunch> firstLaunch;

 private:
  // A kernel that has had a list must keep it up to date, since the driver would use memory that was freed.
  std::shared_ptr<const MemoryList> listMemory() {
    Device& device = stream_.device;
    const bool reachesAll = device.capabilities().deviceMemory != DeviceMemory::Buffer &&
                            (hasStrayPointer_ || code_.has(image::kFollowsStoredPointers) ||
                             (!plan_.confinement.assumesAnything() && passesDistance(launch_, code_)));
    if (!reachesAll && builtKernel_.memoryListSerial == 0 && !device.ordersKernelsByList()) return nullptr;
    std::shared_ptr<const MemoryList> list = device.listedMemory.current();
    if (list && list->serial != builtKernel_.memoryListSerial) {
      list->giveTo(builtKernel_.kernel.get());
      builtKernel_.memoryListSerial = list->serial;
    }
    return list;
  }

  void bindAll() {
    const bool packs = code_.has(image::kPacksArguments);
    nextArgument_ = packs ? 1 : 0;
    for (const image::Argument& argument : code_.arguments) {
      isPacking_ = packs && argument.packedBytes() != 0;
      bind(argument);
    }
    if (!packs) return;
    if (lastArgument(0).identity.empty()) clearAnchors();
    nextArgument_ = 0;
    set(pack_.bytes(), pack_.bytes().size(), pack_.bytes().data());
  }

  // They follow all other arguments; see image::kPacksArguments.
  void clearAnchors() {
    const auto count = cl::info<cl_uint>(clGetKernelInfo, builtKernel_.kernel.get(), CL_KERNEL_NUM_ARGS);
    cl_mem null = nullptr;
    while (nextArgument_ < count) set({}, sizeof(cl_mem), &null);
  }

  void bind(const image::Argument& argument) {
    switch (argument.kind) {
      case ArgumentKind::Value:
      case ArgumentKind::Integer:
      case ArgumentKind::Bound: {
        const std::string_view value(&launch_.parameters[argument.offset], argument.size);
        return isPacking_ ? pack_.add(value) : set(value, value.size(), value.data());
      }
      case ArgumentKind::Pointer:
      case ArgumentKind::WritableData:
      case ArgumentKind::ConstantData:
      case ArgumentKind::DeclaredConstants:
      case ArgumentKind::KernelData: return setAddress(programAddressOf(argument, launch_, code_, stream_.context));
      case ArgumentKind::ConstantBank: {
        const auto [buffer, serial] = launch_.function->module.constantBank(stream_.context);
        return set(bytesOf(serial), sizeof(cl_mem), &buffer);
      }
      case ArgumentKind::Place: fail(cudaErrorInvalidKernelImage, "a part of a joined kernel cannot run alone");
      case ArgumentKind::Heap:
      case ArgumentKind::UnindexedHeap:
        return setBlock(stream_.context.resources.heap(stream_.context.limit(cudaLimitMallocHeapSize)));
      case ArgumentKind::DeviceTable: return setBlock(stream_.context.resources.deviceTable());
      case ArgumentKind::ParameterBlock:
        usesParameterBlock_ = true;
        return setBlock(atLeast(buffers_.parameters, image::kMaxParameterBytes));
      case ArgumentKind::Reports:
        usesReportBuffer_ = true;
        return setBlock(stream_.reports.acquire(stream_.context).buffer());
      case ArgumentKind::DynamicShared:
      case ArgumentKind::Scratch:
        return plan_.spillBytes != 0 ? setSpill()
                                     : setLocal(localBytesOf(argument, volumeOf(launch_.block), launch_.sharedBytes));
      case ArgumentKind::LaunchQueue: return setBlock(*buffers_.children);
      case ArgumentKind::GridState: {
        usesGridState_ = true;
        const size_t bytes = multiplyAdd(multiplyAdd(argument.size, volumeOf(launch_.block)), volumeOf(launch_.grid),
                                         kernel_abi::kThreadFramesOffset);
        return setBlock(atLeast(buffers_.gridState, bytes));
      }
      case ArgumentKind::LaunchShape: shapeArguments_.emplace_back(nextArgument_++, argument); return;
      case ArgumentKind::Guard: return guard_.block != nullptr ? setBlock(*guard_.block, guard_.offset) : setAddress(0);
      case ArgumentKind::AddressMap: {
        constexpr uint64_t kStart = 0;
        addressMap_ = memory_.addressMap();
        setGrowing(buffers_.addressMap, std::span(addressMap_).size_bytes());
        return set(bytesOf(kStart), sizeof kStart, &kStart);
      }
    }
  }

  const Block& atLeast(std::shared_ptr<Block>& block, size_t bytes) {
    if (block && block->bytes() >= bytes) return *block;
    if (block) stream_.waitForOwnWork();
    block = nullptr;
    block = allocateBlock(stream_.device, MemoryKind::Device, bytes);
    return *block;
  }

  [[nodiscard]] size_t blocksPerBatch() const {
    const size_t blocks = volumeOf(launch_.grid);
    const bool whole = code_.has(image::kNeedsRelaunch) || code_.has(image::kNeedsResidentGrid);
    return whole ? blocks : std::clamp<size_t>(kSpillBytesPerBatch / plan_.spillBytes, 1, blocks);
  }

  void setSpill() {
    if (nextSpill_ == buffers_.spills.size()) buffers_.spills.emplace_back();
    setGrowing(buffers_.spills[nextSpill_++], multiplyAdd(plan_.spillBytes, blocksPerBatch()));
  }

  void setGrowing(LaunchBuffers::Growing& memory, size_t bytes) {
    if (memory.bytes < bytes) memory = {stream_.device.createBuffer(bytes), bytes};
    checkSize(memory.bytes);
    cl_mem buffer = memory.buffer.get();
    set({}, sizeof(cl_mem), &buffer);
  }

  // Sets the next argument, unless it already has this value. `identity` is a byte string that is unique to the value.
  // If it is empty, the argument is always set.
  void set(std::string_view identity, size_t bytes, const void* value) {
    const cl_uint index = nextArgument_++;
    std::string& last = lastArgument(index).identity;
    if (!identity.empty() && last == identity) return;
    last.clear();
    CL_CALL(clSetKernelArg, builtKernel_.kernel.get(), index, bytes, value);
    last = identity;
  }

  BuiltKernel::Argument& lastArgument(cl_uint index) {
    if (index >= builtKernel_.lastArguments.size()) builtKernel_.lastArguments.resize(index + 1);
    return builtKernel_.lastArguments[index];
  }

  static std::string_view bytesOf(const uint64_t& number) {
    return {reinterpret_cast<const char*>(&number), sizeof number};
  }

  void setLocal(uint64_t bytes) { set(bytesOf(bytes), bytes, nullptr); }

  void setBuffer(cl_mem buffer, uint64_t serial, uint64_t offset) {
    set(bytesOf(serial), sizeof(cl_mem), &buffer);
    set(bytesOf(offset), sizeof offset, &offset);
  }

  // The program's code adds no floats in the runtime's own buffers, other than the heap, which is device memory. So
  // only their size matters.
  void checkSize(size_t bufferBytes) {
    breaksConfinement_ |= !plan_.confinement.allowsBufferOf(stream_.device.capabilities(), bufferBytes);
  }

  void setBlock(const Block& block, size_t offset = 0) {
    if (isPacking_) return pack_.add(block.address() + offset);
    checkSize(block.slab().bytes + kAllocationAlignment);
    setBuffer(block.buffer(), block.slab().serial, block.bufferOffset() + offset);
  }

  // Where the kernel finds the memory. One that translates addresses does so itself, at each access.
  Address deviceAddressOf(Address address) {
    if (address == 0 || memory_.uses().empty() || plan_.conditions.translatesAddresses) return address;
    const AllocationRef allocation = addressSpace().findNearest(address);
    const View view = allocation ? viewOf(stream_.device, *allocation) : View();
    return view.mirror ? address + view.mirror->addressOffset() : address;
  }

  void setAddress(Address address) {
    if (isPacking_) return pack_.add(deviceAddressOf(address));
    constexpr uint64_t kNullSerial = 0;
    constexpr uint64_t kBaseBufferSerial = 1;
    const cl_uint index = nextArgument_;
    const uint64_t removals = addressSpace().removals();
    BuiltKernel::Argument& last = lastArgument(index);
    if (address != 0 && last.address == address && last.removals == removals) {
      nextArgument_ += 2;
      return;
    }
    last.address = 0;
    if (address == 0) return setBuffer(nullptr, kNullSerial, 0);
    Device& device = stream_.device;
    const AllocationRef allocation = addressSpace().findNearest(address);
    if (plan_.confinement.assumesAnything() &&
        !(allocation && allocation->block && plan_.confinement.allows(device, allocation->block->slab()))) {
      breaksConfinement_ = true;
      nextArgument_ += 2;
      return;
    }
    const View view = allocation ? viewOf(device, *allocation) : View();
    // The kernel may find its way from such a pointer into any allocation.
    hasStrayPointer_ |= !view.buffer || !allocation->holds(address, 1);
    if (!view.buffer) {
      const Device::BaseBuffer base = device.baseBuffer();
      return setBuffer(base.buffer, kBaseBufferSerial, address - base.address);
    }
    // A kernel that translates addresses adds the mirror's offset at each access, so its pointer must not include it.
    const uint64_t undone = plan_.conditions.translatesAddresses && view.mirror ? view.mirror->addressOffset() : 0;
    setBuffer(view.buffer.get(), view.serial, address - view.bufferAddress - undone);
    // An address outside the allocation is not remembered, since a later allocation may come to hold it.
    if (!allocation->holds(address, 1)) return;
    lastArgument(index).address = address;
    lastArgument(index).removals = removals;
  }

  [[nodiscard]] dim3 groupSize() const { return groupOf(code_, launch_.block); }

  // PoCL compiles for each size of work-group, and again for grids too wide for 16-bit indices.
  [[nodiscard]] std::array<size_t, 4> shape() const {
    const dim3 group = groupSize();
    const dim3 grid = plan_.spillBytes == 0 ? launch_.grid : dim3(blocksPerBatch());
    const size_t widest = std::max({size_t{grid.x} * group.x, size_t{grid.y} * group.y, size_t{grid.z} * group.z});
    return {group.x, group.y, group.z, widest >= UINT16_MAX};
  }

  cl_int enqueue(cl_command_queue queue) {
    if (usesParameterBlock_) write(queue, *buffers_.parameters, launch_.parameters.data(), launch_.parameters.size());
    if (usesGridState_) {
      const kernel_abi::GridState state{.suspended = 0, .resumed = resuming_, .arrivals = 0};
      write(queue, *buffers_.gridState, &state, resuming_ ? offsetof(kernel_abi::GridState, arrivals) : sizeof state);
    }
    if (!addressMap_.empty())
      stream_.writeStaged(queue, buffers_.addressMap.buffer.get(), 0, addressMap_.data(),
                          std::span(addressMap_).size_bytes());
    static std::atomic<uint64_t> lastGridId;
    if (!shapeArguments_.empty() && !resuming_) buffers_.gridId = ++lastGridId;
    const dim3& grid = launch_.grid;
    if (plan_.spillBytes == 0) return enqueueBlocks(queue, 0, {grid.x, grid.y, grid.z});
    cl_int status = CL_SUCCESS;
    for (size_t first = 0; first < volumeOf(grid) && status == CL_SUCCESS; first += blocksPerBatch()) {
      status = enqueueBlocks(queue, first, {std::min(blocksPerBatch(), volumeOf(grid) - first), 1, 1});
    }
    return status;
  }

  void write(cl_command_queue queue, const Block& block, const void* from, size_t bytes) {
    stream_.writeStaged(queue, block.buffer(), block.bufferOffset(), from, bytes);
  }

  cl_int enqueueBlocks(cl_command_queue queue, size_t firstBlock, std::array<size_t, 3> blocks) {
    const kernel_abi::LaunchShape shape{.firstBlock = firstBlock,
                                        .grid = {launch_.grid.x, launch_.grid.y, launch_.grid.z},
                                        .spillBytes = plan_.spillBytes,
                                        .block = {launch_.block.x, launch_.block.y, launch_.block.z},
                                        .dynamicSharedBytes = static_cast<uint32_t>(launch_.sharedBytes),
                                        .staticSharedBytes = launch_.function->kernel.staticSharedBytes,
                                        .gridId = buffers_.gridId};
    for (const auto& [index, part] : shapeArguments_)
      CL_CALL(clSetKernelArg, builtKernel_.kernel.get(), index, part.size,
              reinterpret_cast<const char*>(&shape) + part.offset);
    const dim3 group = groupSize();
    const std::array<size_t, 3> local{group.x, group.y, group.z};
    const std::array<size_t, 3> global{local[0] * blocks[0], local[1] * blocks[1], local[2] * blocks[2]};
    cl::Event done;
    const cl_int status = clEnqueueNDRangeKernel(queue, builtKernel_.kernel.get(), 3, nullptr, global.data(),
                                                 local.data(), 0, nullptr, wantsEvents_ ? done.receiver() : nullptr);
    hasStarted_ |= status == CL_SUCCESS;
    if (done) events.push_back(std::move(done));
    return status;
  }

  Stream& stream_;
  const Launch& launch_;
  const Plan& plan_;
  const image::KernelCode& code_;
  const MirroredMemory& memory_;
  BuiltKernel& builtKernel_;
  LaunchBuffers& buffers_;
  const bool resuming_;
  ArgumentPack pack_;
  bool isPacking_ = false;  // the argument that is being bound goes into `pack_`
  bool wantsEvents_ = false;
  bool hasStrayPointer_ = false;
  bool breaksConfinement_ = false;
  bool hasStarted_ = false;  // some blocks are in the queue, so the launch cannot be tried again
  size_t nextSpill_ = 0;
  bool usesGridState_ = false;
  cl_uint nextArgument_ = 0;
  bool usesParameterBlock_ = false;
  bool usesReportBuffer_ = false;
  GuardWord guard_;
  std::vector<std::pair<cl_uint, image::Argument>> shapeArguments_;  // set for each batch
  std::vector<uint64_t> addressMap_;
};

}  // namespace

std::string spelled(dim3 size) { return text("(", size.x, ", ", size.y, ", ", size.z, ")"); }

std::optional<Refusal> dispatch(Stream& stream, const Launch& launch, const Plan& plan, const MirroredMemory& memory,
                                LaunchBuffers& buffers, bool resuming) {
  Planner& planner = launch.function->plannerOn(stream.device);
  const std::lock_guard exclusive(planner.mutex);
  const auto attempt = [&](const Specializer::Choice& choice) -> std::optional<Refusal> {
    const bool mayBeUnoptimized = !plan.build->builtKernel || plan.build->builtKernel->unoptimized;
    BuiltKernel& builtKernel =
        choice.builtKernel != nullptr
            ? *choice.builtKernel
            : planner.builds.builtKernelOf(*plan.build, mayBeUnoptimized && isSmall(launch, plan.code()));
    std::unique_lock lock(stream.launchMutex);
    Dispatch dispatch(stream, launch, plan, memory, builtKernel, buffers, resuming);
    if (const auto refusal = dispatch.run(choice.timed || timings::wanted())) return refusal;
    lock.unlock();
    if (dispatch.firstLaunch) dispatch.firstLaunch->finish(dispatch.events.front());
    if (builtKernel.unoptimized) builtKernel.unoptimized->noteLaunch(dispatch.events);
    if (choice.timed) plan.specializer->noteTimed(dispatch.events.front());
    if (timings::wanted()) timings::addKernel(stream, launch.function->name(), dispatch.events);
    return std::nullopt;
  };
  const Specializer::Choice choice = plan.specializer != nullptr
                                         ? plan.specializer->choose(launch, plan.build->builtKernel.has_value())
                                         : Specializer::Choice();
  const std::optional<Refusal> refusal = attempt(choice);
  if (!refusal || choice.builtKernel == nullptr) return refusal;
  plan.specializer->drop(*choice.builtKernel);
  return attempt({});
}

}  // namespace cocl::runtime
