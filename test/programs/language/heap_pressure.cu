// The heap fills up without overlap, keeps small blocks together, and is whole again once they are freed.
// also with: COCL_PROFILE=portable
#include <algorithm>

#include "check.h"
constexpr size_t kHeap = 8 << 20, kHeader = 16;
constexpr int kThreads = 128;

__device__ int rank() { return blockIdx.x * blockDim.x + threadIdx.x; }

__global__ void take(char** blocks, size_t bytes) { blocks[rank()] = static_cast<char*>(malloc(bytes)); }
__global__ void giveBack(char** blocks, int step) {
  if (rank() % step != 0) return;
  free(blocks[rank()]);
  blocks[rank()] = nullptr;
}
// What stays is small, and what passes through would take any rotating allocator all round the heap.
__global__ void keepFew(char** kept) {
  char* volatile passing = static_cast<char*>(malloc(3000));
  kept[rank()] = static_cast<char*>(malloc(16));
  free(passing);
}
__global__ void churn(int* damaged) {
  unsigned random = rank();
  for (int round = 0; round < 20; ++round) {
    random = random * 1664525 + 1013904223;
    const int count = 1 + (random >> 8) % (round % 5 == 0 ? 3000 : 40);
    int* volatile words = static_cast<int*>(malloc(count * sizeof(int)));
    for (int i = 0; words && i < count; ++i) words[i] = rank();
    __syncthreads();
    for (int i = 0; words && i < count; ++i) {
      if (words[i] != rank()) atomicAdd(damaged, 1);
    }
    free(words);
  }
}

// Returns the blocks that were given, in the order of their addresses.
std::vector<char*> fill(char** blocks, int count, size_t bytes) {
  take<<<count / kThreads, kThreads>>>(blocks, bytes);
  std::vector<char*> got = to_host(blocks, count);
  got.erase(std::remove(got.begin(), got.end(), nullptr), got.end());
  std::sort(got.begin(), got.end());
  CHECK(std::adjacent_find(got.begin(), got.end(), [&](char* a, char* b) { return b < a + bytes; }) == got.end());
  return got;
}

bool hasRoomFor(size_t bytes) {
  char** block = device_array<char*>(1);
  take<<<1, 1>>>(block, bytes);
  const bool given = to_host(block, 1)[0] != nullptr;
  giveBack<<<1, 1>>>(block, 1);
  return given;
}

int main() {
  OK(cudaDeviceSetLimit(cudaLimitMallocHeapSize, kHeap));
  constexpr int kCount = 3000 * kThreads;
  char **blocks = device_array<char*>(kCount), **more = device_array<char*>(kCount);
  for (const size_t bytes : {16, 256, 4080, 70000}) {
    const size_t given = fill(blocks, kCount, bytes).size();
    CHECK(given * (bytes + kHeader) > kHeap * 0.97);
    CHECK(!hasRoomFor(bytes));

    giveBack<<<kCount / kThreads, kThreads>>>(blocks, 2);
    const std::vector<char*> left = to_host(blocks, kCount);
    const size_t freed = given - (kCount - std::count(left.begin(), left.end(), nullptr));
    CHECK(fill(more, kCount, bytes).size() >= freed * 0.97);

    giveBack<<<kCount / kThreads, kThreads>>>(blocks, 1);
    giveBack<<<kCount / kThreads, kThreads>>>(more, 1);
    CHECK(hasRoomFor(kHeap * 0.99));
  }

  int* damaged = to_device(std::vector<int>{0});
  churn<<<16, kThreads>>>(damaged);
  CHECK(to_host(damaged, 1)[0] == 0);
  CHECK(hasRoomFor(kHeap * 0.99));

  for (int launch = 0; launch < 30; ++launch) keepFew<<<1, kThreads>>>(blocks + launch * kThreads);
  CHECK(hasRoomFor(kHeap * 0.75));
  return finish();
}
