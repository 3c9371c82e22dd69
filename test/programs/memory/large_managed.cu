// A managed allocation of many chunks, of which the host touches a few between launches.
// environment: COCL_SHARE_HOST_MEMORY=0
// also with: COCL_MIGRATE_MANAGED=0
#include "kinds.h"

int main() {
  constexpr int kN = (20 << 20) + 5;
  constexpr int kStep = 1000003;
  const HostVisible<int> data(Kind::Managed, kN);
  for (int round = 1; round <= 3; ++round) {
    add(data, kN, 1);
    OK(cudaDeviceSynchronize());
    for (int i = round; i < kN; i += kStep) data[i] += 10;
    OK(cudaMemPrefetchAsync(data, kN * sizeof(int), cudaMemLocation{cudaMemLocationTypeDevice, {0}}, 0));
  }
  OK(cudaDeviceSynchronize());
  int wrong = 0;
  for (int i = 0; i < kN; ++i) wrong += data[i] != (i % kStep >= 1 && i % kStep <= 3 ? 13 : 3);
  CHECK(wrong == 0);
  return finish();
}
