// Lanes that exchange values with only their warp's lockstep to order them, where the translator cannot see the
// addresses: in blocks of any shape, through arguments, data, dynamic shared memory and calls, and after atomics.
// also with: COCL_PROFILE=portable COCL_PROFILE=cpu
#include <functional>
#include <string>

#include "check.h"

constexpr int kThreads = 64;

__device__ int ownRank() { return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x; }

__global__ void rows(int* out) {
  __shared__ int cells[4][8];
  cells[threadIdx.y][threadIdx.x] = ownRank();
  out[ownRank()] = cells[3 - threadIdx.y][threadIdx.x];
}

// Each row adds to the same cells, when its turn has come.
__global__ void rowsInTurn(int* out, int count) {
  __shared__ int sums[8];
  sums[threadIdx.x] = 0;
  __syncthreads();
  for (int row = count - 1; row >= 0; --row) {
    if (threadIdx.y == row) sums[threadIdx.x] = 10 * sums[threadIdx.x] + row;
    asm volatile("" : : : "memory");
  }
  out[ownRank()] = sums[threadIdx.x];
}

// Only the lane's number tells the rows apart.
__global__ void rowsByLane(int* out) {
  __shared__ int cells[8];
  unsigned lane = 0;
  asm("mov.u32 %0, %%laneid;" : "=r"(lane));
  if (lane >= 24) cells[threadIdx.x] = lane;
  out[lane] = cells[threadIdx.x];
}

__global__ void byArgument(int* out, int distance) {
  extern __shared__ int dynamicCells[];
  dynamicCells[ownRank()] = ownRank();
  out[ownRank()] = dynamicCells[ownRank() ^ distance];
}

__global__ void byData(int* out, const int* partners) {
  __shared__ int cells[kThreads];
  cells[partners[threadIdx.x]] = threadIdx.x;
  out[threadIdx.x] = cells[threadIdx.x];
}

__device__ __noinline__ void put(int* cell, int value) { *cell = value; }
__device__ __noinline__ int get(const int* cell) { return *cell; }

__global__ void inCalls(int* out) {
  __shared__ int cells[kThreads];
  put(&cells[threadIdx.x], threadIdx.x);
  out[threadIdx.x] = get(&cells[threadIdx.x ^ 31]);
}

// The optimiser moves the read into the branch that the other lanes take.
__global__ void broadcast(int* out, int value) {
  __shared__ int cells[kThreads / 32];
  if (threadIdx.x % 32 == 31) cells[threadIdx.x / 32] = value + threadIdx.x;
  out[threadIdx.x] = cells[threadIdx.x / 32];
}

// It also makes one branch of two, whichever came first.
template <bool kReadsFirst>
__global__ void oppositeBranches(int* out) {
  __shared__ volatile int cell;
  cell = 1;
  __syncthreads();
  if (kReadsFirst && threadIdx.x != 5) out[threadIdx.x] = cell;
  if (threadIdx.x == 5) out[threadIdx.x] = cell = 2;
  if (!kReadsFirst && threadIdx.x != 5) out[threadIdx.x] = cell;
}

__global__ void laterWriteWins(int* out, int distance) {
  __shared__ int cells[kThreads];
  cells[threadIdx.x] = -1;
  if (threadIdx.x % 2 == 0) cells[threadIdx.x + distance] = threadIdx.x;
  __syncthreads();
  out[threadIdx.x] = cells[threadIdx.x];
}

struct Record {
  int fields[12];
};

__global__ void shiftRecords(int* out) {
  __shared__ Record records[33];
  for (int& field : records[threadIdx.x].fields) field = threadIdx.x;
  __syncthreads();
  records[threadIdx.x + 1] = records[threadIdx.x];
  __syncthreads();
  out[threadIdx.x] = records[threadIdx.x + 1].fields[threadIdx.x % 12];
}

__global__ void volatileScan(volatile int* cells, int width) {
  const int lane = ownRank() % 32;
  cells[ownRank()] = lane;
  for (int step = 1; step < width; step *= 2) {
    if (lane >= step) cells[ownRank()] += cells[ownRank() - step];
  }
}

__global__ void twoNamesForOneArray(int* out, volatile int* written, volatile int* read) {
  written[threadIdx.x] = threadIdx.x;
  out[threadIdx.x] = read[threadIdx.x ^ 31];
}

__global__ void afterFence(int* out, int* cells) {
  cells[threadIdx.x] = threadIdx.x;
  __threadfence_block();
  out[threadIdx.x] = cells[threadIdx.x ^ 31];
}

__global__ void afterAtomics(int* out, int* counts, const int* sameCounts) {
  __shared__ int sums[kThreads / 32];
  const int warp = threadIdx.x / 32;
  sums[warp] = 0;
  int seen = 0;
  if (threadIdx.x % 4 == 0) {
    atomicAdd(&sums[warp], 1);
    seen = sums[warp];
  }
  atomicAdd(&counts[warp], 1);
  out[threadIdx.x] = 100 * sameCounts[warp] + seen;
}

__global__ void beforeAtomics(int* out, int* count) {
  const int before = *count;
  atomicAdd(count, 1);
  out[threadIdx.x] = 100 * before + atomicOr(count, 0);
}

// Lanes leave the loop at different times, and all have left it before any reads.
__global__ void afterUnevenLoop(int* out) {
  __shared__ int sums[kThreads / 32];
  sums[threadIdx.x / 32] = 0;
  for (int i = 0; i <= threadIdx.x % 32; ++i) atomicAdd(&sums[threadIdx.x / 32], 1);
  out[threadIdx.x] = sums[threadIdx.x / 32];
}

