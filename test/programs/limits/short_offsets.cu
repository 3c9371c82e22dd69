// On Intel's GPUs a launch gets offsets of 32 bits if it is sure to stay within small buffers, and only then.
// layer: intel-gpu+buffer=67108864
// flags: -ldl
#include <dlfcn.h>

#include "check.h"
#include "layer.h"

constexpr size_t kApart = 36 << 20;  // so large an allocation shares no buffer with another
constexpr size_t kLarge = 72 << 20;

__global__ void addAt(int* base, ptrdiff_t index, const int* step) { base[index] += step != nullptr ? *step : 1; }
__global__ void addThrough(int* const* pointer) { ++**pointer; }
__global__ void addByDistance(int* from, const int* to) { ++from[(to - from) * blockDim.x]; }
__global__ void addFromHeap(int* number, void** room) {
  *room = malloc(16);
  ++*number;
}
__device__ int largeArray[kLarge / sizeof(int)];
__global__ void addFromVariable(int* number, int index) { *number += ++largeArray[index]; }

void expectShortOffsets(bool wanted) {
  OK(cudaGetLastError());
  if (!layerHas("intel-gpu")) return;
  void* layer = dlopen(std::getenv("OPENCL_LAYERS"), RTLD_LAZY);
  CHECK(reinterpret_cast<bool (*)()>(dlsym(layer, "coclLayerLastKernelHadShortOffsets"))() == wanted);
}

int* newNumber(size_t bytes) {
  int* number = nullptr;
  OK(cudaMalloc(&number, bytes));
  OK(cudaMemset(number, 0, sizeof(int)));
  return number;
}

int main() {
  int* small = newNumber(64);
  int* apart = newNumber(kApart);
  int* large = newNumber(kLarge);
  const int* two = to_device(std::vector{2});
  // The second round finds both builds, and the arguments that each was last given.
  for (int round = 0; round < 2; ++round) {
    addAt<<<1, 1>>>(small, 0, nullptr);
    expectShortOffsets(true);
    addAt<<<1, 1>>>(large, 0, two);
    expectShortOffsets(false);
    addAt<<<1, 1>>>(apart, 0, two);
    expectShortOffsets(true);
    addAt<<<1, 1>>>(apart - 1, 1, nullptr);
    expectShortOffsets(false);
    // Such a pointer could have been offset from any allocation.
    addAt<<<1, 1>>>(small + 4, -4, nullptr);
    expectShortOffsets(false);
  }
  addThrough<<<1, 1>>>(to_device(std::vector{small}));
  expectShortOffsets(false);
  addByDistance<<<1, 1>>>(small, apart);
  expectShortOffsets(false);
  addAt<<<1, 1>>>(small, apart - small, nullptr);
  expectShortOffsets(false);
  addAt<<<1, 1>>>(apart, small - apart, nullptr);
  expectShortOffsets(false);
  addFromVariable<<<1, 1>>>(small, 5);
  expectShortOffsets(false);
  OK(cudaDeviceSetLimit(cudaLimitMallocHeapSize, kLarge));
  addFromHeap<<<1, 1>>>(small, device_array<void*>(1));
  expectShortOffsets(false);
  CHECK(to_host(small, 1)[0] == 8 && to_host(apart, 1)[0] == 8 && to_host(large, 1)[0] == 4);
  return finish();
}
