#include "runtime/stream/transfer.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "runtime/device/fill.h"
#include "runtime/stream/context.h"
#include "runtime/stream/mirrored_memory.h"
#include "runtime/stream/small_transfers.h"
#include "runtime/stream/staged_copy.h"

namespace cocl::runtime {
namespace {

// Up to this size, pageable memory is copied to a temporary buffer, so that the call need not wait for the device.
constexpr size_t kLargestStaged = 64 * kKiB;

using Triple = std::array<size_t, 3>;

Box packed(Address address, const Extent& extent) { return {address, extent.width, extent.width * extent.height}; }

// One end of a transfer.
struct End {
  End(Box given, const Extent& extent) : box(given), allocation(addressSpace().find(given.address)) {
    if (extent.height == 1) box.rowPitch = extent.depth == 1 ? extent.width : box.slicePitch;
    if (extent.depth == 1) box.slicePitch = multiplyAdd(box.rowPitch, extent.height);
    span = multiplyAdd(box.slicePitch, extent.depth - 1, multiplyAdd(box.rowPitch, extent.height - 1, extent.width));
    contiguous = span == extent.bytes();
    slab = allocation ? allocation->bufferSlab() : nullptr;
  }

  [[nodiscard]] cl_mem buffer() const { return slab->buffer.get(); }
  [[nodiscard]] size_t offset() const { return box.address - slab->bufferAddress; }
  [[nodiscard]] Triple origin() const { return {offset() % box.rowPitch, offset() / box.rowPitch, 0}; }
  [[nodiscard]] bool paged() const { return slab != nullptr && slab->mirror; }
  // Whether a call without "Async" may return before the transfer has ended.
  [[nodiscard]] bool allowsEarlyReturn() const {
    return allocation && allocation->kind == MemoryKind::Device && !allocation->notes->synchronous &&
           (allocation->context->flags & cudaDeviceSyncMemops) == 0;
  }

