#include "runtime/libraries/fft/problem.h"

#include <array>

#include "runtime/libraries/fft/failure.h"

namespace cocl::fft {
namespace {

// Beyond any device's memory, and far enough from overflow for every size that is derived from it.
constexpr int64_t kMostElements = int64_t{1} << 48;

constexpr std::array kAxes{&Axes::x, &Axes::y, &Axes::z, &Axes::batch};

int64_t multiply(int64_t first, int64_t second) {
  require(second == 0 || first <= kMostElements / second, CUFFT_INVALID_SIZE);
  return first * second;
}

template <class Integer>
Axes stridesOf(const Embedding<Integer>& embedding, int rank, const Axes& lengths) {
  require(embedding.stride > 0 && embedding.distance >= (lengths.batch > 1 ? 1 : 0), CUFFT_INVALID_VALUE);
  Axes strides{.x = embedding.stride, .batch = embedding.distance};
  for (int axis = 1; axis < rank; ++axis) {
    const Integer inner = embedding.lengths[rank - axis];
    require(inner > 0, CUFFT_INVALID_VALUE);
    strides.*kAxes[axis] = multiply(strides.*kAxes[axis - 1], inner);
  }
  for (const auto axis : kAxes) multiply(strides.*axis, lengths.*axis);
  return strides;
}

}  // namespace

Type typeOf(cufftType type) {
  switch (type) {
    case CUFFT_C2C: return {Kind::ComplexToComplex, Precision::Single};
    case CUFFT_R2C: return {Kind::RealToComplex, Precision::Single};
    case CUFFT_C2R: return {Kind::ComplexToReal, Precision::Single};
    case CUFFT_Z2Z: return {Kind::ComplexToComplex, Precision::Double};
    case CUFFT_D2Z: return {Kind::RealToComplex, Precision::Double};
    case CUFFT_Z2D: return {Kind::ComplexToReal, Precision::Double};
  }
  throw Failure(CUFFT_INVALID_TYPE);
}

Type typeOf(cudaDataType input, cudaDataType output, cudaDataType execution) {
  struct Family {
    Precision precision;
    cudaDataType real, complex;
  };
  for (const auto& [precision, real, complex] :
       {Family{Precision::Half, CUDA_R_16F, CUDA_C_16F}, Family{Precision::BFloat, CUDA_R_16BF, CUDA_C_16BF},
        Family{Precision::Single, CUDA_R_32F, CUDA_C_32F}, Family{Precision::Double, CUDA_R_64F, CUDA_C_64F}}) {
    if (execution != real && execution != complex) continue;
    if (input == complex && output == complex) return {Kind::ComplexToComplex, precision};
    if (input == real && output == complex) return {Kind::RealToComplex, precision};
    if (input == complex && output == real) return {Kind::ComplexToReal, precision};
  }
  throw Failure(CUFFT_INVALID_TYPE);
}

size_t complexBytes(Precision precision) {
  if (precision == Precision::Double) return sizeof(cufftDoubleComplex);
  return precision == Precision::Single ? sizeof(cufftComplex) : 2 * sizeof(uint16_t);
}

size_t Type::inputBytes() const { return complexBytes(precision) / (kind == Kind::RealToComplex ? 2 : 1); }
size_t Type::outputBytes() const { return complexBytes(precision) / (kind == Kind::ComplexToReal ? 2 : 1); }

Axes denseStrides(const Axes& lengths, int64_t pitch) {
  return {1, pitch, pitch * lengths.y, pitch * lengths.y * lengths.z};
}

bool sameLayout(const Axes& lengths, const Axes& first, const Axes& second) {
  for (const auto axis : kAxes) {
    if (lengths.*axis > 1 && first.*axis != second.*axis) return false;
  }
  return true;
}

Axes halved(Axes lengths) {
  lengths.x = lengths.x / 2 + 1;
  return lengths;
}

Problem::Layout Problem::layout(bool inPlace) const {
  if (advanced) return *advanced;
  const auto strides = [&](const Axes& side, bool real) {
    return denseStrides(side, real && inPlace ? 2 * halved(side).x : side.x);
  };
  return {strides(inputLengths(), type.kind == Kind::RealToComplex),
          strides(outputLengths(), type.kind == Kind::ComplexToReal)};
}

Problem Problem::withDenseSides(bool inPlace, bool input, bool output) const {
  Layout sides = layout(inPlace);
  if (input) sides.input = denseStrides(inputLengths(), inputLengths().x);
  if (output) sides.output = denseStrides(outputLengths(), outputLengths().x);
  return {type, lengths, sides};
}

template <class Integer>
Problem describe(Type type, int rank, const Integer* lengths, Integer batch, Embedding<Integer> input,
                 Embedding<Integer> output) {
  require(rank >= 1 && rank <= 3 && lengths != nullptr, CUFFT_INVALID_VALUE);
  require(batch > 0, CUFFT_INVALID_SIZE);
  Problem problem{type, {.batch = batch}, std::nullopt};
  int64_t elements = batch;
  for (int axis = 0; axis < rank; ++axis) {
    const Integer length = lengths[rank - 1 - axis];
    require(length > 0, CUFFT_INVALID_SIZE);
    elements = multiply(elements, length);
    problem.lengths.*kAxes[axis] = length;
  }
  require((input.lengths == nullptr) == (output.lengths == nullptr), CUFFT_INVALID_VALUE);
  if (input.lengths != nullptr)
    problem.advanced = {stridesOf(input, rank, problem.lengths), stridesOf(output, rank, problem.lengths)};
  return problem;
}

template Problem describe(Type, int, const int*, int, Embedding<int>, Embedding<int>);
template Problem describe(Type, int, const long long*, long long, Embedding<long long>, Embedding<long long>);

}  // namespace cocl::fft
