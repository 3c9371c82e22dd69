// The Sobol generators. A call's output has all its points' first coordinates, then all their second ones, and so on.
#include <algorithm>

#include "runtime/api/interop.h"
#include "runtime/libraries/rand/directions.h"
#include "runtime/libraries/rand/draws.h"

namespace cocl::rand {
namespace {

constexpr unsigned kThreads = 64, kBlocksToFillDevice = 2048;

template <class Word>
struct Sequence {
  const Word* directions;
  const Word* scrambles;
  Word offset;
  size_t points;
};

// Fills in one coordinate of every `stride`th point. Strides that are powers of two change the fewest bits.
template <class Word, class Draw>
__COCL_RANDOM void fillCoordinate(Sequence<Word> sequence, unsigned dimension, size_t first, unsigned stride, Draw draw,
                                  typename Draw::Value* output) {
  const Word* const directions = sequence.directions + dimension * kBitsOf<Word>;
  Word bits = sequence.scrambles[dimension], index = 0;
  for (size_t point = first; point < sequence.points; point += stride) {
    const Word next = sequence.offset + point;
    bits ^= __cocl::random::sobolDifference(directions, index, next);
    index = next;
    output[dimension * sequence.points + point] = draw.finish(Draw::raw(bits));
  }
}

template <class Word, class Draw>
__global__ void fillPoints(Sequence<Word> sequence, Draw draw, typename Draw::Value* output) {
  fillCoordinate(sequence, blockIdx.y, blockIdx.x * kThreads + threadIdx.x, gridDim.x * kThreads, draw, output);
}

template <class Word>
class SobolGenerator final : public curandGenerator_st {
 public:
  SobolGenerator(bool onHost, bool scrambled) : curandGenerator_st(onHost), scrambled_(scrambled) {}

  void setDimensions(unsigned dimensions) override {
    require(dimensions >= 1 && dimensions <= kMostDimensions, CURAND_STATUS_OUT_OF_RANGE);
    dimensions_ = dimensions;
  }

  void setOffset(unsigned long long offset) override { offset_ = offset; }

  void setOrdering(curandOrdering_t ordering) override {
    require(ordering == CURAND_ORDERING_QUASI_DEFAULT, CURAND_STATUS_OUT_OF_RANGE);
  }

  void prepare() override {
    if (dimensions_ <= preparedDimensions_) return;
    if (scrambled_)
      __coclReport("scrambled Sobol numbers are not NVIDIA's, which come from another random scrambling");
    else if (dimensions_ > kPublishedDimensions)
      __coclReport("Sobol numbers beyond dimension 3667 are not NVIDIA's");
    const auto directions = directionVectors<Word>(dimensions_, scrambled_);
    const auto scrambles = scrambled_ ? scrambleConstants<Word>(dimensions_) : std::vector<Word>(dimensions_);
    backend.replace(directions_, backend.copy(std::as_bytes(std::span(directions))));
    backend.replace(scrambles_, backend.copy(std::as_bytes(std::span(scrambles))));
    preparedDimensions_ = dimensions_;
  }

  void generate(const Request& request) override {
    withDraw<Word>(*this, request, quasirandomPoissonMethod(request.mean),
                   [&](auto draw) { fill(draw, request.output, request.count); });
  }

 private:
  // As cuRAND chooses.
  static curandMethod_t quasirandomPoissonMethod(double mean) {
    if (sizeof(Word) == 8) return mean < 2000 ? CURAND_BINARY_SEARCH : CURAND_DISCRETE_GAUSS;
    return mean < 10 ? CURAND_M2 : mean <= 8000 ? CURAND_BINARY_SEARCH : CURAND_DISCRETE_GAUSS;
  }

  template <class Draw>
  void fill(const Draw& draw, void* address, size_t count) {
    require(count % dimensions_ == 0, CURAND_STATUS_LENGTH_NOT_MULTIPLE);
    if (count == 0) return;
    prepare();
    auto* const output = static_cast<typename Draw::Value*>(address);
    const Sequence<Word> sequence{static_cast<Word*>(directions_.get()), static_cast<Word*>(scrambles_.get()), offset_,
                                  count / dimensions_};
    if (backend.onHost()) {
      for (unsigned dimension = 0; dimension < dimensions_; ++dimension)
        fillCoordinate(sequence, dimension, 0, 1, draw, output);
    } else {
      unsigned blocks = 1;
      while (blocks * dimensions_ < kBlocksToFillDevice && blocks * kThreads < sequence.points) blocks *= 2;
      backend.launch(fillPoints<Word, Draw>, dim3(blocks, dimensions_), kThreads, sequence, draw, output);
    }
    offset_ += sequence.points;
  }

  bool scrambled_;
  unsigned dimensions_ = 1, preparedDimensions_ = 0;
  Word offset_ = 0;
  Memory directions_ = noMemory(), scrambles_ = noMemory();
};

}  // namespace

std::unique_ptr<curandGenerator_st> makeQuasirandomGenerator(curandRngType_t type, bool onHost) {
  const bool scrambled = type == CURAND_RNG_QUASI_SCRAMBLED_SOBOL32 || type == CURAND_RNG_QUASI_SCRAMBLED_SOBOL64;
  switch (type) {
    case CURAND_RNG_QUASI_DEFAULT:
    case CURAND_RNG_QUASI_SOBOL32:
    case CURAND_RNG_QUASI_SCRAMBLED_SOBOL32: return std::make_unique<SobolGenerator<unsigned>>(onHost, scrambled);
    case CURAND_RNG_QUASI_SOBOL64:
    case CURAND_RNG_QUASI_SCRAMBLED_SOBOL64:
      return std::make_unique<SobolGenerator<unsigned long long>>(onHost, scrambled);
    default: return nullptr;
  }
}

}  // namespace cocl::rand
