// XORWOW, MRG32k3a and Philox. Each has a fixed number of lanes, and lane k runs subsequence k. The lanes take turns,
// and each turn gives a group of neighbouring numbers: four for Philox; otherwise one, or a pair of normal ones.
#include <algorithm>

#include "runtime/api/interop.h"
#include "runtime/libraries/rand/draws.h"

namespace cocl::rand {
namespace {

using Mrg = curandStateMRG32k3a;
using Count = unsigned long long;

// Few enough to spread XORWOW's lanes over a GPU. It divides every number of lanes.
constexpr unsigned kThreads = 64;

// The place in a sequence, and the part of it that one call fills.
struct Position {
  unsigned laneCount;
  unsigned lane;   // Whose turn it is.
  unsigned phase;  // How many numbers of its group an earlier call took.
};

template <class State>
constexpr unsigned kWordsPerTurn = std::is_same_v<State, Philox> ? 4 : 1;

template <class State, class Draw>
constexpr unsigned kGroupBytes = sizeof(Draw::raw(static_cast<State*>(nullptr)));
template <class State, class Draw>
constexpr unsigned kGroupSize = kGroupBytes<State, Draw> / unsigned{sizeof(typename Draw::Raw)};

template <class State>
__global__ void seedLanes(State* lanes, Count seed, Count rounds, unsigned lanesAhead) {
  const unsigned lane = blockIdx.x * kThreads + threadIdx.x;
  curand_init(seed, lane, (rounds + (lane < lanesAhead)) * kWordsPerTurn<State>, &lanes[lane]);
}

// One after another, each lane is a single jump from the last.
template <class State>
void seedLanesOnHost(State* lanes, unsigned laneCount, Count seed, Count rounds, unsigned lanesAhead) {
  State state;
  curand_init(seed, 0, rounds * kWordsPerTurn<State>, &state);
  for (unsigned lane = 0; lane < laneCount; ++lane) {
    lanes[lane] = state;
    if (lane < lanesAhead) Bits<unsigned>::raw(&lanes[lane]);
    if constexpr (std::is_same_v<State, Mrg>)
      skipahead_subsequence(1, &state);
    else
      skipahead_sequence(1, &state);
  }
}

// `first` is the index of the group's first number, and wraps below 0. If the output ends inside the group, the lane
// keeps its state, so that the next call can make the rest.
template <class State, class Draw>
__COCL_RANDOM void takeTurn(State& lane, const Draw& draw, typename Draw::Value* output, size_t count, size_t first) {
  constexpr unsigned kSize = kGroupSize<State, Draw>;
  State next = lane;
  const auto group = Draw::raw(&next);
  typename Draw::Raw numbers[kSize];
  memcpy(numbers, &group, sizeof numbers);
  for (unsigned i = 0; i < kSize; ++i)
    if (first + i < count) output[first + i] = draw.finish(numbers[i]);
  if (kWordsPerTurn<State> == 1 || first + kSize <= count) lane = next;
}

template <class State, class Draw>
__global__ void fillFromLanes(State* lanes, Position start, Draw draw, typename Draw::Value* output, size_t count) {
  constexpr size_t kSize = kGroupSize<State, Draw>;
  const unsigned turn = blockIdx.x * kThreads + threadIdx.x;
  State& home = lanes[(start.lane + turn) % start.laneCount];
  State lane = home;
  for (size_t index = turn * kSize; index < start.phase + count; index += start.laneCount * kSize)
    takeTurn(lane, draw, output, count, index - start.phase);
  home = lane;
}

template <class State>
class PseudorandomGenerator : public curandGenerator_st {
 public:
  PseudorandomGenerator(bool onHost, unsigned laneCount, unsigned legacyLaneCount)
      : curandGenerator_st(onHost),
        usualLaneCount_(laneCount),
        legacyLaneCount_(legacyLaneCount),
        position_{laneCount, 0, 0} {}

  // As in cuRAND, a new seed keeps the offset that the generator has reached, and the same seed changes nothing.
  void setSeed(Count seed) override {
    seeded_ &= seed == seed_;
    seed_ = seed;
  }

  void setOffset(Count offset) override {
    offset_ = offset;
    position_.phase = 0;
    seeded_ = false;
  }

