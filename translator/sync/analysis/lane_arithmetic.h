// Integer arithmetic on the values of two lanes, with the operations that are not linear turned into constraints.
#pragma once

#include "translator/sync/analysis/integer_system.h"

namespace cocl {

// The lanes whose values an unknown depends on, as a set of bits. A uniform unknown has the same value in both lanes.
using Owners = unsigned;
inline constexpr Owners kUniform = 0;
inline constexpr Owners kFirstLane = 1;
inline constexpr Owners kSecondLane = 2;

struct Interval {
  static constexpr int64_t kUnbounded = int64_t{1} << 30;  // also stands for any larger number
  int64_t low = -kUnbounded;
  int64_t high = kUnbounded;
};

// The same operation on the same operands always gives the same unknown, so whatever is computed from uniform values is
// uniform too.
class LaneArithmetic {
 public:
  Linear newUnknown(Owners owners, Interval values = {});

  [[nodiscard]] Owners ownersOf(const Linear& expression) const;
  [[nodiscard]] Interval intervalOf(const Linear& expression) const;

  // Returns nothing if the product has too many terms or factors to be of use in a proof.
  std::optional<Linear> multiply(const Linear& first, const Linear& second);
  // Rounds down. The divisor is positive.
  Linear divide(const Linear& dividend, int64_t divisor);
  Linear modulo(const Linear& dividend, int64_t divisor) { return dividend - divide(dividend, divisor) * divisor; }
  // The quotient and the remainder. Nothing is known of them if the divisor is not positive.
  std::optional<std::pair<Linear, Linear>> divideByUnknown(const Linear& dividend, const Linear& divisor);
  // The exclusive or of the two. Returns nothing unless exactly one of them is uniform.
  std::optional<Linear> flipBits(const Linear& left, const Linear& right);

  IntegerSystem& facts() { return facts_; }
  // States how the products that were formed relate to each other. Call it once, at the end.
  void relateProducts();

 private:
  using Factors = SmallVector<Unknown, 3>;  // sorted

  struct Definition {
    Owners owners;
    Interval values;
    Factors factors;  // of a product; any other unknown is its own only factor
  };

  Linear asFactor(const Linear& expression);
  Linear productOf(const Factors& factors);

  IntegerSystem facts_;
  SmallVector<Definition, 32> unknowns_;
  std::map<Linear, std::map<Linear, Linear>> flips_;  // by the uniform operand, then the other
  std::map<Linear, Linear> factors_;
  std::map<Factors, Linear> products_;
  std::map<std::pair<Linear, Linear>, Linear> quotients_;
};

}  // namespace cocl
