#include <numeric>

#include "test/runtime/fixture.h"

namespace cocl::test {
namespace {

size_t freeBytes() {
  size_t bytes = 0;
  EXPECT_EQ(cudaMemGetInfo(&bytes, nullptr), cudaSuccess);
  return bytes;
}

TEST_F(Runtime, GivesAllMemoryBack) {
  const size_t before = freeBytes();
  std::vector<void*> blocks(60);
  for (size_t index = 0; index < blocks.size(); ++index)
    OK(cudaMalloc(&blocks[index], (size_t{1} << index % 27) + index));
  EXPECT_LT(freeBytes(), before - (size_t{1} << 28));
  for (void* block : blocks) OK(cudaFree(block));
  EXPECT_EQ(freeBytes(), before);
}

// With separate memory these go round a stage of eight chunks of 1 MiB. The last may be short.
TEST_F(Runtime, CopiesLargePageableBlocks) {
  constexpr size_t kChunk = (size_t{1} << 20) / sizeof(int);
  for (const size_t count : {8 * kChunk, 8 * kChunk + 1, 10 * kChunk, 27 * kChunk - 5}) {
    std::vector<int> want(count + 2, -1);
    std::iota(want.begin() + 1, want.end() - 1, static_cast<int>(count));
    int* block = nullptr;
    OK(cudaMalloc(&block, want.size() * sizeof(int)));
    OK(cudaMemset(block, -1, want.size() * sizeof(int)));
    OK(cudaMemcpy(block + 1, &want[1], count * sizeof(int), cudaMemcpyHostToDevice));
    EXPECT_EQ(valueAt(block), -1);
    EXPECT_EQ(valueAt(block + count), want[count]);
    EXPECT_EQ(valueAt(block + count + 1), -1);
    std::vector<int> got(want.size(), -1);
    OK(cudaMemcpy(&got[1], block + 1, count * sizeof(int), cudaMemcpyDeviceToHost));
    EXPECT_TRUE(got == want) << count;
    OK(cudaFree(block));
  }
}

TEST_F(Runtime, CopiesBetweenPitchesWithinOneAllocation) {
  std::vector<char> want(256);
  std::iota(want.begin(), want.end(), 0);
  char* bytes = nullptr;
  OK(cudaMalloc(&bytes, want.size()));
  OK(cudaMemcpy(bytes, want.data(), want.size(), cudaMemcpyDefault));
  OK(cudaMemcpy2D(bytes + 131, 10, bytes + 6, 7, 5, 4, cudaMemcpyDeviceToDevice));
  for (size_t row = 0; row < 4; ++row) std::copy_n(&want[6 + 7 * row], 5, &want[131 + 10 * row]);
  std::vector<char> got(want.size());
  OK(cudaMemcpy(got.data(), bytes, got.size(), cudaMemcpyDefault));
  EXPECT_EQ(got, want);
}

TEST_F(Runtime, CopiesBetweenNeighbouringBoxes) {
  constexpr size_t kPitch = 8;
  constexpr cudaExtent kBox{5, 3, 2};
  std::vector<char> first(160);
  std::iota(first.begin(), first.end(), 0);
  char* bytes = nullptr;
  OK(cudaMalloc(&bytes, first.size()));
  for (size_t distance = 45; distance < 100; ++distance) {
    OK(cudaMemcpy(bytes, first.data(), first.size(), cudaMemcpyDefault));
    cudaMemcpy3DParms copy{};
    copy.srcPtr = {bytes + 6, kPitch, kPitch, kBox.height};
    copy.dstPtr = {bytes + 6 + distance, kPitch, kPitch, kBox.height};
    copy.extent = kBox;
    copy.kind = cudaMemcpyDeviceToDevice;
    OK(cudaMemcpy3D(&copy));
    std::vector<char> want = first;
    for (size_t at = 6; at < kPitch * kBox.height * kBox.depth; at += kPitch)
      std::copy_n(&first[at], kBox.width, &want[at + distance]);
    std::vector<char> got(want.size());
    OK(cudaMemcpy(got.data(), bytes, got.size(), cudaMemcpyDefault));
    EXPECT_EQ(got, want) << distance;
  }
}

TEST_F(Runtime, PassesAPointerOutsideEveryAllocation) {
  load(imageWith("n[-(long)digit] = 7;"));
  OK(append(number_ + (1 << 28), 1 << 28));
  EXPECT_EQ(valueAt(number_), 7);
}

// Each has a buffer of its own, most likely at the address of the one before.
TEST_F(Runtime, LaunchesOnANewAllocationAtAnOldAddress) {
  for (int digit = 1; digit <= 3; ++digit) {
    int* number = nullptr;
    OK(cudaMalloc(&number, size_t{40} << 20));
    OK(cudaMemset(number, 0, sizeof(int)));
    OK(append(number, digit));
    OK(append(number, digit));
    EXPECT_EQ(valueAt(number), 11 * digit);
    OK(cudaFree(number));
  }
}

TEST_F(Runtime, ReusesAPoolBlockOnlyInOrder) {
  cudaStream_t other = nullptr;
  cudaMemPool_t pool = nullptr;
  std::array<void*, 3> blocks{};
  Gate gate;
  OK(cudaStreamCreate(&other));
  gate.close(stream_);
  OK(cudaMallocAsync(&blocks[0], 4096, stream_));
  OK(cudaFreeAsync(blocks[0], stream_));
  EXPECT_EQ(cudaFreeAsync(blocks[0], stream_), cudaErrorInvalidValue);
  OK(cudaMallocAsync(&blocks[1], 4096, other));
  OK(cudaMallocAsync(&blocks[2], 4096, stream_));
  gate.open = true;
  EXPECT_NE(blocks[1], blocks[0]);
  EXPECT_EQ(blocks[2], blocks[0]);
  OK(cudaFreeAsync(blocks[2], stream_));
  OK(cudaFree(blocks[1]));
  uint64_t reserved = 1;
  OK(cudaDeviceGetDefaultMemPool(&pool, 0));
  OK(cudaMemPoolGetAttribute(pool, cudaMemPoolAttrReservedMemCurrent, &reserved));
  EXPECT_EQ(reserved, 0U);
}

TEST_F(Runtime, CopiesAndWaitsAcrossDevices) {
  int count = 0;
  OK(cudaGetDeviceCount(&count));
  if (count < 2) GTEST_SKIP() << "there is one device";
  cudaEvent_t done = nullptr;
  Gate gate;
  OK(cudaEventCreate(&done));
  gate.close(stream_);
  OK(append(number_, 4, stream_));
  OK(cudaEventRecord(done, stream_));

  OK(cudaSetDevice(1));
  load(imageWith(kAppend));
  int* second = nullptr;
  OK(cudaMalloc(&second, sizeof(int)));
  OK(cudaStreamWaitEvent(nullptr, done));
  EXPECT_EQ(cudaStreamQuery(nullptr), cudaErrorNotReady);
  gate.open = true;
  OK(cudaMemcpyPeerAsync(second, 1, number_, 0, sizeof(int)));
  OK(append(second, 2));
  EXPECT_EQ(valueAt(second), 42);
  EXPECT_EQ(valueAt(number_), 4);
  OK(cudaDeviceReset());
}

TEST_F(Runtime, FreesAContextsMemoryWithIt) {
  CUcontext context = nullptr;
  CUdeviceptr pointer = 0;
  OK(cuCtxCreate(&context, 0, 0));
  OK(cuMemAlloc(&pointer, 16));
  OK(cuCtxDestroy(context));
  EXPECT_EQ(cuMemFree(pointer), CUDA_ERROR_INVALID_VALUE);
  EXPECT_EQ(valueAt(number_), 0);
}

}  // namespace
}  // namespace cocl::test
