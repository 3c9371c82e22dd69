// cuRAND's host interface.
#include <curand.h>

#include "runtime/api/foreign_code.h"
#include "runtime/libraries/rand/directions.h"
#include "runtime/libraries/rand/generator.h"

using namespace cocl::rand;

namespace {

curandStatus_t withGenerator(curandGenerator_t generator, auto work) {
  return generator == nullptr ? CURAND_STATUS_NOT_INITIALIZED : guarded(work);
}

template <class Result>
curandStatus_t answer(Result* result, auto compute) {
  return result == nullptr ? CURAND_STATUS_OUT_OF_RANGE : guarded([&] { *result = compute(); });
}

curandStatus_t create(curandGenerator_t* result, curandRngType_t type, bool onHost) {
  return answer(result, [&] {
    auto generator = makePseudorandomGenerator(type, onHost);
    if (!generator) generator = makeTwisterGenerator(type, onHost);
    if (!generator) generator = makeQuasirandomGenerator(type, onHost);
    require(generator != nullptr, CURAND_STATUS_TYPE_ERROR);
    int device = 0;
    require(onHost || cudaGetDevice(&device) == cudaSuccess, CURAND_STATUS_INITIALIZATION_FAILED);
    return generator.release();
  });
}

void requirePoissonMean(double mean) { require(mean > 0 && mean <= kGreatestPoissonMean, CURAND_STATUS_OUT_OF_RANGE); }

template <class Number>
curandStatus_t generate(curandGenerator_t generator, Distribution distribution, Number* output, size_t count,
                        double mean = 0, double stddev = 0) {
  return withGenerator(generator, [&] {
    require(output != nullptr || count == 0, CURAND_STATUS_OUT_OF_RANGE);
    if (distribution == Distribution::kPoisson) requirePoissonMean(mean);
    generator->generate({distribution, sizeof(Number) == 8, output, count, mean, stddev});
  });
}

template <class Word, bool kScrambled>
Word* allDirectionVectors() {
  static auto vectors = directionVectors<Word>(kMostDimensions, kScrambled);
  return vectors.data();
}

template <class Word, size_t kBits>
curandStatus_t getDirectionVectors(Word (**vectors)[kBits], curandDirectionVectorSet_t set,
                                   curandDirectionVectorSet_t plain, curandDirectionVectorSet_t scrambled) {
  return answer(vectors, [&] {
    require(set == plain || set == scrambled, CURAND_STATUS_OUT_OF_RANGE);
    return reinterpret_cast<Word(*)[kBits]>(set == plain ? allDirectionVectors<Word, false>()
                                                         : allDirectionVectors<Word, true>());
  });
}

template <class Word>
curandStatus_t getScrambleConstants(Word** result) {
  return answer(result, [] {
    static auto constants = scrambleConstants<Word>(kMostDimensions);
    return constants.data();
  });
}

}  // namespace

curandStatus_t curandGetVersion(int* version) {
  return answer(version, [] { return CURAND_VERSION; });
}

curandStatus_t curandGetProperty(libraryPropertyType type, int* value) {
  return answer(value, [&] {
    switch (type) {
      case MAJOR_VERSION: return CURAND_VER_MAJOR;
      case MINOR_VERSION: return CURAND_VER_MINOR;
      case PATCH_LEVEL: return CURAND_VER_PATCH;
    }
    throw Failure{CURAND_STATUS_OUT_OF_RANGE};
  });
}

curandStatus_t curandCreateGenerator(curandGenerator_t* generator, curandRngType_t type) {
  return create(generator, type, false);
}

curandStatus_t curandCreateGeneratorHost(curandGenerator_t* generator, curandRngType_t type) {
  return create(generator, type, true);
}

curandStatus_t curandDestroyGenerator(curandGenerator_t generator) {
  return withGenerator(generator, [&] { delete generator; });
}

curandStatus_t curandSetStream(curandGenerator_t generator, cudaStream_t stream) {
  return withGenerator(generator, [&] { generator->backend.setStream(stream); });
}

curandStatus_t curandSetPseudoRandomGeneratorSeed(curandGenerator_t generator, unsigned long long seed) {
  return withGenerator(generator, [&] { generator->setSeed(seed); });
}

curandStatus_t curandSetGeneratorOffset(curandGenerator_t generator, unsigned long long offset) {
  return withGenerator(generator, [&] { generator->setOffset(offset); });
}

