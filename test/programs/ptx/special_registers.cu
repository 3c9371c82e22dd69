// The special registers that describe a launch, and those that nvcc's cooperative groups read.
// flags: -lcuda
// also with: COCL_PROFILE=portable
#include "ptx/loaded.h"

namespace {

const char* const kModule = R"(
.extern .shared .align 4 .b8 dynamic[];

// Writes the last word of the dynamic array, to show that the size leads there.
.visible .entry sizes(.param .u64 out) {
  .shared .align 4 .b8 fixed[200];
  .reg .b32 r<4>;
  .reg .b64 to, id;
  ld.param.u64 to, [out];
  mov.u32 r0, %dynamic_smem_size;
  mov.u32 r1, %total_smem_size;
  mov.u32 r2, dynamic;
  add.u32 r2, r2, r0;
  st.volatile.shared.u32 [r2+-4], 7;
  st.volatile.shared.u32 [fixed+196], 8;
  ld.volatile.shared.u32 r2, [dynamic+1020];
  mov.u64 id, %gridid;
  cvt.u32.u64 r3, id;
  st.global.v4.u32 [to], {r0, r1, r2, r3};
}

.visible .entry position(.param .u64 out) {
  .reg .b32 r<4>;
  .reg .b64 to;
  ld.param.u64 to, [out];
  mov.v4.u32 {r0, r1, r2, r3}, %ntid;
  st.global.v4.u32 [to], {r0, r1, r2, r3};
}

// Each block adds 1, waits for the grid as nvcc's grid.sync() does, and reports the sum.
.visible .entry meet(.param .u64 out, .param .u64 counter) {
  .reg .b32 high, low, block, blocks, step, old, now;
  .reg .b64 workspace, to, sum;
  .reg .pred other, first, waits;
  ld.param.u64 to, [out];
  ld.param.u64 sum, [counter];
  mov.u32 high, %envreg1;
  mov.u32 low, %envreg2;
  mov.b64 workspace, {low, high};
  mov.u32 now, %tid.x;
  mov.u32 block, %ctaid.x;
  mov.u32 blocks, %nctaid.x;
  setp.ne.u32 other, now, 0;
  @!other red.global.add.u32 [sum], 1;
  barrier.sync 0;
  @other bra met;
  setp.eq.u32 first, block, 0;
  sub.u32 step, 0x80000001, blocks;
  selp.u32 step, step, 1, first;
  atom.add.release.gpu.u32 old, [workspace+4], step;
poll:
  ld.acquire.gpu.u32 now, [workspace+4];
  xor.b32 now, now, old;
  setp.ge.s32 waits, now, 0;
  @waits bra poll;
met:
  barrier.sync 0;
  ld.volatile.global.u32 now, [sum];
  mad.wide.u32 to, block, 4, to;
  st.global.u32 [to], now;
}
)";

void checkGridBarrier(CUmodule module) {
  int blocks = 0;
  OK(cudaDeviceGetAttribute(&blocks, cudaDevAttrMultiProcessorCount, 0));
  int *out = device_array<int>(blocks), *counter = to_device(std::vector<int>{0});
  void* arguments[] = {&out, &counter};
  for (int round = 1; round <= 2; ++round) {
    OK(cuLaunchCooperativeKernel(function(module, "meet"), blocks, 1, 1, 64, 1, 1, 0, nullptr, arguments));
    CHECK(to_host(out, blocks) == std::vector<int>(blocks, round * blocks));
  }
}

}  // namespace

int main() {
  const CUmodule module = load(kModule);
  const std::vector<int> first = results(module, "sizes", 1, 4), second = results(module, "sizes", 1, 4);
  CHECK(first[0] == 1024);
  CHECK(first[1] == 1280);
  CHECK(first[2] == 7);
  CHECK(first[3] != second[3]);
  CHECK(results(module, "position", 5, 4) == (std::vector<int>{5, 1, 1, 0}));
  checkGridBarrier(module);
  return finish();
}
