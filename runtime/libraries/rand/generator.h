// What the interface asks of a generator.
#pragma once

#include <memory>

#include "runtime/libraries/rand/backend.h"
#include "runtime/libraries/rand/poisson_table.h"

namespace cocl::rand {

enum class Distribution { kBits, kUniform, kNormal, kLogNormal, kPoisson };

struct Request {
  Distribution distribution;
  bool wide;  // The numbers have 64 bits.
  void* output;
  size_t count;
  double mean, stddev;
};

}  // namespace cocl::rand

struct curandGenerator_st {
  explicit curandGenerator_st(bool onHost) : backend(onHost) {}
  virtual ~curandGenerator_st() = default;

  virtual void setSeed(unsigned long long) { throw cocl::rand::Failure{CURAND_STATUS_TYPE_ERROR}; }
  virtual void setDimensions(unsigned) { throw cocl::rand::Failure{CURAND_STATUS_TYPE_ERROR}; }
  virtual void setOffset(unsigned long long offset) = 0;
  virtual void setOrdering(curandOrdering_t ordering) = 0;

  // Does now what the next generate() would have to do first.
  virtual void prepare() = 0;
  virtual void generate(const cocl::rand::Request& request) = 0;

  cocl::rand::Backend backend;
  cocl::rand::PoissonTableCache poissonTables;
};

namespace cocl::rand {

// Each returns null for a type that is not of its kind.
std::unique_ptr<curandGenerator_st> makePseudorandomGenerator(curandRngType_t type, bool onHost);
std::unique_ptr<curandGenerator_st> makeTwisterGenerator(curandRngType_t type, bool onHost);
std::unique_ptr<curandGenerator_st> makeQuasirandomGenerator(curandRngType_t type, bool onHost);

}  // namespace cocl::rand