  void setOrdering(curandOrdering_t ordering) override {
    switch (ordering) {
      case CURAND_ORDERING_PSEUDO_BEST:
      case CURAND_ORDERING_PSEUDO_DEFAULT:
      case CURAND_ORDERING_PSEUDO_LEGACY: break;
      case CURAND_ORDERING_PSEUDO_DYNAMIC: require(!backend.onHost(), CURAND_STATUS_OUT_OF_RANGE); break;
      case CURAND_ORDERING_PSEUDO_SEEDED:
        require(std::is_same_v<State, curandStateXORWOW>, CURAND_STATUS_OUT_OF_RANGE);
        __coclReport("CURAND_ORDERING_PSEUDO_SEEDED gives the default ordering's numbers, which are not NVIDIA's");
        break;
      default: throw Failure{CURAND_STATUS_OUT_OF_RANGE};
    }
    seeded_ &= ordering == ordering_;
    ordering_ = ordering;
  }

  void prepare() override {
    seeded_ = false;
    if (!lanes_) lanes_ = allocateLanes();
    const unsigned laneCount = ordering_ == CURAND_ORDERING_PSEUDO_LEGACY ? legacyLaneCount_ : usualLaneCount_;
    const Count turns = offset_ / kWordsPerTurn<State>, rounds = turns / laneCount;
    // As in cuRAND, a generator that has not finished its first group keeps its place in it.
    const unsigned phase = offset_ == 0 ? position_.phase : offset_ % kWordsPerTurn<State>;
    position_ = {laneCount, unsigned(turns % laneCount), phase};
    if (backend.onHost())
      seedLanesOnHost(lanes(), laneCount, seed_, rounds, position_.lane);
    else
      backend.launch(seedLanes<State>, laneCount / kThreads, kThreads, lanes(), seed_, rounds, position_.lane);
    seeded_ = true;
  }

  void generate(const Request& request) override {
    withDraw<unsigned>(*this, request, poissonMethod(request.mean),
                       [&](auto draw) { fill(draw, request.output, request.count); });
  }

 private:
  State* lanes() const { return static_cast<State*>(lanes_.get()); }

  Memory allocateLanes() const {
    if (!backend.capturing()) return backend.allocate(usualLaneCount_ * sizeof(State));
    // The seeding goes into the graph, and other calls may run before that does.
    std::vector<State> states(usualLaneCount_);
    seedLanesOnHost(states.data(), usualLaneCount_, seed_, 0, 0);
    return backend.copy(std::as_bytes(std::span(states)));
  }

  template <class Draw>
  void fill(const Draw& draw, void* address, size_t count) {
    constexpr unsigned kSize = kGroupSize<State, Draw>;
    require(kSize != 2 || count % 2 == 0, CURAND_STATUS_LENGTH_NOT_MULTIPLE);
    if (count == 0) return;
    if (!seeded_) prepare();

    auto* const output = static_cast<typename Draw::Value*>(address);
    const size_t end = position_.phase + count;
    if (backend.onHost()) {
      unsigned lane = position_.lane;
      for (size_t index = 0; index < end; index += kSize) {
        takeTurn(lanes()[lane], draw, output, count, index - position_.phase);
        if (++lane == position_.laneCount) lane = 0;
      }
    } else {
      const unsigned blocks = std::min<size_t>(position_.laneCount / kThreads, (end - 1) / (kSize * kThreads) + 1);
      backend.launch(fillFromLanes<State, Draw>, blocks, kThreads, lanes(), position_, draw, output, count);
    }
    // cuRAND counts turns here, also for Philox, whose offset is otherwise in words.
    offset_ += end / kSize;
    position_.lane = (position_.lane + end / kSize) % position_.laneCount;
    position_.phase = end % kSize;
  }

  unsigned usualLaneCount_, legacyLaneCount_;
  Count seed_ = 0, offset_ = 0;
  curandOrdering_t ordering_ = CURAND_ORDERING_PSEUDO_DEFAULT;
  Memory lanes_ = noMemory();
  Position position_;
  bool seeded_ = false;
};

constexpr unsigned kXorwowLanes = 4096, kMrgLanes = 81920, kLegacyMrgLanes = 4096, kPhiloxLanes = 65536;

}  // namespace

std::unique_ptr<curandGenerator_st> makePseudorandomGenerator(curandRngType_t type, bool onHost) {
  switch (type) {
    case CURAND_RNG_PSEUDO_DEFAULT:
    case CURAND_RNG_PSEUDO_XORWOW:
      return std::make_unique<PseudorandomGenerator<curandStateXORWOW>>(onHost, kXorwowLanes, kXorwowLanes);
    case CURAND_RNG_PSEUDO_MRG32K3A:
      return std::make_unique<PseudorandomGenerator<Mrg>>(onHost, kMrgLanes, kLegacyMrgLanes);
    case CURAND_RNG_PSEUDO_PHILOX4_32_10:
      return std::make_unique<PseudorandomGenerator<Philox>>(onHost, kPhiloxLanes, kPhiloxLanes);
    default: return nullptr;
  }
}

}  // namespace cocl::rand
