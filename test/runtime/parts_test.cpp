// The parts of the runtime that can be tested alone.
#include <gmock/gmock.h>
#include <sys/stat.h>

#include <cstring>
#include <filesystem>
#include <future>
#include <random>

#include "runtime/device/build_context.h"
#include "runtime/device/discovery.h"
#include "runtime/device/kernel_cache.h"
#include "runtime/device/registers.h"
#include "runtime/memory/heap.h"
#include "runtime/memory/range_allocator.h"
#include "runtime/stream/print_format.h"
#include "runtime/support/files.h"

namespace cocl::runtime {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;

TEST(RangeAllocator, NeverOverlapsAndMergesBack) {
  constexpr size_t kBytes = 4096;
  RangeAllocator allocator;
  allocator.add({0, kBytes, 0});
  std::vector<bool> taken(kBytes);
  std::vector<RangeAllocator::Range> live;
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): the same run each time
  const auto flip = [&](const RangeAllocator::Range& range, bool to) {
    for (size_t at = range.address; at < range.address + range.bytes; ++at) {
      ASSERT_NE(taken.at(at), to);
      taken[at] = to;
    }
  };
  for (int step = 0; step < 5000; ++step) {
    if (const auto range = allocator.take(random() % 100 + 1)) flip(live.emplace_back(*range), true);
    if (random() % 3 == 0) continue;
    std::swap(live[random() % live.size()], live.back());
    flip(live.back(), false);
    allocator.add(live.back());
    live.pop_back();
  }
  for (const auto& range : live) allocator.add(range);
  EXPECT_TRUE(allocator.take(kBytes));
}

TEST(RangeAllocator, KeepsTouchingArenasApart) {
  RangeAllocator allocator;
  allocator.add({0, 100, 0});
  allocator.add({100, 100, 100});
  EXPECT_FALSE(allocator.take(101));
}

template <class T>
std::string item(const T& value) {
  std::string bytes(8, '\0');
  if constexpr (std::is_arithmetic_v<T>) {
    std::memcpy(bytes.data(), &value, sizeof value);
  } else {
    bytes = value;
    bytes.resize(roundUp(bytes.size() + 1, 8));
  }
  return bytes;
}

template <class... Items>
std::string formatted(const Items&... items) {
  return formatRecord((item(items) + ...));
}

// The sizes lie at, and just past, those at which the heap changes its ways.
TEST(Heap, TakesATenthOr64MiBMoreThanWasAskedFor) {
  Device& device = *devices().front();
  for (size_t size = kMiB / 64; size <= 48 * kMiB; size += std::min(size, kMiB)) {
    for (const size_t bytes : {size - 1, size, size + size / 64}) {
      trimHeaps(device);
      std::vector<std::shared_ptr<Block>> blocks;
      while (blocks.size() * bytes < 1024 * kMiB) {
        blocks.push_back(allocateBlock(device, MemoryKind::Device, bytes));
        const size_t asked = blocks.size() * bytes;
        ASSERT_LE(device.reservedBytes - asked, std::max(asked / 10, 64 * kMiB)) << blocks.size() << " of " << bytes;
      }
      blocks.clear();
      ASSERT_LE(device.reservedBytes, 64 * kMiB) << "after blocks of " << bytes;
    }
  }
}

TEST(BuildContext, GivesWayToTheLastAllocations) {
  Capabilities roomy = devices().front()->capabilities();
  roomy.globalBytes = 4096 * kMiB;
  Device device(roomy, 0);
  const auto allocate = [&] { return createSlab(device, MemoryKind::Device, kMiB); };
  std::future<std::shared_ptr<Slab>> last;
  {
    const BuildContext context(device);
    ASSERT_NE(context.get(), nullptr);
    EXPECT_EQ(allocate()->bytes, kMiB);
    device.reservedBytes += 3072 * kMiB;
    last = std::async(std::launch::async, allocate);
    EXPECT_EQ(last.wait_for(std::chrono::milliseconds(100)), std::future_status::timeout);
  }
  EXPECT_EQ(last.get()->bytes, kMiB);
  EXPECT_EQ(BuildContext(device).get(), nullptr);
}

TEST(PrintFormat, FollowsPrintf) {
  EXPECT_EQ(formatted("%d %u %lld %#zx %hhd 100%%", -1, -1, -(1LL << 40), 255UL, 257),
            "-1 4294967295 -1099511627776 0xff 1 100%");
  EXPECT_EQ(formatted("[%*.*f|%-9s|%c]", 7, 2, 3.14159, "12345678", 'x'), "[   3.14|12345678 |x]");
  EXPECT_EQ(formatted("[%*d|%.*f]", -3, 1, -1, 0.5), "[1  |0.500000]");
}

