// Memory that is no argument of a kernel is resident for it all the same, and the kernel is ordered with other work on
// that memory.
// layer: intel-gpu
// layer: mesa
// layer: rocm
// flags: -ldl
#include <dlfcn.h>

#include "check.h"
#include "layer.h"

// So large an allocation shares no buffer with another.
constexpr size_t kApart = 36 << 20;

__global__ void incrementThrough(int* const* pointers, int count) {
  for (int at = 0; at < count; ++at) ++*pointers[at];
}
__global__ void doubleAt(int* base, ptrdiff_t index) { base[index] *= 2; }

int* newNumber(size_t bytes) {
  int* number = nullptr;
  OK(cudaMalloc(&number, bytes));
  OK(cudaMemset(number, 0, sizeof(int)));
  return number;
}

void checkEveryKind() {
  std::vector<int> registered(2048);
  std::vector<int*> numbers{newNumber(kApart), nullptr, nullptr, &registered[1024]};
  OK(cudaMallocHost(&numbers[1], sizeof(int)));
  OK(cudaMallocManaged(&numbers[2], sizeof(int)));
  OK(cudaHostRegister(numbers[3], sizeof(int), 0));
  *numbers[1] = *numbers[2] = 0;
  int** pointers = to_device(numbers);
  incrementThrough<<<1, 1>>>(pointers, 4);
  for (int* number : numbers) doubleAt<<<1, 1>>>(number, 0);
  incrementThrough<<<1, 1>>>(pointers, 4);
  CHECK(to_host(numbers[0], 1)[0] == 3);
  CHECK(*numbers[1] == 3 && *numbers[2] == 3 && *numbers[3] == 3);
  OK(cudaFree(numbers[0]));
  OK(cudaFreeHost(numbers[1]));
  OK(cudaFree(numbers[2]));
  OK(cudaHostUnregister(numbers[3]));
}

// As when a program indexes its part of an array by places in the whole.
void checkPointerOutsideItsAllocation() {
  int* number = newNumber(kApart);
  for (const ptrdiff_t index : {ptrdiff_t{1}, ptrdiff_t{1} << 40}) {
    incrementThrough<<<1, 1>>>(to_device(std::vector{number}), 1);
    doubleAt<<<1, 1>>>(reinterpret_cast<int*>(reinterpret_cast<uintptr_t>(number) - index * sizeof(int)), index);
  }
  CHECK(to_host(number, 1)[0] == 6);
  OK(cudaFree(number));
}

// On ROCm a flush drains the GPU.
void checkLaunchesGoUnflushed() {
  const auto flushes =
      reinterpret_cast<size_t (*)()>(dlsym(dlopen(std::getenv("OPENCL_LAYERS"), RTLD_LAZY), "coclLayerFlushes"));
  int* number = newNumber(kApart);
  int** pointers = to_device(std::vector{number});
  const size_t before = flushes();
  for (int round = 0; round < 4; ++round) {
    incrementThrough<<<1, 1>>>(pointers, 1);
    doubleAt<<<1, 1>>>(number, 0);
  }
  CHECK(flushes() == before);
  CHECK(to_host(number, 1)[0] == 30);
}

int main() {
  if (layerHas("rocm")) checkLaunchesGoUnflushed();
  // The second round finds the lists of the first out of date.
  for (int round = 0; round < 2; ++round) {
    checkEveryKind();
    checkPointerOutsideItsAllocation();
  }
  return finish();
}
