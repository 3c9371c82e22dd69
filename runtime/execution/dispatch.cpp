#include "runtime/execution/dispatch.h"

#include <algorithm>
#include <cstring>

#include "image/services.h"
#include "runtime/execution/borrowed_memory.h"
#include "runtime/execution/context.h"
#include "runtime/execution/module.h"
#include "runtime/execution/timings.h"

namespace cocl::runtime {
namespace {

using image::ArgumentKind;

constexpr size_t kSpillBytesPerStrip = 64 * kMiB;

class Dispatch {
 public:
  Dispatch(Stream& stream, const Launch& launch, const Plan& plan, Variant& variant, LaunchBuffers& buffers,
           bool resuming)
      : stream_(stream), launch_(launch), plan_(plan), variant_(variant), buffers_(buffers), resuming_(resuming) {}

  // Returns false, having done nothing, if the driver finds the block too large for the kernel.
  bool run(bool timed) {
    timed_ = timed;
    for (const image::Argument& argument : plan_.code->arguments) bind(argument);
    checkAddresses();
    cl_int status = CL_SUCCESS;
    const auto put = [&](cl_command_queue queue) {
      status = enqueue(queue);
      if (plan_.code->takes(ArgumentKind::UnindexedHeap)) stream_.context.resources.markHeapIndexStale(queue);
    };
    if (mayUsePaged_ && pager::inUse()) {
      stream_.enqueueOnManaged({pager::Span{}}, put);
    } else {
      stream_.enqueueKernel(put);
    }
    if (usesServices_) stream_.noteServicesUse();
    if (status == CL_OUT_OF_RESOURCES || status == CL_INVALID_WORK_GROUP_SIZE) return false;
    cl::check(status, "clEnqueueNDRangeKernel");
    for (const auto& memory : borrowed_) memory->giveBack(stream_);
    return true;
  }

  // For a launch that was timed, an event for each strip.
  std::vector<cl::Event> events;

