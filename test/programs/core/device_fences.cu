// Plain accesses of every width pass from block to block through a lock with fences, also where the device's fence
// orders only a work-group.
// environment: COCL_PROFILE=portable+no-device-scope
#include "check.h"

constexpr int kBlocks = 48, kRounds = 20;

struct Ledger {
  float4 vector;
  double real;
  int word;
  short half;
  unsigned char byte;
  bool odd;
};

__device__ __noinline__ void addOne(Ledger* ledger) {
  const float4 old = ledger->vector;
  ledger->vector = {old.x + 1, old.y + 2, old.z + 3, old.w + 4};
  ledger->real += 0.5;
}

__global__ void takeTurns(int* lock, Ledger* ledger) {
  for (int round = 0; round < kRounds; ++round) {
    while (atomicCAS(lock, 0, 1) != 0) {
    }
    __threadfence();
    addOne(ledger);
    ++ledger->word, ++ledger->half, ++ledger->byte, ledger->odd = !ledger->odd;
    __threadfence();
    atomicExch(lock, 0);
  }
}

int main() {
  Ledger* ledger = to_device(std::vector<Ledger>(1));
  takeTurns<<<kBlocks, 1>>>(to_device(std::vector<int>{0}), ledger);
  const Ledger got = to_host(ledger, 1)[0];
  constexpr int kTurns = kBlocks * kRounds;
  CHECK(got.vector.x == kTurns && got.vector.y == 2 * kTurns && got.vector.z == 3 * kTurns &&
        got.vector.w == 4 * kTurns);
  CHECK(got.real == kTurns * 0.5 && got.word == kTurns && got.half == kTurns && got.byte == kTurns % 256 && !got.odd);
  return finish();
}
