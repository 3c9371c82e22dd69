#include "test/runtime/fixture.h"

namespace cocl::test {
namespace {

TEST_F(Runtime, OrdersTheLegacyStreamWithBlockingOnesOnly) {
  cudaStream_t independent = nullptr;
  Gate gate;
  OK(cudaStreamCreateWithFlags(&independent, cudaStreamNonBlocking));
  OK(cudaDeviceSynchronize());
  gate.close(stream_);
  OK(append(number_, 2, stream_));
  OK(append(number_, 3));
  OK(append(number_, 4, stream_));
  OK(append(number_, 1, independent));
  OK(cudaStreamSynchronize(independent));
  OK(cudaStreamDestroy(stream_));
  gate.open = true;
  EXPECT_EQ(valueAt(number_), 1234);
}

TEST_F(Runtime, StagesAPageableSourceWithoutWaiting) {
  Gate gate;
  gate.close(stream_);
  int value = 5;
  OK(cudaMemcpyAsync(number_, &value, sizeof value, cudaMemcpyHostToDevice, stream_));
  value = 6;
  gate.open = true;
  EXPECT_EQ(valueAt(number_), 5);
}

TEST_F(Runtime, ServesManyThreadsAtOnce) {
  const auto work = [&](int digit) {
    OK(cudaSetDevice(0));
    for (int round = 0; round < 50; ++round) {
      cudaStream_t stream = round % 2 == 0 ? cudaStreamPerThread : nullptr;
      if (round % 3 == 0) {
        OK(cudaStreamCreate(&stream));
      }
      int* number = nullptr;
      OK(cudaMallocAsync(&number, sizeof(int), stream));
      OK(cudaMemsetAsync(number, 0, sizeof(int), stream));
      OK(append(number, digit, stream));
      OK(append(number, round % 10, stream));
      if (round % 3 == 0) {
        OK(cudaStreamDestroy(stream));
      }
      EXPECT_EQ(valueAt(number), digit * 10 + round % 10);
      OK(cudaFree(number));
    }
  };
  std::vector<std::jthread> threads;
  for (int digit = 1; digit <= 6; ++digit) threads.emplace_back(work, digit);
}

}  // namespace
}  // namespace cocl::test
