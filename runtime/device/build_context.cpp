#include "runtime/device/build_context.h"

namespace cocl::runtime {
namespace {

constexpr size_t kAmpleFreeBytes = 2048 * kMiB;  // a context takes about a quarter of that

bool hasAmpleRoom(const Device& device) {
  return device.reservedBytes + kAmpleFreeBytes <= device.capabilities().globalBytes;
}

}  // namespace

BuildContext::BuildContext(Device& device) : lock_(device.buildContextMutex) {
  if (hasAmpleRoom(device))
    context_ = cl::Context(clCreateContext(nullptr, 1, &device.capabilities().id, nullptr, nullptr, nullptr));
  if (!context_) lock_.unlock();
}

void BuildContext::awaitRoom(Device& device) {
  if (hasAmpleRoom(device)) return;
  const std::lock_guard ended(device.buildContextMutex);
}

}  // namespace cocl::runtime
