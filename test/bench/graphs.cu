// What graphs save: many small kernels that depend on each other, and branches that can overlap.
#include "harness.h"

using namespace bench;

__global__ void reverseAndCount(int* to, const int* from, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  to[i] = from[count - 1 - i] + 1;
}

__global__ void countInPlace(int* to, const int* from, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) to[i] = from[i] + 1;
}

// Gives the number of launches.
static int timeGraph(Run& run, const std::function<void(cudaStream_t)>& submit) {
  cudaStream_t stream = nullptr;
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t executable = nullptr;
  require(cudaStreamCreate(&stream));
  require(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  submit(stream);
  require(cudaStreamEndCapture(stream, &graph));
  require(cudaGraphInstantiate(&executable, graph, 0));
  int launches = 0;
  run.time([&] {
    require(cudaGraphLaunch(executable, stream));
    ++launches;
  });
  require(cudaGraphExecDestroy(executable));
  require(cudaGraphDestroy(graph));
  require(cudaStreamDestroy(stream));
  return launches;
}

static void timeChain(Run& run, int blocks, void (*kernel)(int*, const int*, int) = reverseAndCount) {
  const int kernels = run.size(300, 10);
  const int count = blocks * 256;
  const DeviceArray<int> even{std::vector<int>(count)}, odd(count);
  const int launches = timeGraph(run, [&](cudaStream_t stream) {
    for (int pair = 0; pair < kernels / 2; ++pair) {
      kernel<<<blocks, 256, 0, stream>>>(odd.data(), even.data(), count);
      kernel<<<blocks, 256, 0, stream>>>(even.data(), odd.data(), count);
    }
  });
  for (const int value : even.read()) run.expect(value, launches * kernels);
}

BENCHMARK(graph_of_1_block, Runtime) { timeChain(run, 1); }
BENCHMARK(graph_of_16_blocks, Runtime) { timeChain(run, 16); }
BENCHMARK(graph_of_128_blocks, Runtime) { timeChain(run, 128); }
BENCHMARK(graph_of_512_blocks, Runtime) { timeChain(run, 512); }
BENCHMARK(graph_of_128_elementwise_blocks, Runtime) { timeChain(run, 128, countInPlace); }

__global__ void countSlowly(volatile int* counter, int rounds) {
  for (int round = 0; round < rounds; ++round) *counter = *counter + 1;
}

BENCHMARK(graph_of_branches, Runtime) {
  constexpr int kBranches = 4;
  constexpr int kSpacing = 64;
  const int rounds = run.size(4000, 10);
  const DeviceArray<int> counters{std::vector<int>(size_t{kBranches} * kSpacing)};
  std::vector<cudaStream_t> sides;
  const int launches = timeGraph(run, [&](cudaStream_t stream) {
    cudaEvent_t fork = nullptr;
    cudaEvent_t join = nullptr;
    require(cudaEventCreate(&fork));
    require(cudaEventCreate(&join));
    require(cudaEventRecord(fork, stream));
    for (int branch = 0; branch < kBranches; ++branch) {
      cudaStream_t side = nullptr;
      require(cudaStreamCreate(&side));
      require(cudaStreamWaitEvent(side, fork));
      countSlowly<<<1, 1, 0, side>>>(counters.data() + branch * kSpacing, rounds);
      require(cudaEventRecord(join, side));
      require(cudaStreamWaitEvent(stream, join));
      sides.push_back(side);
    }
  });
  for (cudaStream_t side : sides) require(cudaStreamDestroy(side));
  for (int branch = 0; branch < kBranches; ++branch) run.expect(counters.read()[branch * kSpacing], launches * rounds);
}
