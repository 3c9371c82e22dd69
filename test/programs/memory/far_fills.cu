// A fill is right where its place in the allocation needs more than 31 bits.
#include "check.h"

constexpr size_t kFar = size_t{1} << 31;
constexpr size_t kSeen = 256;

int main() {
  size_t free = 0;
  OK(cudaMemGetInfo(&free, nullptr));
  const size_t start = free > 2 * kFar ? kFar : 0;
  unsigned char* bytes = device_array<unsigned char>(start + kSeen) + start;
  std::vector<unsigned char> want(kSeen);
  OK(cudaMemset(bytes, 0, kSeen));
  for (const auto [first, count] : {std::pair{3, 201}, {17, 5}, {32, 33}, {101, 1}}) {
    OK(cudaMemset(bytes + first, count, count));
    std::fill_n(want.begin() + first, count, count);
    CHECK(to_host(bytes, kSeen) == want);
  }
  return finish();
}