 private:
  void bind(const image::Argument& argument) {
    Module& module = launch_.function->module;
    switch (argument.kind) {
      case ArgumentKind::Value:
      case ArgumentKind::Integer:
        return set({&launch_.parameters[argument.offset], argument.size}, argument.size,
                   &launch_.parameters[argument.offset]);
      case ArgumentKind::Pointer: {
        Address address = 0;
        std::memcpy(&address, &launch_.parameters[argument.offset], sizeof address);
        return setAddress(address);
      }
      case ArgumentKind::WritableData: return setAddress(module.segment(stream_.context, image::Segment::Writable));
      case ArgumentKind::ConstantData: return setAddress(module.segment(stream_.context, image::Segment::Constant));
      case ArgumentKind::Heap:
      case ArgumentKind::UnindexedHeap:
        return setBlock(stream_.context.resources.heap(stream_.context.limit(cudaLimitMallocHeapSize)));
      case ArgumentKind::DeviceTable: return setBlock(stream_.context.resources.deviceTable());
      case ArgumentKind::ParameterBlock:
        usesParameterBlock_ = true;
        return setBlock(atLeast(buffers_.parameters, image::kMaxParameterBytes));
      case ArgumentKind::Services: usesServices_ = true; return setBlock(stream_.context.lendServices(stream_));
      case ArgumentKind::DynamicShared:
      case ArgumentKind::Scratch: return plan_.spillBytes != 0 ? setSpill() : setLocal(localBytesOf(argument, launch_));
      case ArgumentKind::LaunchQueue: return setBlock(*buffers_.children);
      case ArgumentKind::GridState: {
        usesGridState_ = true;
        return setBlock(atLeast(buffers_.gridState, gridStateBytesOf(argument, launch_, plan_)));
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

  [[nodiscard]] size_t blocksPerStrip() const {
    const size_t blocks = volumeOf(launch_.grid);
    const bool whole = (plan_.code->needs & (image::kNeedsRelaunch | image::kNeedsResidentGrid)) != 0;
    return whole ? blocks : std::clamp<size_t>(kSpillBytesPerStrip / plan_.spillBytes, 1, blocks);
  }

  void setSpill() {
    if (nextSpill_ == buffers_.spills.size()) buffers_.spills.emplace_back();
    LaunchBuffers::Spill& spill = buffers_.spills[nextSpill_++];
    const size_t bytes = multiplyAdd(plan_.spillBytes, blocksPerStrip());
    if (spill.bytes < bytes) spill = {stream_.device.createBuffer(bytes), bytes};
    cl_mem buffer = spill.buffer.get();
    set({}, sizeof(cl_mem), &buffer);
  }

  // `identity` tells this value from any other that the argument could have. An empty one matches nothing.
  void set(std::string_view identity, size_t bytes, const void* value) {
    const cl_uint index = nextArgument_++;
    std::string& last = lastArgument(index).identity;
    if (!identity.empty() && last == identity) return;
    last.clear();
    CL_CALL(clSetKernelArg, variant_.kernel.get(), index, bytes, value);
    last = identity;
  }

  Variant::Argument& lastArgument(cl_uint index) {
    if (index >= variant_.lastArguments.size()) variant_.lastArguments.resize(index + 1);
    return variant_.lastArguments[index];
  }

  static std::string_view bytesOf(const uint64_t& number) {
    return {reinterpret_cast<const char*>(&number), sizeof number};
  }

  void setLocal(uint64_t bytes) { set(bytesOf(bytes), bytes, nullptr); }

  void setBuffer(cl_mem buffer, uint64_t serial, uint64_t offset) {
    set(bytesOf(serial), sizeof(cl_mem), &buffer);
    set(bytesOf(offset), sizeof offset, &offset);
  }

  void setBlock(const Block& block) { setBuffer(block.buffer(), block.slab().serial, block.bufferOffset()); }

  void setAddress(Address address) {
    constexpr uint64_t kNullSerial = 0;
    constexpr uint64_t kAnchorSerial = 1;
    const cl_uint index = nextArgument_;
    const uint64_t removals = addressSpace().removals();
    Variant::Argument& last = lastArgument(index);
    if (address != 0 && last.address == address && last.removals == removals) {
      nextArgument_ += 2;
      return;
    }
    last.address = 0;
    if (address == 0) return setBuffer(nullptr, kNullSerial, 0);
    Device& device = stream_.device;
    const AllocationRef allocation = addressSpace().findNear(address);
    const Slab* slab = allocation && allocation->block ? &allocation->block->slab() : nullptr;
    const bool ours = slab != nullptr && &slab->device == &device;
    // A pointer may lie before or after the memory that it is used for, so a stray one could mean any.
    mayUsePaged_ = mayUsePaged_ || !allocation || (ours && slab->paged);
    if (ours && slab->buffer) {
      setBuffer(slab->buffer.get(), slab->serial, address - slab->bufferAddress);
      // The address past an allocation's end may become another's start.
      if (slab->paged || !allocation->holds(address, 1)) return;
      lastArgument(index).address = address;
      lastArgument(index).removals = removals;
      return;
    }

    if (allocation && allocation->kind != MemoryKind::Device && !device.capabilities().sharesHostMemory &&
        !(ours && slab->deviceReachesHostAddress)) {
      if (slab != nullptr && slab->paged) unsupported("using another device's managed memory in a kernel");
      const BorrowedMemory& memory = borrow(borrowed_, device, allocation);
      return setBuffer(memory.buffer(), memory.serial(), address - allocation->address);
    }
    const Device::Anchor anchor = device.anchor();
    setBuffer(anchor.buffer, kAnchorSerial, address - anchor.address);
  }

  void checkAddresses() {
    const Device& device = stream_.device;
    const Capabilities& capabilities = device.capabilities();
    if ((plan_.code->needs & image::kNeedsStableAddresses) == 0) return;
    mayUsePaged_ = true;
    if (device.displacedSlabs > 0) {
      fail(cudaErrorNotSupported,
           text("kernel ", launch_.function->name(), " follows pointers stored in memory, but on ", capabilities.name,
                " managed memory does not have the same address as on the host"));
    }
  }

  cl_int enqueue(cl_command_queue queue) {
    if (usesParameterBlock_) write(queue, *buffers_.parameters, launch_.parameters.data(), launch_.parameters.size());
    if (usesGridState_) {
      const services::GridState state{.suspended = 0, .resumed = resuming_, .arrivals = 0};
      write(queue, *buffers_.gridState, &state, resuming_ ? offsetof(services::GridState, arrivals) : sizeof state);
    }
    for (const auto& memory : borrowed_) memory->load(queue);
    const dim3& grid = launch_.grid;
    if (plan_.spillBytes == 0) return enqueueBlocks(queue, {grid.x, grid.y, grid.z});
    cl_int status = CL_SUCCESS;
    for (size_t first = 0; first < volumeOf(grid) && status == CL_SUCCESS; first += blocksPerStrip()) {
      const std::array<uint64_t, 4> strip{first, grid.x, grid.y, grid.z};
      CL_CALL(clSetKernelArg, variant_.kernel.get(), nextArgument_, sizeof strip, strip.data());
      status = enqueueBlocks(queue, {std::min(blocksPerStrip(), volumeOf(grid) - first), 1, 1});
    }
    return status;
  }

  void write(cl_command_queue queue, const Block& block, const void* from, size_t bytes) {
    stream_.writeStaged(queue, block.buffer(), block.bufferOffset(), from, bytes);
  }

  cl_int enqueueBlocks(cl_command_queue queue, std::array<size_t, 3> blocks) {
    const dim3 group = runsBlockInOneItem(plan_.code->profile) ? dim3(1) : launch_.block;
    const std::array<size_t, 3> local{group.x, group.y, group.z};
    const std::array<size_t, 3> global{local[0] * blocks[0], local[1] * blocks[1], local[2] * blocks[2]};
    cl::Event done;
    const cl_int status = clEnqueueNDRangeKernel(queue, variant_.kernel.get(), 3, nullptr, global.data(), local.data(),
                                                 0, nullptr, timed_ ? done.receiver() : nullptr);
    if (done) events.push_back(std::move(done));
    return status;
  }

  Stream& stream_;
  const Launch& launch_;
  const Plan& plan_;
  Variant& variant_;
  LaunchBuffers& buffers_;
  const bool resuming_;
  bool timed_ = false;
  size_t nextSpill_ = 0;
  bool usesGridState_ = false;
  cl_uint nextArgument_ = 0;
  bool usesParameterBlock_ = false;
  bool usesServices_ = false;
  bool mayUsePaged_ = false;
  std::vector<std::shared_ptr<BorrowedMemory>> borrowed_;
};

}  // namespace

std::string spelled(dim3 size) { return text("(", size.x, ", ", size.y, ", ", size.z, ")"); }

void dispatch(Stream& stream, const Launch& launch, const Plan& plan, LaunchBuffers& buffers, bool resuming) {
  Function::Use use(*launch.function, stream.context);
  Specializer* specializer = use.specializer(plan);
  const auto dispatched = [&] {
    Specializer::Choice choice;
    if (specializer != nullptr)
      choice = specializer->choose(launch, [&] { return use.sourceForBlock(plan, launch.block); });
    Variant& variant = choice.variant != nullptr ? *choice.variant : use.variant(plan, launch.block);
    const std::lock_guard lock(stream.launchMutex);
    Dispatch dispatch(stream, launch, plan, variant, buffers, resuming);
    if (!dispatch.run(choice.timed || timings::wanted())) {
      if (specializer != nullptr) std::exchange(specializer, nullptr)->drop(variant);
      return false;
    }
    if (choice.timed) specializer->noteTimed(dispatch.events.front());
    if (timings::wanted()) timings::addKernel(stream, launch.function->name(), dispatch.events);
    return true;
  };
  if (dispatched() || ((use.fixBlockSize() || use.specializer(plan) != nullptr) && dispatched())) return;
  stream.waitForOwnWork();  // throws if the real cause is an earlier kernel's death
  fail(cudaErrorLaunchOutOfResources,
       text(stream.device.capabilities().name, " lacks the resources to run kernel ", launch.function->name(),
            " with blocks of ", spelled(launch.block), " threads"));
}

}  // namespace cocl::runtime
