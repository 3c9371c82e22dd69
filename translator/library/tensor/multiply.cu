// mma and wmma.mma without tensor cores. Each lane fetches the rows of A and the columns of B that its own results
// need, and then multiplies alone. One loop does all the fetching, since each sync point costs build time.
// On a GPU, lower-matrices replaces most calls of this and of transfer.cu, so they are not inlined before it runs.
#include "cocl/small_float_arithmetic.h"
#include "translator/library/tensor/fragment.h"

namespace cocl::matrix {
namespace {

using Half = __cocl::SmallArithmetic<__cocl::Binary16>;

// The lines that a lane needs, whole and one after the other: its row of each tile of A, then its two columns of each
// tile of B.
class Lines {
 public:
  DEVICE Lines(Shape shape, Element element, const uint32_t* a, const uint32_t* b)
      : rows_(shape.m / kTileLines), wordsPerLine_(shape.k * bitsOf(element) / 32) {
    const int wordsPerRegister = bitsOf(element) == 64 ? 2 : 1,
              tilesPerLine = wordsPerLine_ / wordsPerRegister / kLanesPerLine;
    const int group = laneId() / kLanesPerLine, member = laneId() % kLanesPerLine;
#pragma nounroll
    for (int word = 0; word < (rows_ + 2 * shape.n / kTileLines) * wordsPerLine_; ++word) {
      const int line = word / wordsPerLine_, column = line - rows_, position = word % wordsPerLine_ / wordsPerRegister;
      const int tile = position / kLanesPerLine, part = word % wordsPerRegister;
      const uint32_t own = column < 0 ? a[(tile * rows_ + line) * wordsPerRegister + part]
                                      : b[(column / 2 * tilesPerLine + tile) * wordsPerRegister + part];
      const int owners = column < 0 ? group : 2 * member + column % 2;
      words_[word] = __shfl_sync(kWholeWarp, own, owners * kLanesPerLine + position % kLanesPerLine);
    }
  }

  // For the lane's accumulator element `index`.
  [[nodiscard]] DEVICE const uint32_t* row(int index) const { return &words_[index / 2 % rows_ * wordsPerLine_]; }

  [[nodiscard]] DEVICE const uint32_t* column(int index) const {
    return &words_[(rows_ + index / 2 / rows_ * 2 + index % 2) * wordsPerLine_];
  }

 private:
  static constexpr int kMostWords = 128;  // m16n8k16 of doubles: two rows and two columns, of 32 words each

  int rows_;
  int wordsPerLine_;
  alignas(8) uint32_t words_[kMostWords];
};

DEVICE int32_t integerAt(const void* elements, int index, Element element) {
  const auto bits = static_cast<uint32_t>(readElement(elements, index, element));
  const int unused = element == Element::S4 || element == Element::S8 ? 32 - bitsOf(element) : 0;
  return static_cast<int32_t>(bits << unused) >> unused;
}

DEVICE float floatAt(const void* elements, int index, Element element) {
  constexpr uint32_t kTf32Bits = 0xFFFFE000;
  const auto bits = static_cast<uint32_t>(readElement(elements, index, element));
  if (element == Element::F16) return Half::widen(bits);
  return __builtin_bit_cast(float, element == Element::Bf16   ? bits << 16
                                   : element == Element::Tf32 ? bits & kTf32Bits
                                                              : bits);
}

DEVICE double doubleAt(const void* elements, int index) {
  return __builtin_bit_cast(double, readElement(elements, index, Element::F64));
}

}  // namespace

EXPORT __attribute__((noinline)) void __cocl_matrix_multiply(void* d, const uint32_t* a, const uint32_t* b,
                                                             const void* c, Element dElement, Element aElement,
                                                             Element bElement, Element cElement, int m, int n, int k,
                                                             Arithmetic arithmetic) {
  const Shape shape{m, n, k};
  const Lines lines(shape, aElement, a, b);
  for (int i = 0; i < shape.elementsPerLane(Role::Accumulator); ++i) {
    const uint32_t *row = lines.row(i), *column = lines.column(i);
    if (dElement == Element::S32) {
      int64_t sum = integerAt(c, i, cElement);
      for (int j = 0; j < k; ++j) {
        const int32_t x = integerAt(row, j, aElement), y = integerAt(column, j, bElement);
        sum += arithmetic == Arithmetic::ExclusiveOr ? x ^ y : x * y;
      }
      if (arithmetic == Arithmetic::Saturating) sum = sum > INT32_MAX ? INT32_MAX : sum < INT32_MIN ? INT32_MIN : sum;
      writeElement(d, i, dElement, sum);
    } else if (dElement == Element::F64) {
      double sum = doubleAt(c, i);
      for (int j = 0; j < k; ++j) sum = __builtin_fma(doubleAt(row, j), doubleAt(column, j), sum);
      writeElement(d, i, dElement, __builtin_bit_cast(uint64_t, sum));
    } else {
      float sum = floatAt(c, i, cElement);
      for (int j = 0; j < k; ++j) sum += floatAt(row, j, aElement) * floatAt(column, j, bElement);
      writeElement(d, i, dElement, dElement == Element::F16 ? Half::narrow(sum) : __builtin_bit_cast(uint32_t, sum));
    }
  }
}

}  // namespace cocl::matrix
