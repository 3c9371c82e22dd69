// Stored code on a device that runs 256 work-items in a group, or 512 if the kernel states its size, as test/layer
// plays.
#include "test/runtime/fixture.h"

namespace cocl::test {
namespace {

class SmallGroups : public Runtime {
 protected:
  CUresult countThreads(unsigned threads) {
    load(imageWith("atomic_inc(n);"));
    int unused = 0;
    std::array<void*, 2> arguments{&number_, &unused};
    return cuLaunchKernel(append_, 1, 1, 1, threads, 1, 1, 0, nullptr, arguments.data(), nullptr);
  }
};

TEST_F(SmallGroups, RunStoredCodeInTheLargestThatCanBeStated) {
  OK(countThreads(512));
  EXPECT_EQ(valueAt(number_), 512);
}

TEST_F(SmallGroups, RefuseStoredCodeForALargerBlockAndSayWhy) {
  testing::internal::CaptureStderr();
  EXPECT_EQ(countThreads(1024), CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES);
  EXPECT_THAT(testing::internal::GetCapturedStderr(), testing::HasSubstr("runs it only in groups of 512. Stored code"));
  OK(countThreads(256));
  EXPECT_EQ(valueAt(number_), 256);
}

}  // namespace
}  // namespace cocl::test
