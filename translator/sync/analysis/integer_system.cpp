// Unknowns are eliminated one by one, as in the Omega test (Pugh, Supercomputing 1991): an equality is solved exactly
// by Euclid's steps, and otherwise each lower bound of an unknown is paired with each upper bound. Every step keeps all
// solutions, so a contradiction at the end proves that there were none.
#include "translator/sync/analysis/integer_system.h"

#include <llvm/ADT/IntEqClasses.h>

#include <numeric>

namespace cocl {
namespace {

// Marks a number whose magnitude is at least this. Like a NaN, it propagates through all arithmetic.
constexpr int64_t kOverflow = int64_t{1} << 56;
constexpr size_t kMostInequalities = 200;
constexpr uint64_t kMostWork = 30000;  // inequalities that one query may examine

int64_t sum(int64_t a, int64_t b) {
  return a == kOverflow || b == kOverflow || std::abs(a + b) >= kOverflow ? kOverflow : a + b;
}

int64_t product(int64_t a, int64_t b) {
  int64_t result = 0;
  const bool overflows =
      a == kOverflow || MulOverflow(a, b, result) != 0 || result >= kOverflow || result <= -kOverflow;
  return overflows ? kOverflow : result;
}

using Rows = std::vector<Linear>;

// Tightens and sorts the rows, and keeps only the strongest of those with the same terms. Returns false on a
// contradiction.
bool normalize(Rows& rows) {
  llvm::erase_if(rows, [](const Linear& row) { return row.hasOverflowed(); });
  if (any_of(rows, [](const Linear& row) { return row.isConstant() && row.constant() < 0; })) return false;
  llvm::erase_if(rows, [](const Linear& row) { return row.isConstant(); });
  for (Linear& row : rows) row = row.tightened();
  llvm::sort(rows);
  rows.erase(llvm::unique(rows, [](const Linear& a, const Linear& b) { return a.terms() == b.terms(); }), rows.end());
  return true;
}

// Looks for two opposite inequalities that together say `e == 0`, and returns e. Returns a negative constant if the two
// contradict each other.
std::optional<Linear> findEquality(const Rows& rows) {
  for (const Linear& row : rows) {
    if (row.terms().front().second < 0) continue;
    const Linear opposite = row * -1;
    const auto found = std::lower_bound(rows.begin(), rows.end(), opposite - kOverflow / 2);
    if (found == rows.end() || found->terms() != opposite.terms()) continue;
    const int64_t room = row.constant() + found->constant();
    if (room <= 0) return room == 0 ? row : Linear(room);
  }
  return std::nullopt;
}

// Eliminates one unknown with the equality `zero == 0`. Each substitution shrinks the equality's factors, as in
// Euclid's algorithm. They have no common divisor, so one ends up as 1, and its unknown can be solved for.
void solveEquality(Rows& rows, Linear zero) {
  while (!zero.hasOverflowed()) {
    const auto [unknown, least] =
        *min_element(zero.terms(), [](auto a, auto b) { return std::abs(a.second) < std::abs(b.second); });
    Linear change = zero * -least;
    if (std::abs(least) != 1) {
      change = 0;
      for (const auto& [other, factor] : zero.terms()) {
        if (other != unknown) change = change - Linear::of(other) * (factor / least);
      }
    }
    for (Linear& row : rows) {
      if (const int64_t factor = row.factorOf(unknown)) row = row + change * factor;
    }
    if (std::abs(least) == 1) return;
    zero = zero + change * least;
  }
}

// Chooses the unknown to eliminate next. Pairing lower with upper bounds forgets that the unknown is an integer, unless
// it has the factor 1 in all bounds of one side. So such unknowns come first, and then those that add the fewest rows.
Unknown chooseUnknown(const Rows& rows) {
  struct Bounds {
    std::array<int, 2> counts{};
    std::array<bool, 2> areScaled{};
  };
  SmallMapVector<Unknown, Bounds, 32> unknowns;
  for (const Linear& row : rows) {
    for (const auto& [unknown, factor] : row.terms()) {
      Bounds& bounds = unknowns[unknown];
      ++bounds.counts[factor < 0 ? 1 : 0];
      bounds.areScaled[factor < 0 ? 1 : 0] |= std::abs(factor) != 1;
    }
  }
  const auto costOf = [](const Bounds& bounds) {
    const auto [lower, upper] = bounds.counts;
    return std::pair(bounds.areScaled[0] && bounds.areScaled[1], (lower * upper) - lower - upper);
  };
  return min_element(unknowns, [&](const auto& a, const auto& b) { return costOf(a.second) < costOf(b.second); })
      ->first;
}

Rows withoutUnknown(const Rows& rows, Unknown unknown) {
  Rows rest;
  for (const Linear& lower : rows) {
    const int64_t factor = lower.factorOf(unknown);
    if (factor == 0) rest.push_back(lower);
    if (factor <= 0) continue;
    for (const Linear& upper : rows) {
      if (const int64_t other = upper.factorOf(unknown); other < 0) rest.push_back(lower * -other + upper * factor);
    }
  }
  return rest;
}

Rows with(Rows rows, const Inequalities& more) {
  append_range(rows, more);
  return rows;
}

class Search {
 public:
  [[nodiscard]] uint64_t work() const { return work_; }