curandStatus_t curandSetGeneratorOrdering(curandGenerator_t generator, curandOrdering_t ordering) {
  return withGenerator(generator, [&] { generator->setOrdering(ordering); });
}

curandStatus_t curandSetQuasiRandomGeneratorDimensions(curandGenerator_t generator, unsigned dimensions) {
  return withGenerator(generator, [&] { generator->setDimensions(dimensions); });
}

curandStatus_t curandGenerateSeeds(curandGenerator_t generator) {
  return withGenerator(generator, [&] { generator->prepare(); });
}

curandStatus_t curandGenerate(curandGenerator_t generator, unsigned* output, size_t count) {
  return generate(generator, Distribution::kBits, output, count);
}

curandStatus_t curandGenerateLongLong(curandGenerator_t generator, unsigned long long* output, size_t count) {
  return generate(generator, Distribution::kBits, output, count);
}

curandStatus_t curandGenerateUniform(curandGenerator_t generator, float* output, size_t count) {
  return generate(generator, Distribution::kUniform, output, count);
}

curandStatus_t curandGenerateUniformDouble(curandGenerator_t generator, double* output, size_t count) {
  return generate(generator, Distribution::kUniform, output, count);
}

curandStatus_t curandGenerateNormal(curandGenerator_t generator, float* output, size_t count, float mean,
                                    float stddev) {
  return generate(generator, Distribution::kNormal, output, count, mean, stddev);
}

curandStatus_t curandGenerateNormalDouble(curandGenerator_t generator, double* output, size_t count, double mean,
                                          double stddev) {
  return generate(generator, Distribution::kNormal, output, count, mean, stddev);
}

curandStatus_t curandGenerateLogNormal(curandGenerator_t generator, float* output, size_t count, float mean,
                                       float stddev) {
  return generate(generator, Distribution::kLogNormal, output, count, mean, stddev);
}

curandStatus_t curandGenerateLogNormalDouble(curandGenerator_t generator, double* output, size_t count, double mean,
                                             double stddev) {
  return generate(generator, Distribution::kLogNormal, output, count, mean, stddev);
}

curandStatus_t curandGeneratePoisson(curandGenerator_t generator, unsigned* output, size_t count, double lambda) {
  return generate(generator, Distribution::kPoisson, output, count, lambda);
}

curandStatus_t curandCreatePoissonDistribution(double lambda, curandDiscreteDistribution_t* distribution) {
  if (distribution == nullptr) return CURAND_STATUS_NOT_INITIALIZED;
  return answer(distribution, [&] {
    requirePoissonMean(lambda);
    // NVIDIA's curand_discrete reads another layout, and objects that cocl compiled rely on this one.
    if (__coclHasForeignCode())
      cocl::library::unsupported("curandCreatePoissonDistribution in a program with PTX or NVIDIA's fatbins");
    return static_cast<curandDiscreteDistribution_t>(
        copyToDevice(tabulatePoisson(lambda, poissonMethod(lambda))).release());
  });
}

curandStatus_t curandDestroyDistribution(curandDiscreteDistribution_t distribution) {
  return distribution != nullptr && cudaFree(distribution) == cudaSuccess ? CURAND_STATUS_SUCCESS
                                                                          : CURAND_STATUS_NOT_INITIALIZED;
}

curandStatus_t curandGetDirectionVectors32(curandDirectionVectors32_t* vectors[], curandDirectionVectorSet_t set) {
  return getDirectionVectors(vectors, set, CURAND_DIRECTION_VECTORS_32_JOEKUO6,
                             CURAND_SCRAMBLED_DIRECTION_VECTORS_32_JOEKUO6);
}

curandStatus_t curandGetDirectionVectors64(curandDirectionVectors64_t* vectors[], curandDirectionVectorSet_t set) {
  return getDirectionVectors(vectors, set, CURAND_DIRECTION_VECTORS_64_JOEKUO6,
                             CURAND_SCRAMBLED_DIRECTION_VECTORS_64_JOEKUO6);
}

curandStatus_t curandGetScrambleConstants32(unsigned** constants) { return getScrambleConstants(constants); }

curandStatus_t curandGetScrambleConstants64(unsigned long long** constants) { return getScrambleConstants(constants); }
