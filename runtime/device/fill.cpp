#include "runtime/device/fill.h"

#include "runtime/support/error.h"

namespace cocl::runtime {
namespace {

constexpr UtilityKernel kFarFill{"the kernel that fills large buffers", R"(
kernel void run(global uchar* buffer, ulong begin, ulong end, uint word) {
  const ulong item = get_global_id(0), first = min((begin + 15) / 16 * 16, end), last = max(end / 16 * 16, first);
  for (ulong at = first / 16 + item; at < last / 16; at += get_global_size(0)) ((global uint4*)buffer)[at] = word;
  if (begin + item < first) buffer[begin + item] = word >> (begin + item) % 4 * 8;
  if (last + item < end) buffer[last + item] = word >> (last + item) % 4 * 8;
})",
                                 4096, 128};

}  // namespace

void enqueueFill(Device& device, cl_command_queue queue, cl_mem buffer, size_t offset, size_t bytes, uint32_t word) {
  // Drivers store one pattern at a time, so the widest that the range allows is the fastest.
  const std::array pattern{word, word, word, word};
  size_t width = sizeof pattern;
  while ((offset | bytes) % width != 0) width /= 2;
  // NVIDIA's driver counts the patterns from the buffer's start in a signed word.
  if ((offset + bytes) / width > INT32_MAX)
    return device.enqueue(queue, kFarFill, buffer, uint64_t{offset}, uint64_t{offset + bytes}, word);
  CL_ENQUEUE(clEnqueueFillBuffer, queue, buffer, pattern.data(), width, offset, bytes, 0, nullptr, nullptr);
}

}  // namespace cocl::runtime
