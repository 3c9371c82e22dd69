// Nothing that is ordered after a failed assert runs, and every way of waiting reports it.
// also with: COCL_PROFILE=portable COCL_SHARE_HOST_MEMORY=0
#include <algorithm>
#include <cassert>
#include <functional>

#include "check.h"

__global__ void check_zero(int n) { assert(n == 0); }
__global__ void commit(int* ran) { ran[threadIdx.x] += 1; }

__global__ void commit_reversed(int* ran) {
  __shared__ int values[64];
  values[threadIdx.x] = threadIdx.x % 2;
  __syncthreads();
  if (values[63 - threadIdx.x] != 0) ran[threadIdx.x] += 1;
}

__global__ void commit_checked(int* ran, int n) {
  __shared__ int zeros[64];
  zeros[threadIdx.x] = n;
  __syncthreads();
  assert(zeros[63 - threadIdx.x] == 0);
  if (threadIdx.x % 2 == 1) ran[threadIdx.x] += 1;
}

struct Scene {
  cudaStream_t first;
  cudaStream_t second;
  cudaEvent_t event;
  int* ran;
  std::atomic<bool> open{false};
  std::atomic<int> told{-1};
  std::atomic<bool> called{false};

  // Together these add 2 to every word.
  void commit_in(cudaStream_t stream) const {
    commit<<<1, 64, 0, stream>>>(ran);
    commit_reversed<<<1, 64, 0, stream>>>(ran);
    commit_checked<<<1, 64, 0, stream>>>(ran, 0);
  }
};

// All is queued before the first kernel can run. Without the fault, the same work must be done.
void play(const std::function<cudaError_t(Scene&)>& later) {
  for (const int failing : {0, 1}) {
    Scene scene;
    OK(cudaStreamCreate(&scene.first));
    OK(cudaStreamCreateWithFlags(&scene.second, cudaStreamNonBlocking));
    OK(cudaEventCreate(&scene.event));
    OK(cudaMallocHost(&scene.ran, 64 * sizeof(int)));
    std::fill_n(scene.ran, 64, 0);
    const auto wait_until_open = [](void* open) {
      while (!*static_cast<std::atomic<bool>*>(open)) {
      }
    };
    OK(cudaLaunchHostFunc(scene.first, wait_until_open, &scene.open));
    check_zero<<<1, 1, 0, scene.first>>>(failing);
    const cudaError_t want = failing ? cudaErrorAssert : cudaSuccess;
    CHECK(later(scene) == want);
    CHECK(cudaDeviceSynchronize() == want);
    CHECK(std::count(scene.ran, scene.ran + 64, failing ? 0 : 2) == 64);
    CHECK(scene.told == -1 || (scene.told == want && scene.called == !failing));
    OK(cudaDeviceReset());
  }
}

int main() {
  play([](Scene& scene) {
    scene.commit_in(scene.first);
    OK(cudaLaunchHostFunc(scene.first, [](void* s) { static_cast<Scene*>(s)->called = true; }, &scene));
    const auto tell = [](cudaStream_t, cudaError_t status, void* s) { static_cast<Scene*>(s)->told = status; };
    OK(cudaStreamAddCallback(scene.first, tell, &scene, 0));
    scene.open = true;
    const cudaError_t status = cudaStreamSynchronize(scene.first);
    CHECK(scene.told != -1);
    return status;
  });
  play([](Scene& scene) {
    OK(cudaEventRecord(scene.event, scene.first));
    OK(cudaStreamWaitEvent(scene.second, scene.event));
    scene.commit_in(scene.second);
    scene.open = true;
    return cudaStreamSynchronize(scene.second);
  });
  play([](Scene& scene) {
    scene.commit_in(nullptr);
    scene.open = true;
    return cudaStreamSynchronize(nullptr);
  });
  play([](Scene& scene) {
    OK(cudaEventRecord(scene.event, scene.first));
    scene.commit_in(scene.first);
    scene.open = true;
    return cudaEventSynchronize(scene.event);
  });
  return finish();
}
