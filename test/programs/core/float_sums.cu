// Atomic sums of floats lose nothing, keep the sign of zero, and show whoever looks only sums of whole addends.
// also with: COCL_PROFILE=portable
#include <algorithm>

#include "check.h"

constexpr int kBlocks = 64, kThreads = 128, kCount = kBlocks * kThreads, kRounds = 40, kBins = 3;

template <class T>
__global__ void accumulate(const T* addends, T* bins) {
  const int i = blockIdx.x * kThreads + threadIdx.x;
  for (int round = 0; round < kRounds; ++round) atomicAdd(&bins[(i + round) % kBins], addends[i]);
}

// Half of the blocks draw tickets from the sum to which the others only add.
template <class T>
__global__ void drawTickets(T* sum, T* tickets) {
  for (int round = 0; round < kRounds; ++round) {
    if (blockIdx.x % 2) {
      atomicAdd(sum, T(1));
    } else {
      tickets[(blockIdx.x / 2 * kThreads + threadIdx.x) * kRounds + round] = atomicAdd(sum, T(1));
    }
  }
}

// A data race, as in training without locks. `weight` and `same` are equal.
template <class T>
__global__ void readWhileAdding(T* weight, const T* same, int* tooSmall) {
  for (int round = 0; round < kRounds; ++round) {
    atomicAdd(weight, T(1));
    if (*same < 1e6F) *tooSmall = 1;
  }
}

template <class T>
void checkSums() {
  std::vector<T> addends(kCount), expected(kBins, 5);
  for (int i = 0; i < kCount; ++i) {
    addends[i] = T(i % 7 - 2) / 4;
    for (int round = 0; round < kRounds; ++round) expected[(i + round) % kBins] += addends[i];
  }
  T* bins = to_device(std::vector<T>(kBins, 5));
  accumulate<<<kBlocks, kThreads>>>(to_device(addends), bins);
  CHECK(to_host(bins, kBins) == expected);

  bins = to_device(std::vector<T>{-0.0, 0.0, INFINITY});
  accumulate<<<kBlocks, kThreads>>>(to_device(std::vector<T>(kCount, -0.0)), bins);
  const auto zeros = to_host(bins, kBins);
  CHECK(zeros[0] == 0 && std::signbit(zeros[0]) && zeros[1] == 0 && !std::signbit(zeros[1]) && zeros[2] == INFINITY);

  T *sum = to_device(std::vector<T>{1e6}), *tickets = device_array<T>(kCount / 2 * kRounds);
  drawTickets<<<kBlocks, kThreads>>>(sum, tickets);
  auto drawn = to_host(tickets, kCount / 2 * kRounds);
  std::sort(drawn.begin(), drawn.end());
  CHECK(drawn[0] >= 1e6 && std::adjacent_find(drawn.begin(), drawn.end()) == drawn.end());

  int* tooSmall = to_device(std::vector<int>{0});
  readWhileAdding<<<kBlocks, kThreads>>>(sum, sum, tooSmall);
  CHECK(to_host(tooSmall, 1)[0] == 0 && to_host(sum, 1)[0] == T(1e6) + 2 * kCount * kRounds);
}

int main() {
  checkSums<float>();
  checkSums<double>();
  return finish();
}
