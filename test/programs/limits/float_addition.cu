// On some of AMD's GPUs the instruction that adds floats does nothing in the host's memory, so a launch gets it only if
// it reaches none.
// layer: rocm+float-addition
// flags: -ldl
#include <dlfcn.h>

#include "check.h"
#include "layer.h"

constexpr int kThreads = 64;

__managed__ float managedSum;

__global__ void add(float* sum) { atomicAdd(sum, 1.0F); }
__global__ void addThrough(float* const* sum) { atomicAdd(*sum, 1.0F); }
__global__ void addToVariable() { atomicAdd(&managedSum, 1.0F); }

void expectInstruction(bool wanted) {
  OK(cudaGetLastError());
  if (!layerHas("float-addition")) return;
  void* layer = dlopen(std::getenv("OPENCL_LAYERS"), RTLD_LAZY);
  CHECK(reinterpret_cast<bool (*)()>(dlsym(layer, "coclLayerLastKernelHadFloatAddition"))() == wanted);
}

int main() {
  if (layerHas("float-addition")) {
    setenv("COCL_PROFILE", "portable+amdgcn+architecture=1100", 1);
    // A program that is loaded from a binary has no source for the layer to read.
    setenv("COCL_CACHE_MIB", "0", 1);
  }
  float* own = to_device(std::vector{0.0F});
  float* pinned = nullptr;
  float* managed = nullptr;
  OK(cudaMallocHost(&pinned, sizeof(float)));
  OK(cudaMallocManaged(&managed, sizeof(float)));
  *pinned = *managed = 0;
  for (float* sum : {own, pinned, own, managed}) {
    add<<<1, kThreads>>>(sum);
    expectInstruction(sum == own);
  }
  addThrough<<<1, kThreads>>>(to_device(std::vector{pinned}));
  expectInstruction(false);
  addToVariable<<<1, kThreads>>>();
  expectInstruction(false);
  OK(cudaDeviceSynchronize());
  CHECK(to_host(own, 1)[0] == 2 * kThreads && *pinned == 2 * kThreads);
  CHECK(*managed == kThreads && managedSum == kThreads);
  return finish();
}
