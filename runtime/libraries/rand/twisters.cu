// The Mersenne Twisters. Each has a fixed number of lanes, which all make kRoundWords words in a round. The lanes take
// turns to give kRun of them, and each number comes from one word.
#include <curand_mtgp32_host.h>

#include <algorithm>

#include "runtime/libraries/rand/draws.h"
#include "runtime/libraries/rand/mt19937.h"

namespace cocl::rand {
namespace {

constexpr unsigned kRingWords = 1024;

// A lane's latest words, from the oldest. The last kRoundWords of the kKeptWords are those of the present round.
struct Ring {
  unsigned* words;
  unsigned start = 0;

  __COCL_RANDOM unsigned& operator[](unsigned i) const { return words[(start + i) % kRingWords]; }
};

template <class Twister>
struct Lane {
  Twister twister;
  unsigned words[Twister::kKeptWords];
  // How many of the round's words all lanes have given. It is on the device, so each launch of a graph moves it on.
  unsigned position;
};

struct Mtgp32 {
  static constexpr unsigned kRoundWords = 256, kKeptWords = MTGPDC_N + kRoundWords, kIndependentWords = 256, kRun = 256;
  static constexpr unsigned kThreads = 256;

  // As cuRAND chooses.
  static curandMethod_t poissonMethod(double mean) {
    return mean < 32 ? CURAND_M2 : mean <= 8000 ? CURAND_BINARY_SEARCH : CURAND_DISCRETE_GAUSS;
  }

  template <class Draw>
  __COCL_RANDOM static auto raw(const Draw&, unsigned bits) {
    return Draw::raw(bits);
  }

  static bool allows(curandOrdering_t ordering, bool onHost) {
    return ordering != CURAND_ORDERING_PSEUDO_DYNAMIC || !onHost;
  }

  static std::vector<Lane<Mtgp32>> seeded(unsigned long long seed, curandOrdering_t ordering) {
    std::vector<Lane<Mtgp32>> lanes(ordering == CURAND_ORDERING_PSEUDO_LEGACY ? 64 : 192);
    for (int i = 0; Lane<Mtgp32>& lane : lanes) {
      lane.twister.set = mtgp32dc_params_fast_11213[i];
      mtgp32_init_state(&lane.words[kRoundWords], &lane.twister.set, __cocl::random::mtgpSeed(seed, i++));
    }
    return lanes;
  }

  // Word `i` of the next round.
  __COCL_RANDOM unsigned next(const Ring& ring, unsigned i) const {
    const unsigned first = kRoundWords + i;
    return __cocl::random::mtgpNext(ring[first] & set.mask, ring[first + 1], ring[first + set.pos], set.sh1, set.sh2,
                                    set.tbl);
  }

  __COCL_RANDOM unsigned output(const Ring& ring, unsigned slot) const {
    return __cocl::random::mtgpTempered(ring[MTGPDC_N + slot], ring[slot + set.pos - 1], set.tmp_tbl);
  }

  mtgp32_params_fast_t set;
};

struct Mt19937 {
  static constexpr unsigned kRoundWords = mt19937::kWords, kKeptWords = kRoundWords, kIndependentWords = 208, kRun = 8;
  static constexpr unsigned kThreads = 64;

  static curandMethod_t poissonMethod(double mean) { return rand::poissonMethod(mean); }

  // Unlike the other generators', cuRAND's uniform numbers are (bits + 1/2) / 2^32, rounded once.
  template <class Draw>
  __COCL_RANDOM static auto raw(const Draw&, unsigned bits) {
    if constexpr (std::is_same_v<Draw, UniformFloat> || std::is_same_v<Draw, UniformDouble>)
      return static_cast<Draw::Raw>(2ULL * bits + 1) * 0x1p-33F;
    else
      return Draw::raw(bits);
  }

  static bool allows(curandOrdering_t ordering, bool onHost) {
    return ordering != CURAND_ORDERING_PSEUDO_DYNAMIC && (ordering != CURAND_ORDERING_PSEUDO_BEST || !onHost);
  }

  static std::vector<Lane<Mt19937>> seeded(unsigned long long seed, curandOrdering_t) {
    std::vector<Lane<Mt19937>> lanes(mt19937::kSubsequences);
    for (size_t i = 0; const mt19937::State& state : mt19937::subsequenceStarts(static_cast<uint32_t>(seed)))
      std::ranges::copy(state, lanes[i++].words);
    return lanes;
  }

  __COCL_RANDOM static unsigned next(const Ring& ring, unsigned i) {
    return mt19937::next(ring[i], ring[i + 1], ring[i + mt19937::kMiddle]);
  }

