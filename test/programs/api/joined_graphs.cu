// A graph's small kernels, fills and copies give the same results as one joined kernel, and its branches overlap.
// environment: COCL_JOIN=1
#include "check.h"

constexpr int kCount = 1500;
constexpr int kRounds = 12;

__device__ unsigned launches;
__constant__ unsigned factor = 3;

// Each thread reads what another block wrote in the step before.
__global__ void reverseAndAdd(unsigned* __restrict__ to, const unsigned* __restrict__ from, short term) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i == 0) ++launches;
  if (i < kCount) to[i] = from[kCount - 1 - i] * factor + term;
}

__global__ void addPosition(unsigned* values) {
  const unsigned block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  const unsigned thread = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  const unsigned i = block * blockDim.x * blockDim.y * blockDim.z + thread;
  values[i] += i;
}

// Some threads end before the barrier and the shuffle.
__global__ void mixInTiles(unsigned* values) {
  __shared__ unsigned tile[100];
  extern __shared__ unsigned other[];
  if (threadIdx.x >= 100) return;
  unsigned* own = values + blockIdx.x * 100;
  tile[threadIdx.x] = own[threadIdx.x];
  other[threadIdx.x] = threadIdx.x;
  __syncthreads();
  own[threadIdx.x] = tile[99 - threadIdx.x] + __shfl_xor_sync(~0U, other[threadIdx.x], 1);
}

struct Chain {
  unsigned* first = to_device(std::vector<unsigned>(kCount, 1));
  unsigned* second = to_device(std::vector<unsigned>(kCount));
  std::vector<unsigned> want = std::vector<unsigned>(kCount, 1);

  void submit(cudaStream_t stream, short term, bool mixes) const {
    for (int round = 0; round < kRounds; ++round) {
      reverseAndAdd<<<12, 128, 0, stream>>>(second, first, term + round);
      addPosition<<<dim3(5, 2, 3), dim3(5, 2, 5), 0, stream>>>(second);
      OK(cudaMemsetAsync(second + round, round, 600 * sizeof(unsigned), stream));
      if (mixes) mixInTiles<<<15, 160, 100 * sizeof(unsigned), stream>>>(second);
      OK(cudaMemcpyAsync(first, second, kCount * sizeof(unsigned), cudaMemcpyDeviceToDevice, stream));
    }
  }

  void expect(short term, bool mixes) {
    for (int round = 0; round < kRounds; ++round) {
      std::vector<unsigned> next(kCount);
      for (int i = 0; i < kCount; ++i) next[i] = want[kCount - 1 - i] * 3 + term + round + i;
      std::fill_n(next.begin() + round, 600, 0x01010101U * round);
      for (int i = 0; i < kCount; ++i) want[i] = mixes ? next[i / 100 * 100 + 99 - i % 100] + (i % 100 ^ 1) : next[i];
    }
  }

  [[nodiscard]] cudaGraph_t capture(cudaStream_t stream, short term, bool mixes) const {
    cudaGraph_t graph = nullptr;
    OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    submit(stream, term, mixes);
    OK(cudaStreamEndCapture(stream, &graph));
    return graph;
  }
};

void checkChain(cudaStream_t stream, bool mixes) {
  Chain chain;
  cudaGraphExec_t executable = nullptr;
  OK(cudaGraphInstantiate(&executable, chain.capture(stream, 7, mixes), 0));
  for (cudaStream_t into : {stream, cudaStream_t(), stream}) {
    OK(cudaGraphLaunch(executable, into));
    chain.expect(7, mixes);
  }
  // The launches in the queue keep the parameters that they had.
  cudaGraphExecUpdateResultInfo result{};
  OK(cudaGraphExecUpdate(executable, chain.capture(stream, -20, mixes), &result));
  OK(cudaGraphLaunch(executable, stream));
  chain.expect(-20, mixes);
  OK(cudaGraphExecDestroy(executable));
  CHECK(to_host(chain.first, kCount) == chain.want);
}

__global__ void scale(unsigned* to, const unsigned* from, const unsigned* term, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) to[i] = 3 * from[i] + *term;
}

__global__ void addPairs(uint2* values, int count) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x)
    values[i].x += values[i].y;
}

__global__ void advance(unsigned* term) {
  if (threadIdx.x == blockDim.x - 1) *term = *term * 5 + 1;
}

