// Cooperative groups of every shape: tiles within and across warps, labelled groups, and copies by a group.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

#include <algorithm>

#include "check.h"

namespace cg = cooperative_groups;
constexpr int kThreads = 256;

struct Result {
  int size, rank, sum, greatest, inclusive, exclusive, last, any, least;
};

template <class Group>
__device__ Result collect(const Group& group, int value) {
  return {int(group.size()),
          int(group.thread_rank()),
          cg::reduce(group, value, cg::plus<int>()),
          cg::reduce(group, value, [](int a, int b) { return max(a, b); }),
          cg::inclusive_scan(group, value),
          cg::exclusive_scan(group, value),
          group.shfl(value, group.size() - 1),
          group.any(value == 7) != 0,
          int(cg::reduce(group, float(value), cg::less<float>()))};
}

__global__ void tiles(const int* values, Result* small, Result* large) {
  __shared__ cg::block_tile_memory<kThreads> memory;
  __shared__ int copy[kThreads];
  const cg::thread_block block = cg::this_thread_block(memory);
  cg::memcpy_async(block, copy, values, sizeof copy);
  cg::wait(block);
  const int thread = block.thread_rank();
  const auto wide = cg::tiled_partition<128>(block);
  const cg::thread_block_tile<4> narrow = cg::tiled_partition<4>(cg::tiled_partition<32>(block));
  small[thread] = collect(narrow, copy[thread]);
  large[thread] = collect(wide, copy[thread]);
}

__device__ int reverseIn(cg::thread_group group, int* slots, int value) {
  slots[group.thread_rank()] = value;
  group.sync();
  return slots[group.size() - 1 - group.thread_rank()];
}

__global__ void subsets(const int* values, Result* labelled, int4* others) {
  __shared__ int slots[kThreads];
  const auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  const int thread = threadIdx.x, value = values[thread];
  labelled[thread] = collect(cg::labeled_partition(warp, value & 3), value);
  const cg::coalesced_group alike = cg::binary_partition<32>(warp, thread % 2 == 0);
  others[thread] = {int(alike.ballot(thread % 8 < 2)), int(cg::tiled_partition<8>(warp).ballot(thread % 4 == 0)),
                    alike.shfl_down(thread, 1),
                    reverseIn(cg::tiled_partition(cg::this_thread_block(), 16), slots + thread / 16 * 16, thread)};
}

struct Totals {
  int sum, least, stored, next;
  float storedAtomically;
};

template <class T>
using Atomic = cuda::atomic_ref<T, cuda::thread_scope_device>;

// Each thread also claims as many slots as its value's last two bits say, from a counter.
__global__ void updates(const int* values, Totals* totals, int* slots) {
  const auto wide = cg::tiled_partition<64>(cg::this_thread_block());
  const auto narrow = cg::tiled_partition<8>(wide);
  const int thread = threadIdx.x, value = values[thread];
  cg::reduce_update_async(wide, Atomic<int>(totals->sum), value, cg::plus<int>());
  cg::reduce_update_async(narrow, Atomic<int>(totals->least), value, cg::less<int>());
  if (thread < 8) {
    cg::reduce_store_async(narrow, &totals->stored, thread, cg::plus<int>());
    cg::reduce_store_async(narrow, Atomic<float>(totals->storedAtomically), thread * 0.5f, cg::greater<float>());
  }
  const int count = value & 3;
  const int first = thread < 128 ? cg::exclusive_scan_update(wide, Atomic<int>(totals->next), count)
                                 : cg::inclusive_scan_update(narrow, Atomic<int>(totals->next), count) - count;
  for (int slot = first; slot < first + count; ++slot) ++slots[slot];
}

__global__ void wholeGrid(int* slots, int* out) {
  const cg::grid_group grid = cg::this_grid();
  out[grid.thread_rank()] = grid.is_valid() ? reverseIn(grid, slots, grid.thread_rank()) : 0;
}

void checkUpdates(const std::vector<int>& values, const int* input) {
  Totals* totals = to_device(std::vector<Totals>{{5}});
  int* slots = to_device(std::vector<int>(3 * kThreads));
  updates<<<1, kThreads>>>(input, totals, slots);
  int sum = 5, claimed = 0;
  for (int value : values) sum += value, claimed += value & 3;
  const Totals got = to_host(totals, 1)[0];
  CHECK(got.sum == sum && got.least == *std::min_element(values.begin(), values.end()));
  CHECK(got.stored == 28 && got.storedAtomically == 3.5f && got.next == claimed);
  CHECK(to_host(slots, claimed) == std::vector<int>(claimed, 1));

  int* out = device_array<int>(96);
  void* arguments[] = {&slots, &out};
  OK(cudaLaunchCooperativeKernel(wholeGrid, 3, 32, arguments));
  int want = 96;
  for (int reversed : to_host(out, 96)) CHECK(reversed == --want);
}

template <class Together>
void check(const std::vector<int>& values, const Result* results, Together together) {
  const auto got = to_host(results, kThreads);
  for (int thread = 0; thread < kThreads; ++thread) {
    Result want = {0, 0, 0, INT_MIN, 0, 0, 0, 0, INT_MAX};
    for (int other = 0; other < kThreads; ++other) {
      if (!together(thread, other)) continue;
      const int value = want.last = values[other];
      if (other == thread) want.rank = want.size, want.exclusive = want.sum, want.inclusive = want.sum + value;
      ++want.size, want.sum += value, want.any |= value == 7;
      want.greatest = std::max(want.greatest, value), want.least = std::min(want.least, value);
    }
    CHECK(memcmp(&got[thread], &want, sizeof want) == 0);
  }
}

int main() {
  std::vector<int> values(kThreads);
  for (int i = 0; i < kThreads; ++i) values[i] = i * i * 37 % 211 - 90;
  values[5] = 7;
  const int* input = to_device(values);
  Result *first = device_array<Result>(kThreads), *second = device_array<Result>(kThreads);
  tiles<<<1, dim3(8, 8, 4)>>>(input, first, second);
  check(values, first, [](int a, int b) { return a / 4 == b / 4; });
  check(values, second, [](int a, int b) { return a / 128 == b / 128; });

  int4* others = device_array<int4>(kThreads);
  subsets<<<1, kThreads>>>(input, first, others);
  check(values, first, [&](int a, int b) { return a / 32 == b / 32 && (values[a] & 3) == (values[b] & 3); });
  int thread = 0;
  for (int4 got : to_host(others, kThreads)) {
    CHECK(got.x == 0x1111 && got.y == 0x11 && got.z == (thread % 32 < 30 ? thread + 2 : thread) &&
          got.w == (thread ^ 15));
    ++thread;
  }
  checkUpdates(values, input);
  return finish();
}