// Lanes with the same key write one cell, and the one whose tag stays has counted.
__global__ void taggedCounts(int* out) {
  __shared__ volatile int counts[32];
  counts[threadIdx.x] = 0;
  for (int round = 0; round < 3; ++round) {
    const int key = threadIdx.x % (round + 1);
    int tagged = 0;
    do {
      tagged = (threadIdx.x << 16) + (counts[key] & 0xFFFF) + 1;
      counts[key] = tagged;
    } while (counts[key] != tagged);
  }
  out[threadIdx.x] = counts[threadIdx.x] & 0xFFFF;
}

// Each warp sorts 64 cells of global memory by Batcher's method, with no fence and nothing volatile.
__global__ void sortInPlace(int* cells) {
  const int thread = blockIdx.x * blockDim.x + threadIdx.x;
  const int lane = thread % 32;
  int* own = cells + thread / 32 * 64;
  for (int run = 2; run <= 64; run *= 2) {
    for (int gap = run / 2; gap > 0; gap /= 2) {
      const int low = lane + (lane & -gap);
      const int first = own[low], second = own[low + gap];
      if ((low & run) != 0 ? first < second : first > second) {
        own[low] = second;
        own[low + gap] = first;
      }
    }
  }
}

void checkSortInPlace() {
  std::vector<int> values(2 * kThreads);
  for (int i = 0; i < 2 * kThreads; ++i) values[i] = i * 37 % 64;
  int* cells = to_device(values);
  sortInPlace<<<1, kThreads>>>(cells);
  values = to_host(cells, values.size());
  for (int i = 0; i < 2 * kThreads; ++i) CHECK(values[i] == i % 64);
}

int main() {
  checkSortInPlace();
  int* out = device_array<int>(kThreads);
  const auto gives = [&](int threads, const std::function<int(int)>& want) {
    const auto got = to_host(out, threads);
    OK(cudaMemset(out, 0xA5, kThreads * sizeof(int)));
    for (int t = 0; t < threads; ++t) {
      if (got[t] != want(t)) return false;
    }
    return true;
  };
  const auto zeros = [] { return to_device(std::vector<int>(kThreads)); };
  const auto mirrored = [](int t) { return t ^ 31; };

  rows<<<1, dim3(8, 4)>>>(out);
  CHECK(gives(32, [](int t) { return t ^ 24; }));
  rowsInTurn<<<1, dim3(8, 4)>>>(out, 4);
  CHECK(gives(32, [](int) { return 3210; }));
  rowsByLane<<<1, dim3(8, 4)>>>(out);
  CHECK(gives(32, [](int t) { return 24 + t % 8; }));
  for (const dim3 shape : {dim3(64), dim3(32, 2), dim3(1, 64), dim3(4, 2, 8)}) {
    byArgument<<<1, shape, kThreads * sizeof(int)>>>(out, 31);
    CHECK(gives(kThreads, mirrored));
    volatileScan<<<1, shape>>>(out, 32);
    CHECK(gives(kThreads, [](int t) { return t % 32 * (t % 32 + 1) / 2; }));
  }
  std::vector<int> partners(kThreads);
  for (int t = 0; t < kThreads; ++t) partners[t] = mirrored(t);
  byData<<<1, kThreads>>>(out, to_device(partners));
  CHECK(gives(kThreads, mirrored));
  inCalls<<<1, kThreads>>>(out);
  CHECK(gives(kThreads, mirrored));
  broadcast<<<1, kThreads>>>(out, 1000);
  CHECK(gives(kThreads, [](int t) { return 1000 + (t | 31); }));
  laterWriteWins<<<1, kThreads>>>(out, 1);
  CHECK(gives(kThreads, [](int t) { return t % 2 == 0 ? -1 : t - 1; }));
  shiftRecords<<<1, 32>>>(out);
  CHECK(gives(32, [](int t) { return t; }));

  int* cells = zeros();
  twoNamesForOneArray<<<1, kThreads>>>(out, cells, cells);
  CHECK(gives(kThreads, mirrored));
  afterFence<<<1, kThreads>>>(out, zeros());
  CHECK(gives(kThreads, mirrored));
  int* counts = zeros();
  afterAtomics<<<1, kThreads>>>(out, counts, counts);
  CHECK(gives(kThreads, [](int t) { return t % 4 == 0 ? 3208 : 3200; }));
  beforeAtomics<<<1, 32>>>(out, zeros());
  CHECK(gives(32, [](int) { return 32; }));
  afterUnevenLoop<<<1, kThreads>>>(out);
  CHECK(gives(kThreads, [](int) { return 32 * 33 / 2; }));

  // NVIDIA's hardware orders neither the two ways of a branch nor lanes that have left a polling loop.
  cudaDeviceProp device;
  OK(cudaGetDeviceProperties(&device, 0));
  if (std::string(device.name).find("NVIDIA") == std::string::npos) {
    oppositeBranches<true><<<1, 32>>>(out);
    CHECK(gives(32, [](int t) { return t == 5 ? 2 : 1; }));
    oppositeBranches<false><<<1, 32>>>(out);
    CHECK(gives(32, [](int) { return 2; }));
    taggedCounts<<<1, 32>>>(out);
    CHECK(gives(3, [](int key) { return key == 0 ? 59 : key == 1 ? 27 : 10; }));
  }
  return finish();
}