// Steps may share their work-groups only while each thread keeps to the elements that it had in the steps before.
void checkElementwise(cudaStream_t stream) {
  constexpr int kThreads = 16 * 64;
  std::vector<unsigned> want(8 * kThreads, 1);
  unsigned* values = to_device(want);
  unsigned* term = to_device(std::vector<unsigned>{2});
  unsigned wantedTerm = 2;
  const auto scaleAt = [&](int to, int from, int threads, int termIndex = -1) {
    scale<<<kThreads / threads, threads, 0, stream>>>(values + to, values + from,
                                                      termIndex < 0 ? term : values + termIndex, kThreads);
    for (int i = 0; i < kThreads; ++i)
      want[to + i] = 3 * want[from + i] + (termIndex < 0 ? wantedTerm : want[termIndex]);
  };
  OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  for (int round = 0; round < 3; ++round) {
    scaleAt(0, 0, 64);
    scaleAt(2 * kThreads, 0, 64);
    scaleAt(4 * kThreads, 2 * kThreads + 100, 64);  // reads what later blocks wrote
    scaleAt(2 * kThreads, 0, 64);                   // writes what earlier blocks read
    scaleAt(0, 0, 64, 3 * kThreads - 1);            // all read what the last block wrote
    scaleAt(0, 0, 128);                             // other blocks have the elements
    scaleAt(kThreads, 0, 64);
    for (int twice = 0; twice < 2; ++twice) {  // the elements are wider
      addPairs<<<16, 64, 0, stream>>>(reinterpret_cast<uint2*>(values), 4 * kThreads);
      for (size_t i = 0; i < want.size(); i += 2) want[i] += want[i + 1];
    }
    for (const int threads : {96, 1, 33}) {  // one block each
      advance<<<1, threads, 0, stream>>>(term);
      wantedTerm = wantedTerm * 5 + 1;
    }
  }
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t executable = nullptr;
  OK(cudaStreamEndCapture(stream, &graph));
  OK(cudaGraphInstantiate(&executable, graph, 0));
  OK(cudaGraphLaunch(executable, stream));
  CHECK(to_host(values, want.size()) == want);
}

// Its one block waits for the other branch, as long as a slow machine might need.
__global__ void awaitFlag(const volatile int* flag, int* seen) {
  for (long long round = 0; round < 20'000'000'000 && *flag == 0; ++round) {
  }
  *seen = *flag;
}

__global__ void setFlag(volatile int* flag) { *flag = 1; }

__global__ void addBoth(int* words) { words[2] = words[0] + words[1]; }

void checkBranches(cudaStream_t stream) {
  int* words = to_device(std::vector<int>(3, 1));
  // A kernel's build may wait for one that is running.
  awaitFlag<<<1, 1>>>(words, words + 1);
  setFlag<<<1, 1>>>(words);
  addBoth<<<1, 1>>>(words);
  cudaStream_t side = nullptr;
  cudaEvent_t event = nullptr;
  cudaGraph_t graph = nullptr;
  OK(cudaStreamCreate(&side));
  OK(cudaEventCreate(&event));
  OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  OK(cudaMemsetAsync(words, 0, 3 * sizeof(int), stream));
  OK(cudaEventRecord(event, stream));
  awaitFlag<<<1, 1, 0, stream>>>(words, words + 1);
  OK(cudaStreamWaitEvent(side, event));
  setFlag<<<1, 1, 0, side>>>(words);
  OK(cudaEventRecord(event, side));
  OK(cudaStreamWaitEvent(stream, event));
  addBoth<<<1, 1, 0, stream>>>(words);
  OK(cudaStreamEndCapture(stream, &graph));
  cudaGraphExec_t executable = nullptr;
  OK(cudaGraphInstantiate(&executable, graph, 0));
  OK(cudaGraphLaunch(executable, stream));
  CHECK(to_host(words, 3) == std::vector({1, 1, 2}));
}

int main() {
  cudaStream_t stream = nullptr;
  OK(cudaStreamCreate(&stream));
  checkChain(stream, false);
  checkChain(stream, true);
  checkElementwise(stream);
  unsigned counted = 0;
  OK(cudaMemcpyFromSymbol(&counted, launches, sizeof counted));
  CHECK(counted == 2 * 4 * kRounds);
  int multiprocessors = 0;
  OK(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, 0));
  if (multiprocessors > 1) checkBranches(stream);
  return finish();
}
