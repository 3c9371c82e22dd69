// Memory that runs out is reported as that, however the driver puts it, and the device goes on working. The largest
// buffer is lifted where the driver allows, and named where it does not.
// layer: full-at-creation=67108864
// layer: full-at-launch=67108864
// layer: full-at-transfer=67108864
// layer: buffer=67108864
// layer: intel-gpu+buffer=67108864
// layer: mesa+full-at-creation=67108864
#include "check.h"
#include "layer.h"

constexpr size_t kLarge = 128 << 20;

__global__ void increment(char* byte) { ++*byte; }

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
  cudaError_t status = cudaSuccess;
  const std::string message = stderrOf([&] { status = cudaMalloc(&large, kLarge); });
  CHECK(status == (fits ? cudaSuccess : cudaErrorMemoryAllocation));
  CHECK(exceedsBuffer ? message.find("less than 67108864 bytes") != std::string::npos : message.empty());
  if (fits)
    CHECK(cudaMemset(large, 0, kLarge) == (layerHas("full-at-transfer") ? cudaErrorMemoryAllocation : cudaSuccess));
  cudaGetLastError();
  if (fits) checkByteAt(large + kLarge - 1);
  checkByteAt(small);
  OK(cudaDeviceSynchronize());
  return finish();
}
