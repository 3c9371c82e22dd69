// What a plan was asked to compute, checked and in one form for all ranks and all of cuFFT's ways to say it.
#pragma once

#include <cufft.h>

#include <cstdint>
#include <optional>

namespace cocl::fft {

enum class Kind { ComplexToComplex, RealToComplex, ComplexToReal };
enum class Precision { Half, BFloat, Single, Double };

struct Type {
  Kind kind;
  Precision precision;

  [[nodiscard]] size_t inputBytes() const;
  [[nodiscard]] size_t outputBytes() const;
  bool operator==(const Type&) const = default;
};

Type typeOf(cufftType type);
Type typeOf(cudaDataType input, cudaDataType output, cudaDataType execution);
size_t complexBytes(Precision precision);

// The lengths of a batch of arrays, or their strides in elements. x varies fastest.
struct Axes {
  int64_t x = 1, y = 1, z = 1, batch = 1;

  [[nodiscard]] int64_t product() const { return x * y * z * batch; }
  bool operator==(const Axes&) const = default;
};

// The strides without gaps, except that rows are `pitch` apart.
Axes denseStrides(const Axes& lengths, int64_t pitch);
// Whether both strides put every element in the same place.
bool sameLayout(const Axes& lengths, const Axes& first, const Axes& second);
inline bool isDense(const Axes& lengths, const Axes& strides) {
  return sameLayout(lengths, strides, denseStrides(lengths, lengths.x));
}
// The lengths of the part of a real array's spectrum that is stored.
Axes halved(Axes lengths);

struct Problem {
  struct Layout {
    Axes input, output;
  };

  Type type;
  Axes lengths;
  std::optional<Layout> advanced;

  [[nodiscard]] Axes inputLengths() const { return type.kind == Kind::ComplexToReal ? halved(lengths) : lengths; }
  [[nodiscard]] Axes outputLengths() const { return type.kind == Kind::RealToComplex ? halved(lengths) : lengths; }
  [[nodiscard]] Layout layout(bool inPlace) const;
  // The same transform, out of place, with a dense array in the place of either or both of the user's.
  [[nodiscard]] Problem withDenseSides(bool inPlace, bool input, bool output) const;
};

// One side of cufftPlanMany's advanced layout.
template <class Integer>
struct Embedding {
  const Integer* lengths = nullptr;
  Integer stride = 1, distance = 0;
};

// For int and long long.
template <class Integer>
Problem describe(Type type, int rank, const Integer* lengths, Integer batch, Embedding<Integer> input = {},
                 Embedding<Integer> output = {});

}  // namespace cocl::fft
