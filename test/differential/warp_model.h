// A plain model of a block on the host. Each thread is a coroutine that runs until it must wait. A warp operation ends
// when every lane of its mask has arrived or exited, and a barrier when every thread has.
#pragma once

#include <ucontext.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <utility>
#include <vector>

namespace model {

inline uint3 threadIdx, blockIdx;
inline dim3 blockDim;

// What one thread brought to an operation.
struct Offer {
  int lane;
  unsigned value;
};

using Offers = std::vector<Offer>;

class Block {
 public:
  static constexpr unsigned kEveryThread = 0;  // in place of a mask

  static void run(dim3 size, const std::function<void()>& body) {
    Block block(size, body);
    current_ = &block;
    blockDim = size;
    while (block.runReadyThreads()) {
      if (block.releaseWaitingThreads() || block.hasSpinningThread()) continue;
      std::fputs("the generated program deadlocks\n", stderr);
      std::abort();
    }
  }

  static int lane() { return current_->running_ % 32; }

  // Gives the offers of all who took part.
  static Offers meet(unsigned mask, unsigned value) {
    Thread& self = current_->threads_[current_->running_];
    self.mask = mask;
    self.value = value;
    pause(State::Waiting);
    return self.offers;
  }

  static void yield() { pause(State::Ready); }
  static void exit() { pause(State::Exited); }

 private:
  enum class State { Ready, Waiting, Exited };

  struct Thread {
    State state = State::Ready;
    unsigned mask = 0;
    unsigned value = 0;
    Offers offers;
    std::vector<char> stack = std::vector<char>(1 << 16);
    ucontext_t context{};
  };

  Block(dim3 size, const std::function<void()>& body) : size_(size), body_(body), threads_(size.x * size.y * size.z) {
    for (Thread& thread : threads_) {
      getcontext(&thread.context);
      thread.context.uc_stack.ss_sp = thread.stack.data();
      thread.context.uc_stack.ss_size = thread.stack.size();
      makecontext(&thread.context, start, 0);
    }
  }

  static void start() {
    current_->body_();
    exit();
  }

  static void pause(State state) {
    Thread& self = current_->threads_[current_->running_];
    self.state = state;
    swapcontext(&self.context, &current_->scheduler_);
  }

  // Returns whether any thread is left.
  bool runReadyThreads() {
    for (running_ = 0; running_ < threads_.size(); ++running_) {
      if (threads_[running_].state != State::Ready) continue;
      threadIdx = {running_ % size_.x, running_ / size_.x % size_.y, running_ / size_.x / size_.y};
      swapcontext(&scheduler_, &threads_[running_].context);
    }
    return std::any_of(threads_.begin(), threads_.end(), [](const Thread& t) { return t.state != State::Exited; });
  }

  bool hasSpinningThread() const {
    return std::any_of(threads_.begin(), threads_.end(), [](const Thread& t) { return t.state == State::Ready; });
  }

  bool releaseWaitingThreads() {
    bool released = false;
    for (size_t i = 0; i < threads_.size(); ++i) released |= threads_[i].state == State::Waiting && tryRelease(i);
    return released;
  }

  bool tryRelease(size_t first) {
    const unsigned mask = threads_[first].mask;
    std::vector<Thread*> members;
    Offers offers;
    for (size_t i = 0; i < threads_.size(); ++i) {
      Thread& thread = threads_[i];
      const bool named = mask == kEveryThread || (i / 32 == first / 32 && (mask >> i % 32 & 1) != 0);
      if (!named || thread.state == State::Exited) continue;
      if (thread.state != State::Waiting || thread.mask != mask) return false;
      members.push_back(&thread);
      offers.push_back({static_cast<int>(i % 32), thread.value});
    }
    for (Thread* member : members) {
      member->offers = offers;
      member->state = State::Ready;
    }
    return true;
  }

