// Scratch memory that is indexed by %smid and %warpid, and sized by the device's properties, is private to a warp.
// Kernels also learn those properties from the device runtime.
// flags: -rdc=true
// also with: COCL_PROFILE=portable
#include "check.h"

#define READ_REGISTER(name)                                \
  [] {                                                     \
    unsigned value;                                        \
    asm volatile("mov.u32 %0, %%" name ";" : "=r"(value)); \
    return value;                                          \
  }()

struct Scratch {
  int* owners;
  unsigned multiprocessors, warps;
  int* wrong;
};

__device__ __noinline__ int* ownWord(const Scratch& scratch) {
  const unsigned multiprocessor = READ_REGISTER("smid"), warp = READ_REGISTER("warpid");
  if (multiprocessor >= READ_REGISTER("nsmid") || multiprocessor >= scratch.multiprocessors ||
      warp >= READ_REGISTER("nwarpid") || warp >= scratch.warps)
    __trap();
  return scratch.owners + (multiprocessor * scratch.warps + warp) * 32 + READ_REGISTER("laneid");
}

enum Wait { kNone, kBarrier, kShuffle };

template <Wait kWait>
__global__ void occupy(Scratch scratch) {
  if (kWait == kNone && threadIdx.x % 7 == blockIdx.x % 7) return;
  int* word = ownWord(scratch);
  int seen = 0;
  for (int i = 0; i < 200; ++i) seen += atomicAdd(word, 1) - i;
  if (kWait == kBarrier) __syncthreads();
  if (kWait == kShuffle) seen += __shfl_xor_sync(~0U, seen, 1);
  if (seen != 0 || atomicExch(word, 0) != 200) atomicAdd(scratch.wrong, 1);
}

__global__ void askRuntime(int* answers) {
  cudaGetDevice(&answers[0]);
  cudaDeviceGetAttribute(&answers[1], cudaDevAttrMultiProcessorCount, answers[0]);
  cudaGetDeviceCount(&answers[2]);
  answers[3] = cudaDeviceGetAttribute(&answers[3], static_cast<cudaDeviceAttr>(5000), answers[0]);
}

int main() {
  cudaDeviceProp device;
  OK(cudaGetDeviceProperties(&device, 0));
  Scratch scratch{to_device(std::vector<int>(device.multiProcessorCount * device.maxThreadsPerMultiProcessor)),
                  unsigned(device.multiProcessorCount), unsigned(device.maxThreadsPerMultiProcessor / 32),
                  to_device(std::vector<int>{0})};
  cudaStream_t streams[3];
  for (cudaStream_t& stream : streams) OK(cudaStreamCreate(&stream));
  for (int round = 0; round < 2; ++round) {
    occupy<kNone><<<600, dim3(10, 5), 0, streams[0]>>>(scratch);
    occupy<kBarrier><<<100, device.maxThreadsPerBlock, 0, streams[1]>>>(scratch);
    occupy<kShuffle><<<600, 96, 0, streams[2]>>>(scratch);
  }
  CHECK(to_host(scratch.wrong, 1)[0] == 0);

  int count = 0;
  OK(cudaGetDeviceCount(&count));
  int* answers = device_array<int>(4);
  askRuntime<<<1, 1>>>(answers);
  CHECK(to_host(answers, 4) == (std::vector<int>{0, device.multiProcessorCount, count, cudaErrorInvalidValue}));
  return finish();
}
