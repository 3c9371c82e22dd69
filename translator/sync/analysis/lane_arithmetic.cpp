#include "translator/sync/analysis/lane_arithmetic.h"

namespace cocl {
namespace {

constexpr int64_t kUnbounded = Interval::kUnbounded;
constexpr size_t kMostFactors = 3;
constexpr size_t kMostTerms = 24;

bool isBounded(int64_t limit) { return std::abs(limit) < kUnbounded; }

Interval scaled(Interval values, int64_t factor) {
  const auto scale = [&](int64_t limit, int64_t otherwise) {
    return isBounded(limit) && isBounded(factor) && isBounded(limit * factor) ? limit * factor : otherwise;
  };
  if (factor < 0) std::swap(values.low, values.high);
  return {scale(values.low, -kUnbounded), scale(values.high, kUnbounded)};
}

}  // namespace

Linear LaneArithmetic::newUnknown(Owners owners, Interval values) {
  const Unknown unknown = unknowns_.size();
  unknowns_.push_back({owners, values, {unknown}});
  const Linear expression = Linear::of(unknown);
  if (isBounded(values.low)) facts_.define(expression, {{atMost(values.low, expression)}});
  if (isBounded(values.high)) facts_.define(expression, {{atMost(expression, values.high)}});
  return expression;
}

Owners LaneArithmetic::ownersOf(const Linear& expression) const {
  Owners owners = kUniform;
  for (const Linear::Term& term : expression.terms()) owners |= unknowns_[term.first].owners;
  return owners;
}

Interval LaneArithmetic::intervalOf(const Linear& expression) const {
  if (!isBounded(expression.constant())) return {};
  const auto add = [](int64_t a, int64_t b, int64_t otherwise) {
    return isBounded(a) && isBounded(b) && isBounded(a + b) ? a + b : otherwise;
  };
  Interval sum{expression.constant(), expression.constant()};
  for (const auto& [unknown, factor] : expression.terms()) {
    const Interval term = scaled(unknowns_[unknown].values, factor);
    sum = {add(sum.low, term.low, -kUnbounded), add(sum.high, term.high, kUnbounded)};
  }
  return sum;
}

Linear LaneArithmetic::productOf(const Factors& factors) {
  if (factors.size() <= 1) return factors.empty() ? Linear(1) : Linear::of(factors.front());
  if (const auto found = products_.find(factors); found != products_.end()) return found->second;
  Owners owners = kUniform;
  Interval values{.low = 0};
  for (const Unknown factor : factors) {
    owners |= unknowns_[factor].owners;
    if (unknowns_[factor].values.low < 0) values = {};
  }
  const Linear product = newUnknown(owners, values);
  unknowns_.back().factors = factors;
  return products_[factors] = product;
}

// A remainder is a sum, `x - quotient * divisor`. As a factor it gets an unknown of its own, or relateProducts would
// see only the products of its terms.
Linear LaneArithmetic::asFactor(const Linear& expression) {
  const auto isQuotient = [&](const Linear::Term& term) {
    return is_contained(make_second_range(quotients_), Linear::of(term.first));
  };
  if (expression.terms().size() < 2 || ownersOf(expression) == kUniform || none_of(expression.terms(), isQuotient))
    return expression;
  const auto [entry, isNew] = factors_.try_emplace(expression);
  if (isNew) {
    entry->second = newUnknown(ownersOf(expression), intervalOf(expression));
    facts_.define(entry->second, {equal(entry->second, expression)});
  }
  return entry->second;
}

std::optional<Linear> LaneArithmetic::multiply(const Linear& first, const Linear& second) {
  const Linear left = second.isConstant() ? first : asFactor(first);
  const Linear right = first.isConstant() ? second : asFactor(second);
  if (left.terms().size() * right.terms().size() > kMostTerms) return std::nullopt;
  Linear result = left * right.constant() + (right - right.constant()) * left.constant();
  for (const auto& [one, oneFactor] : left.terms()) {
    for (const auto& [other, otherFactor] : right.terms()) {
      Factors factors = unknowns_[one].factors;
      append_range(factors, unknowns_[other].factors);
      if (factors.size() > kMostFactors) return std::nullopt;
      llvm::sort(factors);
      result = result + productOf(factors) * oneFactor * otherFactor;
    }
  }
  return result;
}

Linear LaneArithmetic::divide(const Linear& dividend, int64_t divisor) {
  // Whole multiples of the divisor need no new unknown.
  Linear whole = divideFloorSigned(dividend.constant(), divisor);
  for (const auto& [unknown, factor] : dividend.terms()) {
    if (factor % divisor == 0) whole = whole + Linear::of(unknown) * (factor / divisor);
  }
  const Linear rest = dividend - whole * divisor;
  const auto divided = [&](int64_t limit) { return isBounded(limit) ? divideFloorSigned(limit, divisor) : limit; };
  const Interval values = intervalOf(rest);
  const Interval quotients{divided(values.low), divided(values.high)};
  if (quotients.low == quotients.high) return whole + quotients.low;
  const auto [entry, isNew] = quotients_.try_emplace({rest, divisor});
  if (isNew) {
    entry->second = newUnknown(ownersOf(rest), quotients);
    facts_.define(entry->second, {{atMost(entry->second * divisor, rest), below(rest, (entry->second + 1) * divisor)}});
  }
  return whole + entry->second;
}

std::optional<std::pair<Linear, Linear>> LaneArithmetic::divideByUnknown(const Linear& dividend,
                                                                         const Linear& divisor) {
  const auto [entry, isNew] = quotients_.try_emplace({dividend, divisor});
  if (isNew) entry->second = newUnknown(ownersOf(dividend) | ownersOf(divisor));
  const auto multiple = multiply(entry->second, divisor);
  if (!multiple) return std::nullopt;
  const Linear remainder = dividend - *multiple;
  const Alternatives meaning{{atMost(0, remainder), below(remainder, divisor)}, {atMost(divisor, 0)}};
  facts_.define(entry->second, meaning);
  for (const Linear::Term& term : multiple->terms()) facts_.define(Linear::of(term.first), meaning);
  return std::pair(entry->second, remainder);
}

// An exclusive or with a uniform mask is one-to-one and its own inverse. That is enough to tell apart the pairs of
// threads in a sorting network.
std::optional<Linear> LaneArithmetic::flipBits(const Linear& left, const Linear& right) {
  if (ownersOf(right) != kUniform) return ownersOf(left) == kUniform ? flipBits(right, left) : std::nullopt;
  if (ownersOf(left) == kUniform) return std::nullopt;
  std::map<Linear, Linear>& flipped = flips_[right];
  if (const auto found = flipped.find(left); found != flipped.end()) return found->second;
  const Linear result = newUnknown(ownersOf(left));
  const auto bothOrNeither = [&](const Linear& a, const Linear& b, const Linear& c, const Linear& d) {
    Alternatives cases = both({equal(a, b)}, {equal(c, d)});
    append_range(cases, both(unequal(a, b), unequal(c, d)));
    facts_.define(result, cases);
  };
  for (const auto& [other, otherResult] : flipped) {
    bothOrNeither(left, other, result, otherResult);
    bothOrNeither(left, otherResult, result, other);
  }
  return flipped[left] = result;
}

// Two multiples of a uniform size, such as the starts of two rows, are equal or at least that size apart.
void LaneArithmetic::relateProducts() {
  struct Multiple {
    Linear count;
    Linear product;
  };
  std::map<Factors, SmallVector<Multiple>> bySize;
  for (const auto& [factors, product] : products_) {
    if (ownersOf(product) == kUniform && factors.size() > 2) continue;
    for (const auto [index, count] : enumerate(factors)) {
      Factors size = factors;
      size.erase(size.begin() + index);
      if (all_of(size, [&](Unknown factor) { return unknowns_[factor].owners == kUniform; }))
        bySize[size].push_back({Linear::of(count), product});
    }
  }
  const auto relate = [&](const Linear& size, const Multiple& a, const Multiple& b) {
    Inequalities same = equal(a.count, b.count);
    append_range(same, equal(a.product, b.product));
    Alternatives cases{same,
                       {below(a.count, b.count), atMost(a.product + size, b.product)},
                       {below(b.count, a.count), atMost(b.product + size, a.product)}};
    if (intervalOf(size).low < 0) cases.push_back({below(size, 0)});
    facts_.define(a.product, cases);
  };
  for (const auto& [size, multiples] : bySize) {
    for (const auto [index, one] : enumerate(multiples)) {
      for (const Multiple& other : drop_begin(multiples, index + 1)) {
        if (ownersOf(one.count) != ownersOf(other.count)) relate(productOf(size), one, other);
      }
    }
  }
  for (const auto& [size, multiples] : bySize) {
    for (const Multiple& one : multiples) relate(productOf(size), one, {});
  }
}

}  // namespace cocl
