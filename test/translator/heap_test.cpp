// The device library's heap, run on the host as a GPU would run it: thousands of threads, which change over before
// every atomic operation. A CPU device has too few cores to show what happens then.
#include <gtest/gtest.h>
#include <ucontext.h>

#include <algorithm>
#include <functional>
#include <random>
#include <vector>

namespace {

ucontext_t scheduler;
ucontext_t* running = nullptr;
uint64_t operations = 0;

void changeOver() {
  ++operations;
  if (running != nullptr) swapcontext(running, &scheduler);
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier,bugprone-suspicious-include)
#pragma GCC diagnostic ignored "-Wattributes"
#pragma GCC diagnostic ignored "-Wunknown-pragmas"
#define __atomic_load_n(...) (changeOver(), __atomic_load_n(__VA_ARGS__))
#define __atomic_fetch_add(...) (changeOver(), __atomic_fetch_add(__VA_ARGS__))
#define __atomic_fetch_sub(...) (changeOver(), __atomic_fetch_sub(__VA_ARGS__))
#define __atomic_fetch_and(...) (changeOver(), __atomic_fetch_and(__VA_ARGS__))
#define __atomic_compare_exchange_n(...) (changeOver(), __atomic_compare_exchange_n(__VA_ARGS__))
#define __nvvm_membar_gl()
#define malloc deviceMalloc
#define free deviceFree
#include "translator/library/system/heap.cu"
#undef malloc
#undef free
// NOLINTEND(bugprone-reserved-identifier,bugprone-suspicious-include)

namespace {
constexpr uint64_t kBytes = 1 << 20;
constexpr uint64_t kHeaders =
    (kBytes + cocl::kernel_abi::heapIndexBytes(kBytes)) / sizeof(cocl::kernel_abi::HeapHeader);
}  // namespace

cocl::kernel_abi::HeapHeader __cocl_heap[kHeaders];

namespace cocl {
namespace {

class DeviceHeap : public testing::Test {
 protected:
  DeviceHeap() {
    std::ranges::fill(__cocl_heap, kernel_abi::HeapHeader{});
    __cocl_heap->bytes = kBytes;
  }

  // In each round, every thread takes one step with a chance of three in four. Returns the number of rounds.
  uint64_t launch(size_t threads, const std::function<void(size_t)>& kernel) {
    constexpr size_t kStackBytes = 32 << 10;
    static std::function<void()> start;
    std::vector<ucontext_t> contexts(threads);
    std::vector<char> stacks(threads * kStackBytes);
    std::vector<ucontext_t*> alive;
    start = [&] {
      kernel(running - contexts.data());
      running = nullptr;
    };
    for (ucontext_t& context : contexts) {
      getcontext(&context);
      context.uc_stack = {.ss_sp = &stacks[alive.size() * kStackBytes], .ss_flags = 0, .ss_size = kStackBytes};
      context.uc_link = &scheduler;
      makecontext(&context, [] { start(); }, 0);
      alive.push_back(&context);
    }
    uint64_t rounds = 0;
    for (; !alive.empty(); ++rounds) {
      std::erase_if(alive, [&](ucontext_t* thread) {
        if (random_() % 4 == 0) return false;
        swapcontext(&scheduler, running = thread);
        return std::exchange(running, nullptr) == nullptr;
      });
    }
    return rounds;
  }

  // Returns the blocks that were given, in the order of their addresses.
  std::vector<char*> takeAtOnce(size_t threads, size_t bytes) {
    std::vector<char*> blocks(threads);
    rounds_ = launch(threads, [&](size_t thread) { blocks[thread] = static_cast<char*>(allocateFromHeap(bytes)); });
    std::erase(blocks, nullptr);
    std::ranges::sort(blocks);
    EXPECT_EQ(std::ranges::adjacent_find(blocks, [&](const char* a, const char* b) { return b < a + bytes; }),
              blocks.end());
    return blocks;
  }

  static bool hasRoomFor(size_t bytes) {
    void* block = allocateFromHeap(bytes);
    returnToHeap(block);
    return block != nullptr;
  }

  static uint64_t stepsToFail(size_t bytes) {
    operations = 0;
    EXPECT_FALSE(hasRoomFor(bytes));
    return operations;
  }

  static constexpr size_t kNearlyAll = kBytes / 100 * 99;
  std::minstd_rand random_{1};  // NOLINT(bugprone-random-generator-seed)
  uint64_t rounds_ = 0;
};

TEST_F(DeviceHeap, ServesABurstInFewRoundsAndLittleRoom) {
  constexpr size_t kThreads = 4096;
  EXPECT_EQ(takeAtOnce(kThreads, 16).size(), kThreads);
  EXPECT_LT(rounds_, kThreads);
  EXPECT_TRUE(hasRoomFor(kNearlyAll - (2 * kThreads * 32)));
}

TEST_F(DeviceHeap, FillsUpAndIsWholeAgain) {
  for (const size_t bytes : {1008, 5008, 340000}) {
    const std::vector<char*> blocks = takeAtOnce(3 * kBytes / 2 / bytes, bytes);
    EXPECT_GE(blocks.size(), kNearlyAll / (bytes + 16)) << bytes;
    launch(blocks.size(), [&](size_t thread) { returnToHeap(blocks[thread]); });
    EXPECT_TRUE(hasRoomFor(kNearlyAll)) << bytes;
  }
}

TEST_F(DeviceHeap, FailsAgainWithoutASearch) {
  std::vector<void*> blocks;
  while (void* block = allocateFromHeap(10000)) blocks.push_back(block);
  for (size_t index = 0; index < blocks.size(); index += 2) returnToHeap(blocks[index]);
  stepsToFail(30000);
  EXPECT_LT(stepsToFail(30000), 5);
  while (allocateFromHeap(100) != nullptr) {
  }
  EXPECT_LT(stepsToFail(100), 5);
}

// A bound that was lowered after a free that it missed would hide room for good.
TEST_F(DeviceHeap, LosesNoRoomWhereFreesRaceWithSearches) {
  for (int repeat = 0; repeat < 3; ++repeat) {
    launch(60, [&](size_t thread) {
      for (int round = 0; round < 4; ++round) {
        const size_t bytes = 1 + (random_() % (thread % 2 == 0 ? 100000 : 2000));
        char* block = static_cast<char*>(allocateFromHeap(bytes));
        if (block == nullptr) continue;
        std::fill_n(block, bytes, static_cast<char>(thread));
        changeOver();
        EXPECT_EQ(std::count(block, block + bytes, static_cast<char>(thread)), bytes);
        returnToHeap(block);
      }
    });
    ASSERT_TRUE(hasRoomFor(kNearlyAll));
  }
}

TEST_F(DeviceHeap, FindsWhatKernelsOfVersion1Freed) {
  while (allocateFromHeap(1000) != nullptr) {
  }
  __cocl_heap->staleness = 1;
  const Heap heap;
  heap.bitmap.release(0, heap.bitmap.granules);
  EXPECT_TRUE(hasRoomFor(kNearlyAll));
}

}  // namespace
}  // namespace cocl
