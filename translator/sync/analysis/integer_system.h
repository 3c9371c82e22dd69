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
  [[nodiscard]] ArrayRef<Term> terms() const { return terms_; }  // sorted by unknown; no factor is zero
  [[nodiscard]] bool isConstant() const { return terms_.empty(); }
  [[nodiscard]] int64_t factorOf(Unknown unknown) const;

  friend Linear operator+(const Linear& left, const Linear& right);
  friend Linear operator-(const Linear& left, const Linear& right) { return left + right * -1; }
  friend Linear operator*(const Linear& expression, int64_t factor);
  bool operator==(const Linear& other) const { return constant_ == other.constant_ && terms_ == other.terms_; }
  bool operator<(const Linear& other) const {
    return std::tie(terms_, constant_) < std::tie(other.terms_, other.constant_);
  }

  // Whether a factor or the constant grew too large to compute with. Nothing may be concluded from such an expression.
  [[nodiscard]] bool hasOverflowed() const;
  // Divides the inequality `*this >= 0` by the greatest common divisor of its factors. The constant is rounded down,
  // which loses no integer solution.
  [[nodiscard]] Linear tightened() const;

 private:
  SmallVector<Term, 4> terms_;
  int64_t constant_;
};

// A conjunction: each of the expressions is at least zero. An empty list always holds.
using Inequalities = SmallVector<Linear, 2>;
// A disjunction: at least one of the conjunctions holds.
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

  // States what a new unknown stands for. To keep the problem small, the solver ignores a definition unless a required
  // constraint depends on the unknown.
  void define(const Linear& unknown, const Alternatives& meaning);

  // Returns false only if there is provably no solution. After a fixed amount of work it gives up and returns true. It
  // adds the work that it did to `work`.
  [[nodiscard]] bool mayHaveSolution(uint64_t& work) const;

 private:
  [[nodiscard]] SmallVector<const Alternatives*> relevantFacts() const;

  std::vector<Alternatives> required_;
  std::vector<Alternatives> meanings_;
  DenseMap<Unknown, SmallVector<size_t, 2>> meaningsOf_;
};

}  // namespace cocl