  Box box;
  AllocationRef allocation;
  Slab* slab = nullptr;  // null for host memory
  size_t span = 0;       // from the first byte to the last
  bool contiguous = false;
};

void checkEnd(const Box& box, const Extent& extent, bool mustBeKnown) {
  require(extent.height == 1 || box.rowPitch >= extent.width, cudaErrorInvalidPitchValue);
  require(extent.depth == 1 || box.slicePitch >= multiplyAdd(std::max(box.rowPitch, extent.width), extent.height));
  const End end(box, extent);
  require(box.address != 0 && (end.allocation ? end.allocation->holds(box.address, end.span) : !mustBeKnown));
}

bool isEmpty(const Extent& extent) { return extent.width == 0 || extent.height == 0 || extent.depth == 0; }
Triple regionOf(const Extent& extent) { return {extent.width, extent.height, extent.depth}; }

template <class Visit>
void forEachRow(const Extent& extent, const Visit& visit) {
  for (size_t z = 0; z < extent.depth; ++z) {
    for (size_t y = 0; y < extent.height; ++y) {
      visit([&](const Box& box) { return pointerTo(box.address + z * box.slicePitch + y * box.rowPitch); });
    }
  }
}

void enqueue(Stream& stream, const End& to, const End& from, const std::function<void(cl_command_queue)>& put) {
  MirroredMemory memory;
  if (to.paged()) memory.add(nullptr, to.slab->mirror);
  if (from.paged()) memory.add(nullptr, from.slab->mirror, false);
  stream.enqueue([&](cl_command_queue queue) { memory.makeAvailable(queue, [&] { put(queue); }); });
}

// Moves bytes between a buffer and the host, with OpenCL's read or write functions.
template <auto kLinear, auto kRectangular>
void exchange(cl_command_queue queue, const End& device, const End& host, const Extent& extent, bool blocking) {
  void* pointer = pointerTo(host.box.address);
  if (device.contiguous && host.contiguous) {
    cl::checkEnqueue(
        kLinear(queue, device.buffer(), blocking, device.offset(), device.span, pointer, 0, nullptr, nullptr), "a copy",
        queue);
    return;
  }
  cl::checkEnqueue(kRectangular(queue, device.buffer(), blocking, device.origin().data(), Triple{}.data(),
                                regionOf(extent).data(), device.box.rowPitch, device.box.slicePitch, host.box.rowPitch,
                                host.box.slicePitch, pointer, 0, nullptr, nullptr),
                   "a pitched copy", queue);
}

bool stagesPageable(Stream& stream, cl_command_queue queue, Towards towards, const End& device, const End& host) {
  return !host.allocation && !device.paged() && device.contiguous && host.contiguous &&
         copyInStages(stream.device, queue, towards, device.buffer(), device.offset(),
                      static_cast<char*>(pointerTo(host.box.address)), host.span);
}

void upload(Stream& stream, const End& to, const End& from, const Extent& extent) {
  // The caller may reuse pageable memory as soon as the call returns.
  const bool pageable = !from.allocation;
  if (pageable && to.contiguous && from.contiguous && from.span <= kLargestStaged) {
    enqueue(stream, to, from, [&](cl_command_queue queue) {
      stream.writeStaged(queue, to.buffer(), to.offset(), pointerTo(from.box.address), from.span);
    });
    return;
  }
  enqueue(stream, to, from, [&](cl_command_queue queue) {
    if (stagesPageable(stream, queue, Towards::Device, to, from)) return;
    exchange<clEnqueueWriteBuffer, clEnqueueWriteBufferRect>(queue, to, from, extent, pageable);
  });
  if (pageable) stream.context.collectResults();
}

void download(Stream& stream, const End& to, const End& from, const Extent& extent) {
  const bool pageable = !to.allocation;
  enqueue(stream, to, from, [&](cl_command_queue queue) {
    if (stagesPageable(stream, queue, Towards::Host, from, to)) return;
    exchange<clEnqueueReadBuffer, clEnqueueReadBufferRect>(queue, from, to, extent, pageable);
  });
  if (pageable) stream.context.collectResults();
}

// A box within a buffer.
struct Part {
  Part(const End& end)
      : buffer(end.buffer()), offset(end.offset()), origin(end.origin()), box(end.box), contiguous(end.contiguous) {}
  Part(const cl::Buffer& whole, const Extent& extent) : buffer(whole.get()), box(packed(0, extent)) {}
  cl_mem buffer;
  size_t offset = 0;
  Triple origin{};
  Box box;
  bool contiguous = true;
};

// Returns false if the driver takes the parts to overlap. By OpenCL 1.1's estimate, which PoCL uses, a box reaches a
// slice and a row past its end.
bool copyPart(cl_command_queue queue, const Part& to, const Part& from, const Extent& extent) {
  if (to.contiguous && from.contiguous) {
    CL_ENQUEUE(clEnqueueCopyBuffer, queue, from.buffer, to.buffer, from.offset, to.offset, extent.bytes(), 0, nullptr,
               nullptr);
    return true;
  }
  const cl_int status = clEnqueueCopyBufferRect(queue, from.buffer, to.buffer, from.origin.data(), to.origin.data(),
                                                regionOf(extent).data(), from.box.rowPitch, from.box.slicePitch,
                                                to.box.rowPitch, to.box.slicePitch, 0, nullptr, nullptr);
  if (status == CL_MEM_COPY_OVERLAP && from.buffer == to.buffer) return false;
  cl::checkEnqueue(status, "clEnqueueCopyBufferRect", queue);
  return true;
}

void copyOnDevice(Stream& stream, const End& to, const End& from, const Extent& extent) {
  // Within one buffer, OpenCL refuses boxes that overlap or that differ in pitch.
  const bool overlap = to.box.address < from.box.address + from.span && from.box.address < to.box.address + to.span;
  const bool alike = (to.contiguous && from.contiguous) ||
                     (to.box.rowPitch == from.box.rowPitch && to.box.slicePitch == from.box.slicePitch);
  if (alike && to.box.address == from.box.address) return;
  enqueue(stream, to, from, [&](cl_command_queue queue) {
    if ((to.slab != from.slab || (alike && !overlap)) && copyPart(queue, to, from, extent)) return;
    const cl::Buffer detour = stream.device.createBuffer(extent.bytes());
    copyPart(queue, {detour, extent}, from, extent);
    copyPart(queue, to, {detour, extent}, extent);
  });
}

// Runs a command on the device that holds its memory, as if in `stream`. The host waits for both.
void runElsewhere(Stream& stream, const End& end, const Command& command) {
  stream.synchronize();
  Context& owner = *end.allocation->context;
  const auto helper = owner.createStream(cudaStreamNonBlocking, 0);
  owner.retire(helper);
  helper->run(command);
  helper->waitForOwnWork();
}

bool isForeign(const End& end, const Stream& stream) {
  return end.slab != nullptr && &end.slab->device != &stream.device;
}

void copyAcrossDevices(Stream& stream, const End& to, const End& from, const Extent& extent) {
  if (to.slab == nullptr || from.slab == nullptr || &to.slab->device == &from.slab->device) {
    runElsewhere(stream, isForeign(to, stream) ? to : from, Copy{to.box, from.box, extent});
    return;
  }
  std::vector<char> bytes(extent.bytes());
  const Box between = packed(addressOf(bytes.data()), extent);
  runCopy(stream, {between, from.box, extent});
  runCopy(stream, {to.box, between, extent});
}

void copyOnHost(Stream& stream, const End& to, const End& from, const Extent& extent) {
  const auto copy = [target = to.box, source = from.box, extent] {
    forEachRow(extent, [&](const auto& rowOf) { std::memmove(rowOf(target), rowOf(source), extent.width); });
  };
  // A copy of device or managed memory must not block the caller.
  if (to.allocation && from.allocation &&
      (to.allocation->kind != MemoryKind::Pinned || from.allocation->kind != MemoryKind::Pinned))
    return stream.call(copy);
  stream.enqueue([](cl_command_queue) {});
  stream.synchronize();
  copy();
}

// A copy reads and writes the host's bytes and not their mirror, so the two must first be brought into step.
void awaitMirrors(Stream& stream, const End& to, const End& from) {
  if ((to.allocation && hasMirrorInUse(*to.allocation)) || (from.allocation && hasMirrorInUse(*from.allocation)))
    stream.updateMirrors();
}

bool isReachedByKernels(const End& end, const Stream& stream) {
  const Slab* slab = end.allocation && end.allocation->block ? &end.allocation->block->slab() : nullptr;
  return slab != nullptr && &slab->device == &stream.device && !slab->mirror &&
         (end.allocation->kind == MemoryKind::Device || slab->sharedInPlace);
}

bool isSmall(const End& end) { return end.contiguous && end.span <= kLargestSmallTransfer; }

// Returns false if it is left to the driver.
bool copySmall(Stream& stream, const End& to, const End& from) {
  const Address target = to.box.address;
  const Address source = from.box.address;
  const bool reachesTarget = isReachedByKernels(to, stream);
  const bool reachesSource = isReachedByKernels(from, stream);
  const bool fits = !from.allocation ? reachesTarget && from.span <= kLargestSmallUpload
                                     : reachesSource && (reachesTarget || !to.allocation);
  if (!fits || !isSmall(to) || !isSmall(from) || (to.slab == nullptr && from.slab == nullptr) ||
      (target < source + from.span && source < target + to.span) || !prefersKernelForSmallTransfer(stream))
    return false;
  if (!from.allocation) {
    uploadByKernel(stream, target, pointerTo(source), from.span);
  } else if (to.allocation) {
    copyByKernel(stream, target, source, from.span);
  } else {
    if (!downloadByKernel(stream, pointerTo(target), source, from.span)) return false;
    stream.context.collectResults();
  }
  return true;
}

}  // namespace

Direction::Direction(cudaMemcpyKind kind)
    : toDevice(kind == cudaMemcpyHostToDevice || kind == cudaMemcpyDeviceToDevice),
      fromDevice(kind == cudaMemcpyDeviceToHost || kind == cudaMemcpyDeviceToDevice) {
  require(static_cast<unsigned>(kind) <= cudaMemcpyDefault, cudaErrorInvalidMemcpyDirection);
}

Copy makeCopy(Box to, Box from, Extent extent, Direction direction) {
  if (!isEmpty(extent)) {
    checkEnd(to, extent, direction.toDevice);
    checkEnd(from, extent, direction.fromDevice);
  }
  return {to, from, extent};
}

Copy makeCopy(Address to, Address from, size_t bytes, Direction direction) {
  return makeCopy({to}, {from}, Extent{bytes}, direction);
}

Fill makeFill(Box to, Extent extent, uint32_t value, size_t valueBytes) {
  require(valueBytes == 1 || valueBytes == 2 || valueBytes == 4);
  if (!isEmpty(extent)) {
    require(to.address % valueBytes == 0 &&
            (extent.height == 1 || (to.rowPitch % valueBytes == 0 && to.rowPitch >= extent.width)));
    checkEnd(to, extent, true);
  }
  return {to, extent, value, valueBytes};
}

uint32_t wordOf(const Fill& fill) {
  uint32_t word = 0;
  for (size_t at = 0; at < sizeof word; at += fill.valueBytes)
    std::memcpy(reinterpret_cast<char*>(&word) + at, &fill.value, fill.valueBytes);
  return word;
}

void runCopy(Stream& stream, const Copy& copy) {
  const Extent& extent = copy.extent;
  if (isEmpty(extent)) return;
  const End to(copy.to, extent);
  const End from(copy.from, extent);
  awaitMirrors(stream, to, from);
  if (copySmall(stream, to, from)) return;
  if (isForeign(to, stream) || isForeign(from, stream)) {
    copyAcrossDevices(stream, to, from, extent);
  } else if (to.slab != nullptr && from.slab != nullptr) {
    copyOnDevice(stream, to, from, extent);
  } else if (to.slab != nullptr) {
    upload(stream, to, from, extent);
  } else if (from.slab != nullptr) {
    download(stream, to, from, extent);
  } else {
    copyOnHost(stream, to, from, extent);
  }
}

void runFill(Stream& stream, const Fill& fill) {
  const Extent& extent = fill.extent;
  if (isEmpty(extent)) return;
  const End to(fill.to, extent);
  require(to.allocation != nullptr);
  if (isForeign(to, stream)) {
    runElsewhere(stream, to, fill);
  } else if (to.slab == nullptr) {
    stream.call([fill] {
      forEachRow(fill.extent, [&](const auto& rowOf) {
        auto* row = static_cast<char*>(rowOf(fill.to));
        std::memcpy(row, &fill.value, fill.valueBytes);
        for (size_t done = fill.valueBytes; done < fill.extent.width; done *= 2)
          std::memcpy(row + done, row, std::min(done, fill.extent.width - done));
      });
    });
  } else if (isSmall(to) && isReachedByKernels(to, stream) && prefersKernelForSmallTransfer(stream)) {
    fillByKernel(stream, to.box.address, wordOf(fill), to.span);
  } else {
    enqueue(stream, to, to, [&](cl_command_queue queue) {
      if (to.contiguous) {
        enqueueFill(stream.device, queue, to.buffer(), to.offset(), to.span, wordOf(fill));
        return;
      }
      const cl::Buffer rows = stream.device.createBuffer(extent.bytes());
      enqueueFill(stream.device, queue, rows.get(), 0, extent.bytes(), wordOf(fill));
      copyPart(queue, to, {rows, extent}, extent);
    });
  }
}

void Stream::submitAndWait(const Copy& copy) {
  if (isEmpty(copy.extent)) return;
  const End to(copy.to, copy.extent);
  const End from(copy.from, copy.extent);
  for (const End* end : {&to, &from}) {
    if (isForeign(*end, *this)) end->allocation->context->legacyStream().synchronize();
  }
  submit(copy);
  if (!to.allowsEarlyReturn() || !from.allowsEarlyReturn()) synchronize();
}

void Stream::submitAndWait(const Fill& fill) {
  if (isEmpty(fill.extent)) return;
  submit(fill);
  if (!End(fill.to, fill.extent).allowsEarlyReturn()) synchronize();
}

}  // namespace cocl::runtime