TEST(PrintFormat, LeavesWhatItCannotConvert) {
  EXPECT_EQ(formatted("%n %d %d %s %", 1, 2), "%n 2 %d %s %");
  EXPECT_EQ(formatted("%*d %.2000000000f %99999999999s %1.2.3d %d", INT32_MIN, 1, 2.0, "three", 4, 5),
            "%*d %.2000000000f %99999999999s %1.2.3d 5");
  EXPECT_EQ(formatRecord("no terminator"), "");
}

class Cache : public testing::Test {
 protected:
  Cache() {
    std::string pattern = testing::TempDir() + "cocl-cache-XXXXXX";
    root_ = mkdtemp(pattern.data());
  }
  ~Cache() override { fs::remove_all(root_); }
  fs::path root_;
};

TEST_F(Cache, TakesAnyDamageForAMiss) {
  const KernelCache cache(root_ / "made/here", kMiB);
  cache.store("key", "value");
  EXPECT_EQ(cache.load("key"), "value");
  EXPECT_EQ(cache.load("other"), std::nullopt);
  const fs::path entry = *fs::directory_iterator(root_ / "made/here");
  const std::string whole = readFile(entry).value_or("");
  ASSERT_FALSE(whole.empty());
  for (size_t at = 0; at < whole.size(); ++at) {
    std::string flipped = whole;
    flipped[at] ^= 1;
    for (const std::string& damaged : {flipped, whole.substr(0, at)}) {
      replaceFile(entry, damaged);
      EXPECT_EQ(cache.load("key"), std::nullopt) << damaged;
    }
  }
}

TEST_F(Cache, EvictsOnlyItsOwnLeastRecentlyUsedEntries) {
  replaceFile(root_ / "notes.txt", std::string(9000, 'n'));
  const KernelCache cache(root_, 2500);
  const std::string value(1000, 'v');
  cache.store("a", value);
  cache.store("b", value);
  for (const auto& file : fs::directory_iterator(root_))
    fs::last_write_time(file, file.last_write_time() - std::chrono::hours(1));
  EXPECT_TRUE(cache.load("a"));
  cache.store("c", value);
  EXPECT_TRUE(cache.load("a") && cache.load("c"));
  EXPECT_FALSE(cache.load("b"));
  EXPECT_TRUE(fs::exists(root_ / "notes.txt"));
}

TEST_F(Cache, ShunsADirectoryThatOthersCanWrite) {
  chmod(root_.c_str(), 0777);
  EXPECT_FALSE(KernelCache(root_, kMiB).enabled());
}

class Choice : public testing::Test {
 protected:
  Choice() : all_(3, discoverDevices().at(0)) {
    all_[0].deviceClass = all_[1].deviceClass = DeviceClass::DiscreteGpu;
    all_[2].deviceClass = DeviceClass::Cpu;
    all_[1].name = "Second Card";
    all_[1].uuid = {0xAB, 0xCD};
    wishes_.device = wishes_.visibleDevices = std::nullopt;
    wishes_.deviceOffset = 0;
  }
  [[nodiscard]] std::vector<size_t> chosen() const { return chooseDevices(all_, wishes_); }
  std::vector<Capabilities> all_;
  Settings wishes_;
};

TEST_F(Choice, IsTheDevicesLikeTheFirst) {
  EXPECT_THAT(chosen(), ElementsAre(0, 1));
  wishes_.deviceOffset = 2;
  EXPECT_THAT(chosen(), ElementsAre(2));
}

TEST_F(Choice, FollowsCudaVisibleDevicesUpToABadEntry) {
  wishes_.visibleDevices = "2,GPU-abcd,7,0";
  EXPECT_THAT(chosen(), ElementsAre(2, 1));
  wishes_.visibleDevices = "";
  EXPECT_THROW(std::ignore = chosen(), Error);
}

TEST_F(Choice, FollowsCoclDeviceFirstAndStrictly) {
  wishes_.visibleDevices = "0";
  wishes_.device = "cpu,second c";
  EXPECT_THAT(chosen(), ElementsAre(2, 1));
  wishes_.device = "0,nothing like it";
  EXPECT_THROW(std::ignore = chosen(), Error);
}

TEST(Registers, AreLimitedOnlyWhereASmallCutLetsAnotherBlockIn) {
  EXPECT_EQ(registersForBlocks(256, 2), 128);
  EXPECT_EQ(registersForBlocks(32, 2), 255);
  EXPECT_EQ(tighterRegisterLimit(384, 100), 80);
  EXPECT_EQ(tighterRegisterLimit(384, 80), 0);
  EXPECT_EQ(tighterRegisterLimit(384, 160), 0);
  EXPECT_EQ(tighterRegisterLimit(1024, 40), 0);
  EXPECT_EQ(tighterRegisterLimit(256, 0), 0);
}

}  // namespace
}  // namespace cocl::runtime
