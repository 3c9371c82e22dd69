// A value that is read, overwritten in memory, and then used only in a branch.
// also with: COCL_PROFILE=cpu COCL_PROFILE=portable
#include "check.h"

constexpr int kThreads = 64, kFlipped = 37;

enum class Form { Plain, AfterBarrier, InLoop, ThroughAlias };

template <Form kForm>
__global__ void replaceSome(int* cells, int* alias, int* former, int flipped, int count) {
  if (kForm == Form::AfterBarrier || kForm == Form::ThroughAlias) __syncthreads();
  const auto replace = [&](int t) {
    const int place = t ^ flipped, old = cells[place];
    if (t % 2 != 0) (kForm == Form::ThroughAlias ? alias : cells)[place] = -1;
    if (t % 3 != 0) former[place] = old;
  };
  if (kForm != Form::InLoop) return replace(threadIdx.x);
  if (threadIdx.x != 0) return;
  for (int t = 0; t < count; ++t) replace(t);
}

int main() {
  std::vector<int> start(kThreads), wanted(kThreads);
  for (int place = 0; place < kThreads; ++place) {
    start[place] = 100 + place;
    wanted[place] = (place ^ kFlipped) % 3 != 0 ? start[place] : 0;
  }
  for (const auto kernel : {replaceSome<Form::Plain>, replaceSome<Form::AfterBarrier>, replaceSome<Form::InLoop>,
                            replaceSome<Form::ThroughAlias>}) {
    int* cells = to_device(start);
    int* former = to_device(std::vector<int>(kThreads));
    kernel<<<1, kThreads>>>(cells, cells, former, kFlipped, kThreads);
    CHECK(to_host(former, kThreads) == wanted);
  }
  return finish();
}