  // cuRAND's order. The round is eleven blocks of 56 words, and eight single words before some of the blocks. Those
  // eight are the first run, and each block then gives seven runs, of every seventh word.
  __COCL_RANDOM static unsigned output(const Ring& ring, unsigned slot) {
    constexpr unsigned kBlock = 56, kStride = 7, kBlocksAfterSingles = 0b11011101101;
    constexpr unsigned short kSingles[kRun] = {0, 113, 170, 283, 340, 397, 510, 567};
    const unsigned run = slot / kRun, place = slot % kRun;
    if (run == 0) return mt19937::tempered(ring[kSingles[place]]);
    const unsigned block = (run - 1) / kStride, singles = __builtin_popcount(kBlocksAfterSingles % (2U << block));
    return mt19937::tempered(ring[block * kBlock + singles + (run - 1) % kStride + place * kStride]);
  }
};

template <class Twister>
void nextRoundOnHost(std::span<Lane<Twister>> lanes) {
  for (Lane<Twister>& lane : lanes) {
    unsigned words[kRingWords];
    std::ranges::copy(lane.words, words);
    const Ring ring{words};
    for (unsigned i = 0; i < Twister::kRoundWords; ++i) ring[Twister::kKeptWords + i] = lane.twister.next(ring, i);
    for (unsigned i = 0; i < Twister::kKeptWords; ++i) lane.words[i] = ring[Twister::kRoundWords + i];
  }
}

template <class Twister, class Draw>
void fillOnHost(std::span<Lane<Twister>> lanes, const Draw& draw, typename Draw::Value* output, size_t count) {
  unsigned& position = lanes[0].position;
  for (size_t index = 0; index < count; ++index) {
    const unsigned turn = position / Twister::kRun,
                   slot = turn / lanes.size() * Twister::kRun + position % Twister::kRun;
    Lane<Twister>& lane = lanes[turn % lanes.size()];
    output[index] = draw.finish(Twister::raw(draw, lane.twister.output({lane.words}, slot)));
    if (++position < lanes.size() * Twister::kRoundWords) continue;
    nextRoundOnHost(lanes);
    position = 0;
  }
}

// A block is a lane. It copies its words to shared memory only if the call goes past the round.
template <class Twister, class Draw>
__global__ void fillFromTwisters(Lane<Twister>* lanes, Draw draw, typename Draw::Value* output, size_t count) {
  constexpr unsigned kRun = Twister::kRun, kThreads = Twister::kThreads;
  __shared__ unsigned words[kRingWords];
  Lane<Twister>& lane = lanes[blockIdx.x];
  const size_t start = lane.position, end = start + count, round = gridDim.x * Twister::kRoundWords;
  const auto give = [&](const Ring& ring, size_t roundStart) {
    for (unsigned slot = threadIdx.x; slot < Twister::kRoundWords; slot += kThreads) {
      const size_t position = roundStart + (slot / kRun * gridDim.x + blockIdx.x) * kRun + slot % kRun;
      if (position >= end) break;
      if (position >= start)
        output[position - start] = draw.finish(Twister::raw(draw, lane.twister.output(ring, slot)));
    }
  };

  give({lane.words}, 0);
  __syncthreads();
  if (threadIdx.x == 0) lane.position = end % round;
  if (end < round) return;
  Ring ring{words};
  for (unsigned i = threadIdx.x; i < Twister::kKeptWords; i += kThreads) ring[i] = lane.words[i];
  for (size_t roundStart = round; roundStart <= end; roundStart += round) {
    for (unsigned first = 0; first < Twister::kRoundWords; first += Twister::kIndependentWords) {
      __syncthreads();
      for (unsigned i = first + threadIdx.x; i < first + Twister::kIndependentWords; i += kThreads)
        ring[Twister::kKeptWords + i] = lane.twister.next(ring, i);
    }
    __syncthreads();
    ring.start += Twister::kRoundWords;
    give(ring, roundStart);
  }
  for (unsigned i = threadIdx.x; i < Twister::kKeptWords; i += kThreads) lane.words[i] = ring[i];
}

template <class Twister>
class TwisterGenerator final : public curandGenerator_st {
 public:
  using curandGenerator_st::curandGenerator_st;

  // As in cuRAND, another seed or ordering starts the sequence again, and the same one changes nothing.
  void setSeed(unsigned long long seed) override {
    seeded_ &= seed == seed_;
    seed_ = seed;
  }

  void setOffset(unsigned long long) override { throw Failure{CURAND_STATUS_TYPE_ERROR}; }

  void setOrdering(curandOrdering_t ordering) override {
    require(ordering >= CURAND_ORDERING_PSEUDO_BEST && ordering <= CURAND_ORDERING_PSEUDO_DYNAMIC &&
            ordering != CURAND_ORDERING_PSEUDO_SEEDED && Twister::allows(ordering, backend.onHost()));
    seeded_ &= ordering == ordering_;
    ordering_ = ordering;
  }

  void prepare() override {
    std::vector<Lane<Twister>> lanes = Twister::seeded(seed_, ordering_);
    nextRoundOnHost(std::span(lanes));
    backend.replace(lanes_, backend.copy(std::as_bytes(std::span(lanes))));
    laneCount_ = lanes.size();
    seeded_ = true;
  }

  void generate(const Request& request) override {
    withDraw<unsigned>(*this, request, Twister::poissonMethod(request.mean), [&]<class Draw>(const Draw& draw) {
      if (request.count == 0) return;
      if (!seeded_) prepare();
      auto* const lanes = static_cast<Lane<Twister>*>(lanes_.get());
      auto* const output = static_cast<typename Draw::Value*>(request.output);
      if (backend.onHost()) return fillOnHost(std::span(lanes, laneCount_), draw, output, request.count);
      backend.launch(fillFromTwisters<Twister, Draw>, laneCount_, Twister::kThreads, lanes, draw, output,
                     request.count);
    });
  }

 private:
  unsigned long long seed_ = 0;
  curandOrdering_t ordering_ = CURAND_ORDERING_PSEUDO_DEFAULT;
  Memory lanes_ = noMemory();
  unsigned laneCount_ = 0;
  bool seeded_ = false;
};

}  // namespace

std::unique_ptr<curandGenerator_st> makeTwisterGenerator(curandRngType_t type, bool onHost) {
  if (type == CURAND_RNG_PSEUDO_MTGP32) return std::make_unique<TwisterGenerator<Mtgp32>>(onHost);
  if (type == CURAND_RNG_PSEUDO_MT19937) return std::make_unique<TwisterGenerator<Mt19937>>(onHost);
  return nullptr;
}

}  // namespace cocl::rand
