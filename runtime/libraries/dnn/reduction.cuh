// Reductions without barriers. Each thread folds one slice of one group, and further launches fold the slices.
// The order depends on the shapes alone, so results repeat.
#pragma once

#include <climits>

#include "runtime/libraries/dnn/kernels.cuh"

namespace cocl::dnn {

struct Fold {
  enum Kind { Sum, Product, Minimum, Maximum } kind = Sum;
  bool propagatesNans = false;

  template <class T>
  __device__ T operator()(T a, T b) const {
    if (kind == Sum) return a + b;
    if (kind == Product) return a * b;
    return kind == Minimum ? smaller(a, b, propagatesNans) : larger(a, b, propagatesNans);
  }

  // Folds term(first), term(first + step), ... below `end`, of which there is at least one.
  template <class Term>
  __device__ auto over(unsigned first, unsigned step, unsigned end, Term term) const {
    decltype(term(first)) total{};
    for (unsigned i = first; i < end; i += step) {
      const auto value = term(i);
      total = i == first ? value : (*this)(total, value);
    }
    return total;
  }
};

// How many threads share a group of `length` terms.
unsigned slicesFor(unsigned groups, unsigned length);

// results[g] = the fold of partials[slice * groups + g].
template <class T>
void foldSlices(const Handle& handle, Fold fold, const T* partials, unsigned slices, unsigned groups, T* results);

// Calls fill(partials, slices), which writes what foldSlices reads.
template <class T, class Fill>
void foldInSlices(const Handle& handle, Fold fold, unsigned groups, unsigned length, T* results, Fill fill) {
  const unsigned slices = slicesFor(groups, length);
  if (slices == 1) return fill(results, slices);
  const Scratch partials(handle.stream, sizeof(T) * slices * groups);
  fill(partials.as<T>(), slices);
  foldSlices(handle, fold, partials.as<T>(), slices, groups, results);
}

// Folds term(offsets) over the first operand. The second is the layout of the results, and has no gaps.
template <class T, class Term>
void reduce(const Handle& handle, std::initializer_list<Layout> operands, Fold fold, T* results, Term term) {
  const Walk kept = walkOver(operands, Dimensions::Kept), reduced = walkOver(operands, Dimensions::Reduced);
  const unsigned groups = kept.count;
  // Neighbouring threads read neighbouring elements.
  const bool groupsAreAdjacent = kept.stride[0][0] < reduced.stride[0][0];
  foldInSlices(handle, fold, groups, reduced.count, results, [&](T* partials, unsigned slices) {
    forEachIndex(handle, groups * slices, [=] __device__(unsigned index) {
      const unsigned group = groupsAreAdjacent ? index % groups : index / slices;
      const unsigned slice = groupsAreAdjacent ? index / groups : index % slices;
      const Offsets start = kept.offsets(group);
      partials[slice * groups + start.of[1]] =
          fold.over(slice, slices, reduced.count, [&](unsigned i) -> T { return term(reduced.offsets(i, start).of); });
    });
  });
}

// What is folded in place of an element x.
enum class Measure { Value, Magnitude, Square, OneForZero };

// Reduces a tensor to `results`, which is in the precision of `from` and has no gaps.
void reduceElements(const Handle& handle, const Tensor& from, Measure measure, Fold fold, const Tensor& results);

// Temporary tensors of one shape, in the precision of a type and without gaps.
class Temporaries {
 public:
  Temporaries(const Handle& handle, Layout shape, int count = 1)
      : layout_(dense(shape)), memory_(handle.stream, layout_.bytes() * count) {}

  Tensor operator[](int index) const { return {layout_, memory_.as<char>() + layout_.bytes() * index}; }

 private:
  static Layout dense(Layout shape) {
    shape.type = precisionOf(shape.type);
    return shape.hasGaps() ? packed(shape) : shape;
  }

  Layout layout_;
  Scratch memory_;
};

}  // namespace cocl::dnn
