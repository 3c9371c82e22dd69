// What the runtime costs: launches, copies and allocations.
#include <algorithm>
#include <cstring>
#include <deque>

#include "harness.h"

using namespace bench;

__global__ void count(int* launches) { ++*launches; }

static void timeLaunches(Run& run, bool wait) {
  const DeviceArray<int> dLaunches(std::vector<int>(1));
  std::vector<void*> others(2000);
  for (void*& other : others) require(cudaMalloc(&other, 256));
  int launches = 0;
  run.time([&] {
    count<<<1, 1>>>(dLaunches.data());
    if (wait) require(cudaDeviceSynchronize());
    ++launches;
  });
  run.expect(dLaunches.read()[0], launches);
  for (void* other : others) require(cudaFree(other));
}

BENCHMARK(launch_queued, Runtime) { timeLaunches(run, false); }
BENCHMARK(launch_and_wait, Runtime) { timeLaunches(run, true); }

__global__ void addTwelve(int* a, int* b, int* c, int* d, int* e, int* f, int* g, int* h, int* i, int* j, int* k,
                          int* l, int m, int n, int o, int p, int q, int r, int s, int t, int u, int v, int w, int x) {
  const int terms[] = {m, n, o, p, q, r, s, t, u, v, w, x};
  int* const sums[] = {a, b, c, d, e, f, g, h, i, j, k, l};
#pragma unroll
  for (int pair = 0; pair < 12; ++pair) {
    if (threadIdx.x == pair) *sums[pair] += terms[pair];
  }
}

// Six of the pointers and six of the numbers change with each launch.
BENCHMARK(launch_with_24_arguments, Runtime) {
  std::deque<DeviceArray<int>> sums;
  for (int array = 0; array < 18; ++array) sums.emplace_back(std::vector<int>(1));
  int launches = 0;
  run.time([&] {
    const int odd = launches++ % 2;
    const auto at = [&](int array) { return sums[array < 6 ? array + 12 * odd : array].data(); };
    addTwelve<<<1, 32>>>(at(0), at(1), at(2), at(3), at(4), at(5), at(6), at(7), at(8), at(9), at(10), at(11), odd, odd,
                         odd, odd, odd, odd, 1, 1, 1, 1, 1, 1);
  });
  const int oddLaunches = launches / 2;
  for (int array = 0; array < 18; ++array)
    run.expect(sums[array].read()[0], array < 6 ? 0 : array < 12 ? launches : oddLaunches);
}

static void expectCopy(Run& run, const float* got, const std::vector<float>& want) {
  run.expect(std::equal(want.begin(), want.end(), got), true);
}

static void timeHostCopy(Run& run, cudaMemcpyKind direction, bool pinned) {
  const auto values = randomValues(run.size(1 << 23, 3001), 1);
  const size_t bytes = values.size() * sizeof(float);
  std::vector<float> pageable(values.size());
  float* host = pageable.data();
  if (pinned) require(cudaMallocHost(&host, bytes));
  if (direction == cudaMemcpyHostToDevice) {
    std::memcpy(host, values.data(), bytes);
    const DeviceArray<float> device(values.size());
    run.time([&] { require(cudaMemcpy(device.data(), host, bytes, direction)); });
    expectCopy(run, device.read().data(), values);
  } else {
    std::memset(host, 0, bytes);
    const DeviceArray<float> device(values);
    run.time([&] { require(cudaMemcpy(host, device.data(), bytes, direction)); });
    expectCopy(run, host, values);
  }
  if (pinned) require(cudaFreeHost(host));
}

BENCHMARK(copy_pageable_to_device, Runtime) { timeHostCopy(run, cudaMemcpyHostToDevice, false); }
BENCHMARK(copy_pageable_to_host, Runtime) { timeHostCopy(run, cudaMemcpyDeviceToHost, false); }
BENCHMARK(copy_pinned_to_device, Runtime) { timeHostCopy(run, cudaMemcpyHostToDevice, true); }
BENCHMARK(copy_pinned_to_host, Runtime) { timeHostCopy(run, cudaMemcpyDeviceToHost, true); }

