// When hot kernels are rebuilt on a driver whose builds stall their context. The launches are only pretended.
#include "runtime/program/specializer.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <random>
#include <sstream>
#include <thread>

#include "runtime/support/background.h"
#include "runtime/support/error.h"

namespace cocl::runtime {
namespace {

using namespace std::chrono_literals;

Device& stallingDevice() {
  static Device* const device = [] {
    Capabilities capabilities = devices().front()->capabilities();
    capabilities.quirks.buildStallsContext = capabilities.quirks.usesProgramsRandom = true;
    return new Device(capabilities, 0);  // NOLINT(cppcoreguidelines-owning-memory): a device is never destroyed
  }();
  return *device;
}

cl::Event finishedFill(size_t bytes) {
  const cl::Queue queue = stallingDevice().takeQueue();
  const cl::Buffer buffer = stallingDevice().createBuffer(bytes);
  const char value = 1;
  cl_event event = nullptr;
  CL_CALL(clEnqueueFillBuffer, queue.get(), buffer.get(), &value, 1, 0, bytes, 0, nullptr, &event);
  CL_CALL(clFinish, queue.get());
  return cl::Event(event);
}

// A busy machine can stretch any one of them.
cl::Event quickestFill(size_t bytes) {
  const std::array fills{finishedFill(bytes), finishedFill(bytes), finishedFill(bytes), finishedFill(bytes)};
  return std::ranges::min(fills, {}, [](const cl::Event& fill) { return cl::nanosecondsTaken(fill.get()); });
}

class StallingDriver : public testing::Test {
 protected:
  StallingDriver() {
    code_.arguments.emplace_back().kind = image::ArgumentKind::Integer;
    code_.arguments.back().size = sizeof(int);
    source_.entry = "seeded";
    source_.text = text("kernel void seeded(int a0) {}  // new to the cache: ", std::random_device()(), "\n");
  }

  void startRun(int seed) {
    specializer_ = Specializer::create(stallingDevice(), code_, source_,
                                       [general = source_](const Assumptions& assumptions, bool) {
                                         KernelSource special = general;
                                         std::ostringstream comment;
                                         comment << "// " << assumptions;
                                         special.text += comment.str();
                                         return special;
                                       });
    launch_.parameters.resize(sizeof seed);
    std::memcpy(launch_.parameters.data(), &seed, sizeof seed);
  }

  static void endRun() { background::runPostponed(1h); }

  // Gives whether the special build was chosen.
  bool launch(const cl::Event& taking) {
    const Specializer::Choice choice = specializer_->choose(launch_, true);
    if (choice.timed) specializer_->noteTimed(taking);
    return choice.builtKernel != nullptr;
  }

  void keepBusy(std::chrono::nanoseconds time) {
    for (uint64_t launches = 8 + time.count() / cl::nanosecondsTaken(work_.get()); launches > 0; --launches)
      launch(work_);
  }

  // There are enough of them for one to be timed.
  void launchManyTrifles() {
    for (int launches = 0; launches < 1100; ++launches) launch(trifle_);
  }

  // Its launches are too short to heat the kernel.
  bool getsSpecialBuildWithin(std::chrono::milliseconds time) {
    for (auto waited = 0ms; waited < time; waited += 50ms) {
      if (launch(trifle_)) return true;
      std::this_thread::sleep_for(50ms);
    }
    return false;
  }

 private:
  const cl::Event work_ = quickestFill(4 * kMiB);
  const cl::Event trifle_ = quickestFill(1);
  image::KernelCode code_;
  KernelSource source_;
  Launch launch_;
  std::shared_ptr<Specializer> specializer_;
};

TEST_F(StallingDriver, BuildsAShortKernelAtExitForTheNextRun) {
  startRun(1);
  keepBusy(40ms);
  EXPECT_FALSE(getsSpecialBuildWithin(1s));
  endRun();
  startRun(1);
  EXPECT_TRUE(getsSpecialBuildWithin(20s));
}

TEST_F(StallingDriver, BuildsAtExitAHotKernelWhoseLastLaunchesWereBrief) {
  startRun(1);
  keepBusy(40ms);
  launchManyTrifles();
  endRun();
  startRun(1);
  EXPECT_TRUE(getsSpecialBuildWithin(20s));
}

TEST_F(StallingDriver, BuildsALongRunningKernelAtOnce) {
  startRun(1);
  keepBusy(600ms);
  EXPECT_TRUE(getsSpecialBuildWithin(20s));
}

TEST_F(StallingDriver, BuildsAtExitBesideAProgramThatDrawsRandomNumbers) {
  startRun(1);
  keepBusy(40ms);
  random();
  keepBusy(600ms);
  EXPECT_FALSE(getsSpecialBuildWithin(1s));
  endRun();
  startRun(1);
  EXPECT_TRUE(getsSpecialBuildWithin(20s));
}

TEST_F(StallingDriver, StopsAssumingWhatChangesFromRunToRun) {
  for (const int seed : {1, 2}) {
    startRun(seed);
    keepBusy(40ms);
    endRun();
  }
  startRun(3);
  EXPECT_TRUE(getsSpecialBuildWithin(20s));
}

}  // namespace
}  // namespace cocl::runtime
