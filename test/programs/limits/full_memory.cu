// Memory that runs out is reported as that, however the driver puts it, and the device goes on working. The largest
// buffer is lifted where the driver allows, and named where it does not.
// layer: full-at-creation=67108864
// layer: full-at-launch=67108864
// layer: full-at-transfer=67108864
// layer: buffer=67108864
// layer: intel-gpu+buffer=67108864
// layer: mesa+full-at-creation=67108864
#include <unistd.h>

#include <string>

#include "check.h"
#include "layer.h"

constexpr size_t kLarge = 128 << 20;

__global__ void increment(char* byte) { ++*byte; }

// Also gives what the call wrote to stderr.
cudaError_t allocateLarge(char** memory, std::string& message) {
  FILE* log = std::tmpfile();
  const int original = dup(STDERR_FILENO);
  dup2(fileno(log), STDERR_FILENO);
  const cudaError_t status = cudaMalloc(memory, kLarge);
  dup2(original, STDERR_FILENO);
  message.resize(1000);
  message.resize(pread(fileno(log), message.data(), message.size(), 0));
  return status;
}

void checkByteAt(char* byte) {
  OK(cudaMemset(byte, 6, 1));
  increment<<<1, 1>>>(byte);
  CHECK(to_host(byte, 1)[0] == 7);
}

int main() {
  char* small = device_array<char>(1);
  const bool exceedsBuffer = layerHas("buffer") && !layerHas("intel-gpu");
  const bool fits = !exceedsBuffer && !layerHas("full-at-creation") && !layerHas("full-at-launch");
  char* large = nullptr;
  std::string message;
  CHECK(allocateLarge(&large, message) == (fits ? cudaSuccess : cudaErrorMemoryAllocation));
  CHECK(exceedsBuffer ? message.find("less than 67108864 bytes") != std::string::npos : message.empty());
  if (fits)
    CHECK(cudaMemset(large, 0, kLarge) == (layerHas("full-at-transfer") ? cudaErrorMemoryAllocation : cudaSuccess));
  cudaGetLastError();
  if (fits) checkByteAt(large + kLarge - 1);
  checkByteAt(small);
  OK(cudaDeviceSynchronize());
  return finish();
}
