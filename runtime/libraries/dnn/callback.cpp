// The program's callback for messages. It hears of calls that fail; there are no warnings and no trace of calls.
#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <mutex>

#include "runtime/libraries/dnn/status.h"

using namespace cocl::dnn;

namespace {

struct Listener {
  unsigned mask = 0;
  void* data = nullptr;
  cudnnCallback_t callback = nullptr;
};

std::mutex listenerMutex;
Listener listener;

Listener currentListener() {
  const std::lock_guard lock(listenerMutex);
  return listener;
}

}  // namespace

void cocl::dnn::logFailure(const char* function, cudnnStatus_t status) noexcept {
  const auto [mask, data, callback] = currentListener();
  if (callback == nullptr || (mask & CUDNN_SEV_ERROR_EN) == 0) return;
  constexpr int kMicrosecondsPerSecond = 1000000;
  const auto now = std::chrono::system_clock::now().time_since_epoch() / std::chrono::microseconds(1);
  cudnnDebug_t details{};
  details.cudnn_version = CUDNN_VERSION;
  details.cudnnStatus = status;
  details.time_sec = now / kMicrosecondsPerSecond;
  details.time_usec = now % kMicrosecondsPerSecond;
  details.pid = getpid();
  details.tid = gettid();
  // Each line of a message ends with a NUL, and an empty line ends the message.
  char text[256] = {};
  std::snprintf(text, sizeof text - 1, "%s returned %s", function, cudnnGetErrorString(status));
  callback(CUDNN_SEV_ERROR, data, &details, text);
}

cudnnStatus_t cudnnSetCallback(unsigned mask, void* data, cudnnCallback_t callback) {
  const std::lock_guard lock(listenerMutex);
  listener = {mask, data, callback};
  return CUDNN_STATUS_SUCCESS;
}

cudnnStatus_t cudnnGetCallback(unsigned* mask, void** data, cudnnCallback_t* callback) {
  return guarded([&] {
    const Listener current = currentListener();
    at(mask) = current.mask;
    at(data) = current.data;
    at(callback) = current.callback;
  });
}
