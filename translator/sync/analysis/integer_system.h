// Linear constraints on integers, and a test that they have no solution.
#pragma once

#include "translator/ir/llvm.h"

namespace cocl {

using Unknown = unsigned;

// A constant, plus a multiple of each of some unknowns.
class Linear {
 public:
  using Term = std::pair<Unknown, int64_t>;

  Linear(int64_t constant = 0) : constant_(constant) {}  // NOLINT(google-explicit-constructor): as in `x - 1`
  static Linear of(Unknown unknown);

  [[nodiscard]] int64_t constant() const { return constant_; }
  [[nodiscard]] ArrayRef<Term> terms() const { return terms_; }  // by unknown, and none is zero
  [[nodiscard]] bool isConstant() const { return terms_.empty(); }
  [[nodiscard]] int64_t factorOf(Unknown unknown) const;

  friend Linear operator+(const Linear& left, const Linear& right);
  friend Linear operator-(const Linear& left, const Linear& right) { return left + right * -1; }
  friend Linear operator*(const Linear& form, int64_t factor);
  bool operator==(const Linear& other) const { return constant_ == other.constant_ && terms_ == other.terms_; }
  bool operator<(const Linear& other) const {
    return std::tie(terms_, constant_) < std::tie(other.terms_, other.constant_);
  }

  // Whether a number grew too large to compute with. Nothing may be concluded from such a form.
  [[nodiscard]] bool hasOverflowed() const;
  // The inequality `form >= 0` with the common divisor of its factors taken out, which rounds its bound.
  [[nodiscard]] Linear tightened() const;

 private:
  SmallVector<Term, 4> terms_;
  int64_t constant_;
};

// Forms that are all at least zero. An empty list always holds.
using Inequalities = SmallVector<Linear, 2>;
// Lists of which at least one holds.
using Alternatives = SmallVector<Inequalities, 2>;

inline Linear atMost(const Linear& low, const Linear& high) { return high - low; }
inline Linear below(const Linear& low, const Linear& high) { return high - low - 1; }
inline Inequalities equal(const Linear& left, const Linear& right) { return {left - right, right - left}; }
inline Alternatives unequal(const Linear& left, const Linear& right) {
  return {{below(left, right)}, {below(right, left)}};
}
Alternatives both(const Alternatives& left, const Alternatives& right);

class IntegerSystem {
 public:
  void require(const Linear& atLeastZero) { requireOneOf({{atLeastZero}}); }
  void requireAll(const Inequalities& all) { requireOneOf({all}); }
  void requireOneOf(const Alternatives& alternatives) { required_.push_back(alternatives); }

  // States what a new unknown stands for. That is left out unless something that is required depends on it.
  void define(const Linear& unknown, const Alternatives& meaning);

  // False only if there is none. It gives up, and says true, after a fixed amount of work, which it adds to `work`.
  [[nodiscard]] bool mayHaveSolution(uint64_t& work) const;

 private:
  [[nodiscard]] SmallVector<const Alternatives*> relevantFacts() const;

  std::vector<Alternatives> required_;
  std::vector<Alternatives> meanings_;
  DenseMap<Unknown, SmallVector<size_t, 2>> meaningsOf_;
};

}  // namespace cocl