  static inline Block* current_ = nullptr;
  dim3 size_;
  const std::function<void()>& body_;
  std::vector<Thread> threads_;
  ucontext_t scheduler_{};
  unsigned running_ = 0;
};

template <class Combine>
unsigned fold(unsigned mask, unsigned value, unsigned start, Combine combine) {
  for (const Offer& offer : Block::meet(mask, value)) start = combine(start, offer);
  return start;
}

inline unsigned __reduce_add_sync(unsigned mask, unsigned value) {
  return fold(mask, value, 0, [](unsigned sum, Offer offer) { return sum + offer.value; });
}

inline unsigned __reduce_max_sync(unsigned mask, unsigned value) {
  return fold(mask, value, 0, [](unsigned most, Offer offer) { return std::max(most, offer.value); });
}

inline unsigned __reduce_xor_sync(unsigned mask, unsigned value) {
  return fold(mask, value, 0, [](unsigned bits, Offer offer) { return bits ^ offer.value; });
}

inline unsigned __match_any_sync(unsigned mask, unsigned value) {
  return fold(mask, value, 0,
              [&](unsigned lanes, Offer offer) { return offer.value == value ? lanes | 1U << offer.lane : lanes; });
}

inline unsigned __ballot_sync(unsigned mask, bool vote) {
  return __reduce_xor_sync(mask, vote ? 1U << Block::lane() : 0);
}
inline bool __any_sync(unsigned mask, bool vote) { return __ballot_sync(mask, vote) != 0; }
inline bool __all_sync(unsigned mask, bool vote) { return __ballot_sync(mask, !vote) == 0; }
inline void __syncwarp(unsigned mask) { Block::meet(mask, 0); }
inline void __syncthreads() { Block::meet(Block::kEveryThread, 0); }
inline unsigned __syncthreads_count(bool vote) { return __reduce_add_sync(Block::kEveryThread, vote ? 1 : 0); }
inline bool __syncthreads_or(bool vote) { return __syncthreads_count(vote) != 0; }
inline bool __syncthreads_and(bool vote) { return __syncthreads_count(!vote) == 0; }

// What a lane that takes no part would give is not defined, and the generated programs do not use it.
inline unsigned valueOfLane(unsigned mask, unsigned value, int source) {
  return fold(mask, value, 0, [&](unsigned found, Offer offer) { return offer.lane == source ? offer.value : found; });
}

inline unsigned __shfl_sync(unsigned mask, unsigned value, int source, int width) {
  return valueOfLane(mask, value, Block::lane() / width * width + source % width);
}

inline unsigned __shfl_up_sync(unsigned mask, unsigned value, int distance, int width) {
  return valueOfLane(mask, value, Block::lane() - (Block::lane() % width >= distance ? distance : 0));
}

inline unsigned __shfl_down_sync(unsigned mask, unsigned value, int distance, int width) {
  return valueOfLane(mask, value, Block::lane() + (Block::lane() % width + distance < width ? distance : 0));
}

inline unsigned __shfl_xor_sync(unsigned mask, unsigned value, int flipped, int width) {
  const int source = Block::lane() ^ flipped;
  return valueOfLane(mask, value, source / width <= Block::lane() / width ? source : Block::lane());
}

inline unsigned atomicExch(unsigned* word, unsigned value) { return std::exchange(*word, value); }
inline unsigned atomicAdd(unsigned* word, unsigned value) { return atomicExch(word, *word + value); }
inline unsigned atomicSub(unsigned* word, unsigned value) { return atomicExch(word, *word - value); }
inline unsigned atomicOr(unsigned* word, unsigned value) { return atomicExch(word, *word | value); }
inline unsigned atomicXor(unsigned* word, unsigned value) { return atomicExch(word, *word ^ value); }
inline unsigned atomicMax(unsigned* word, unsigned value) { return atomicExch(word, std::max(*word, value)); }
inline unsigned atomicCAS(unsigned* word, unsigned expected, unsigned value) {
  return atomicExch(word, *word == expected ? value : *word);
}

inline void __threadfence() {}
inline void compilerFence() {}
inline void exitThread() { Block::exit(); }
inline void inLockstep(unsigned mask) { __syncwarp(mask); }
inline void keepSpinning() { Block::yield(); }
inline unsigned loadAcquire(const unsigned* word) { return *word; }
inline unsigned loadInCall(const volatile unsigned* word) { return *word; }

inline unsigned* dynamicCells() {
  static unsigned cells[1024];
  return cells;
}

}  // namespace model