  // Whether no choice of one alternative from each disjunction has a solution. Most disjunctions have no bearing on the
  // proof, so those with a single feasible alternative are resolved first, and only then does the search branch. It
  // branches on the last one first, because the last ones define the addresses and so decide the most.
  bool refutes(Rows rows, std::vector<Alternatives> choices) {
    if (!normalize(rows) || isContradictory(rows)) return true;
    for (size_t next = 0; next < choices.size();) {
      if (work_ > kMostWork) return false;
      llvm::erase_if(choices[next], [&](const Inequalities& one) { return isContradictory(with(rows, one)); });
      if (choices[next].empty()) return true;
      if (choices[next].size() == 1) {
        append_range(rows, choices[next].front());
        choices.erase(choices.begin() + static_cast<ptrdiff_t>(next));
      } else {
        ++next;
      }
    }
    if (choices.empty()) return false;
    const Alternatives last = std::move(choices.back());
    choices.pop_back();
    return all_of(last, [&](const Inequalities& one) { return refutes(with(rows, one), choices); });
  }

 private:
  bool isContradictory(Rows rows) {
    while (normalize(rows)) {
      work_ += rows.size();
      if (rows.empty() || rows.size() > kMostInequalities) return false;
      if (const auto zero = findEquality(rows)) {
        if (zero->isConstant()) return true;
        solveEquality(rows, *zero);
      } else {
        rows = withoutUnknown(rows, chooseUnknown(rows));
      }
    }
    return true;
  }

  uint64_t work_ = 0;
};

SmallVector<Unknown> unknownsIn(const Alternatives& alternatives) {
  SmallVector<Unknown> unknowns;
  for (const Inequalities& alternative : alternatives) {
    for (const Linear& expression : alternative) append_range(unknowns, make_first_range(expression.terms()));
  }
  return unknowns;
}

// The alternatives that are not plainly false. Returns nothing if one is plainly true, since the disjunction then
// constrains nothing.
std::optional<Alternatives> openAlternatives(const Alternatives& alternatives) {
  Alternatives open;
  for (const Inequalities& alternative : alternatives) {
    Rows rows(alternative.begin(), alternative.end());
    if (!normalize(rows)) continue;
    if (rows.empty()) return std::nullopt;
    open.emplace_back(rows.begin(), rows.end());
  }
  return open;
}

}  // namespace

Linear Linear::of(Unknown unknown) {
  Linear expression;
  expression.terms_.emplace_back(unknown, 1);
  return expression;
}

int64_t Linear::factorOf(Unknown unknown) const {
  const auto* term = find_if(terms_, [&](const Term& candidate) { return candidate.first == unknown; });
  return term == terms_.end() ? 0 : term->second;
}

Linear operator+(const Linear& left, const Linear& right) {
  Linear result(sum(left.constant_, right.constant_));
  const auto* next = right.terms_.begin();
  for (auto [unknown, factor] : left.terms_) {
    for (; next != right.terms_.end() && next->first < unknown; ++next) result.terms_.push_back(*next);
    if (next != right.terms_.end() && next->first == unknown) factor = sum(factor, (next++)->second);
    if (factor != 0) result.terms_.emplace_back(unknown, factor);
  }
  result.terms_.append(next, right.terms_.end());
  return result;
}

Linear operator*(const Linear& expression, int64_t factor) {
  if (factor == 0) return {};
  Linear result = expression;
  result.constant_ = product(expression.constant_, factor);
  for (Linear::Term& term : result.terms_) term.second = product(term.second, factor);
  return result;
}

bool Linear::hasOverflowed() const {
  return constant_ == kOverflow || any_of(terms_, [](const Term& term) { return term.second == kOverflow; });
}

Linear Linear::tightened() const {
  int64_t divisor = 0;
  for (const Term& term : terms_) divisor = std::gcd(divisor, term.second);
  Linear result = *this;
  if (divisor <= 1) return result;
  for (Term& term : result.terms_) term.second /= divisor;
  result.constant_ = divideFloorSigned(constant_, divisor);
  return result;
}

Alternatives both(const Alternatives& left, const Alternatives& right) {
  Alternatives pairs;
  for (const Inequalities& one : left) {
    for (const Inequalities& other : right) append_range(pairs.emplace_back(one), other);
  }
  return pairs;
}

void IntegerSystem::define(const Linear& unknown, const Alternatives& meaning) {
  meaningsOf_[unknown.terms().front().first].push_back(meanings_.size());
  meanings_.push_back(meaning);
}

SmallVector<const Alternatives*> IntegerSystem::relevantFacts() const {
  SmallVector<const Alternatives*> facts(make_pointer_range(required_));
  SmallDenseSet<Unknown, 32> seen;
  for (size_t next = 0; next < facts.size(); ++next) {
    for (const Unknown unknown : unknownsIn(*facts[next])) {
      if (!seen.insert(unknown).second) continue;
      for (const size_t meaning : meaningsOf_.lookup(unknown)) facts.push_back(&meanings_[meaning]);
    }
  }
  return facts;
}

// Facts that share no unknown, even through others, are separate problems.
bool IntegerSystem::mayHaveSolution(uint64_t& work) const {
  std::vector<Alternatives> facts;
  IntEqClasses linked;
  for (const Alternatives* fact : relevantFacts()) {
    const auto open = openAlternatives(*fact);
    if (!open || is_contained(facts, *open)) continue;
    if (open->empty()) return false;
    const SmallVector<Unknown> unknowns = unknownsIn(facts.emplace_back(*open));
    linked.grow(*max_element(unknowns) + 1);
    for (const Unknown unknown : unknowns) linked.join(unknowns.front(), unknown);
  }
  MapVector<Unknown, std::pair<Rows, std::vector<Alternatives>>> problems;
  for (const Alternatives& fact : facts) {
    auto& [rows, choices] = problems[linked.findLeader(unknownsIn(fact).front())];
    fact.size() == 1 ? append_range(rows, fact.front()) : choices.push_back(fact);
  }
  Search search;
  const bool isRefuted =
      any_of(make_second_range(problems), [&](const auto& one) { return search.refutes(one.first, one.second); });
  work += search.work();
  return !isRefuted;
}

}  // namespace cocl
