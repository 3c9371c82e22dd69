// Small copies and fills give the same bytes once there have been enough of them for a GPU to use a kernel.
#include <cstring>

#include "check.h"

constexpr size_t kBytes = 1024;

int main() {
  std::vector<unsigned char> want(kBytes);
  unsigned char* device = to_device(want);
  unsigned char* pinned = nullptr;
  OK(cudaMallocHost(&pinned, kBytes));
  for (size_t round = 0; round < 90; ++round) {
    // Every fourth round has whole words.
    const size_t unit = round % 4 == 0 ? 4 : 1;
    const size_t at = round % 7 * unit, count = (1 + round * 13 % 64) * unit;
    OK(cudaMemsetAsync(device + at, static_cast<int>(round), count));
    std::memset(&want[at], static_cast<int>(round), count);
    std::vector<unsigned char> given(count);
    for (size_t i = 0; i < count; ++i) given[i] = i * 3 + round;
    OK(cudaMemcpyAsync(device + at + 8, given.data(), count, cudaMemcpyHostToDevice));
    std::memcpy(&want[at + 8], given.data(), count);
    OK(cudaMemcpyAsync(device + 512 + at, device + 4, count, cudaMemcpyDeviceToDevice));
    std::memcpy(&want[512 + at], &want[4], count);
    OK(cudaMemcpyAsync(pinned + at, device + 512, count, cudaMemcpyDeviceToHost));
    OK(cudaMemcpyAsync(device + 300, pinned + at, 200, cudaMemcpyHostToDevice));
    OK(cudaDeviceSynchronize());
    CHECK(std::memcmp(pinned + at, &want[512], count) == 0);
    std::memcpy(&want[300], pinned + at, 200);
    CHECK(to_host(device, kBytes) == want);
  }
  return finish();
}
