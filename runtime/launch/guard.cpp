#include "runtime/launch/guard.h"

#include "runtime/stream/context.h"

namespace cocl::runtime {
namespace {

constexpr UtilityKernel kRelay{"the kernel that passes a fault on", R"(
kernel void run(global char* from, ulong fromOffset, global char* to, ulong toOffset) {
  uint fault = from ? *(global uint*)(from + fromOffset) : 0;
  if (fault) *(global uint*)(to + toOffset) = fault;
})"};

}  // namespace

GuardWord prepareGuard(Stream& stream, const image::KernelCode& code) {
  StreamReports& reports = stream.reports;
  for (auto& source : reports.takeInherited()) {
    const Block& from = source->buffer();
    const Block& to = reports.acquire(stream.context).buffer();
    stream.append([&](cl_command_queue queue) {
      stream.device.enqueue(queue, kRelay, from.buffer(), uint64_t{from.bufferOffset()}, to.buffer(),
                            uint64_t{to.bufferOffset()});
    });
    reports.hold(std::move(source), stream.noteReportBufferUse());
  }
  // The kernel would read its guard even through a null pointer.
  if (stream.device.capabilities().quirks.makesSkippedLoads) reports.acquire(stream.context);
  if (!reports.own()) return {};
  const Block& own = reports.own()->buffer();
  if (!code.has(image::kNeedsSteadyGuard)) return {&own, offsetof(kernel_abi::Header, fault)};
  // This kernel's guard must not change while it runs, so it reads a copy of the fault word.
  const size_t spare = reports.own()->spareWordOffset();
  stream.append([&](cl_command_queue queue) {
    CL_ENQUEUE(clEnqueueCopyBuffer, queue, own.buffer(), own.buffer(), own.bufferOffset(), own.bufferOffset() + spare,
               sizeof(uint32_t), 0, nullptr, nullptr);
  });
  return {&own, spare};
}

}  // namespace cocl::runtime