BENCHMARK(copy_on_device, Runtime) {
  const auto values = randomValues(run.size(1 << 25, 3001), 1);
  const DeviceArray<float> from(values), to(values.size());
  run.time([&] { require(cudaMemcpy(to.data(), from.data(), to.bytes(), cudaMemcpyDeviceToDevice)); });
  expectCopy(run, to.read().data(), values);
}

BENCHMARK(malloc_and_free, Runtime) {
  void* block = nullptr;
  run.time([&] {
    require(cudaMalloc(&block, 1 << 20));
    require(cudaFree(block));
  });
  run.expect(block != nullptr && reinterpret_cast<uintptr_t>(block) % 256 == 0, true);
}

__global__ void increment(int* values) { ++values[blockIdx.x * blockDim.x + threadIdx.x]; }

// The host waits after each launch, but does not touch the memory.
static void timeRelaunch(Run& run, bool managed) {
  const int n = run.size(1 << 25, 2048);
  int* values = nullptr;
  require(managed ? cudaMallocManaged(&values, n * sizeof(int)) : cudaMalloc(&values, n * sizeof(int)));
  std::vector<int> host(n);
  require(cudaMemcpy(values, host.data(), n * sizeof(int), cudaMemcpyDefault));
  int launches = 0;
  run.time([&] {
    increment<<<n / 256, 256>>>(values);
    require(cudaDeviceSynchronize());
    ++launches;
  });
  require(cudaMemcpy(host.data(), values, n * sizeof(int), cudaMemcpyDefault));
  for (const int i : samples(n)) run.expect(managed ? values[i] : host[i], launches);
  require(cudaFree(values));
}

BENCHMARK(relaunch_on_device_memory, Runtime) { timeRelaunch(run, false); }
BENCHMARK(relaunch_on_managed_memory, Runtime) { timeRelaunch(run, true); }

__host__ __device__ uint32_t scramble(uint32_t bits, int rounds) {
  for (int round = 0; round < rounds; ++round) bits = (bits ^ bits >> 15) * 0x85EBCA6BU + 1;
  return bits;
}

__global__ void churn(uint32_t* results, int rounds) { results[threadIdx.x] = scramble(threadIdx.x, rounds); }

// The two take about as long as each other on a large GPU, so two streams should need half the time of one.
static void timeCopyAndKernel(Run& run, int streamCount) {
  const auto values = randomValues(run.size(1 << 24, 3001), 1);
  const int rounds = run.size(150000, 100);
  const DeviceArray<float> device(values.size());
  const DeviceArray<uint32_t> results(32);
  float* host = nullptr;
  require(cudaMallocHost(&host, device.bytes()));
  std::memcpy(host, values.data(), device.bytes());
  std::vector<cudaStream_t> streams(streamCount);
  for (cudaStream_t& stream : streams) require(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  run.time([&] {
    churn<<<1, 32, 0, streams.front()>>>(results.data(), rounds);
    require(cudaMemcpyAsync(device.data(), host, device.bytes(), cudaMemcpyHostToDevice, streams.back()));
    require(cudaDeviceSynchronize());
  });
  expectCopy(run, device.read().data(), values);
  run.expect(results.read()[31], scramble(31, rounds));
  for (cudaStream_t stream : streams) require(cudaStreamDestroy(stream));
  require(cudaFreeHost(host));
}

BENCHMARK(kernel_and_copy_in_turn, Runtime) { timeCopyAndKernel(run, 1); }
BENCHMARK(kernel_and_copy_at_once, Runtime) { timeCopyAndKernel(run, 2); }

// The kernel is hot enough to be rebuilt meanwhile, which no launch should notice.
BENCHMARK(longest_launch_and_wait, Pause) {
  const int rounds = run.size(10000, 100);
  const DeviceArray<uint32_t> results(32);
  run.timeLongest([&] { churn<<<1, 32>>>(results.data(), rounds); });
  run.expect(results.read()[31], scramble(31, rounds));
}
