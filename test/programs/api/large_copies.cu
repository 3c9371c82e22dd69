// Copies of pageable memory that are large enough for several threads, at odd sizes and offsets.
// environment: COCL_SHARE_HOST_MEMORY=0
#include <algorithm>

#include "check.h"

int main() {
  constexpr size_t kBytes = 24 << 20;
  std::vector<unsigned char> source(kBytes);
  for (size_t i = 0; i < kBytes; ++i) source[i] = static_cast<unsigned char>((i * 2654435761U) >> 13);
  auto* device = device_array<unsigned char>(kBytes);
  for (const size_t bytes : {size_t{8} << 20, (size_t{8} << 20) + 1, (size_t{23} << 20) - 77}) {
    OK(cudaMemset(device, 0, kBytes));
    OK(cudaMemcpy(device + 5, source.data() + 3, bytes, cudaMemcpyHostToDevice));
    std::vector<unsigned char> back(kBytes, 9);
    OK(cudaMemcpy(back.data() + 1, device + 4, bytes + 2, cudaMemcpyDeviceToHost));
    CHECK(std::equal(&source[3], &source[3 + bytes], &back[2]));
    CHECK(back[0] == 9 && back[1] == 0 && back[bytes + 2] == 0 && back[bytes + 3] == 9);
  }
  return finish();
}
