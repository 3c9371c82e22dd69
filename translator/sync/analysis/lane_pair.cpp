// Each value becomes a linear expression over unknowns: the lanes' thread indices, the iteration numbers of loops, and
// whatever cannot be followed further. An unknown belongs to one lane unless its value is provably the same in both.
// The branches that lead to each lane's basic block become constraints.
//
// Sums and small multiples of 32 bits or more are taken not to wrap. An index that wraps leaves its array, and a hash
// multiplies by a large constant, which gives an unknown.
#include "translator/sync/analysis/lane_pair.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/ConstantRange.h>
#include <llvm/Support/KnownBits.h>

#include "translator/library/sync/sync_operation.h"
#include "translator/sync/analysis/guards.h"

namespace cocl {
namespace {

using namespace PatternMatch;  // NOLINT(google-build-using-namespace)

constexpr unsigned kDeepestValue = 24;
constexpr unsigned kDeepestCondition = 2;
constexpr size_t kMostGuards = 12;
constexpr unsigned kMostPredecessors = 16;
constexpr unsigned kMostChoices = 3;
constexpr unsigned kIndexBits = 32;
constexpr unsigned kLargestShift = 24;
constexpr int64_t kLargestFactor = int64_t{1} << 20;
constexpr std::array kBothLanes = {kFirstLane, kSecondLane};

unsigned bitsOf(const Value& value) {
  return value.getType()->isPointerTy() ? 64 : value.getType()->getScalarSizeInBits();
}

bool isModest(const Linear& expression) {
  return std::abs(expression.constant()) < Interval::kUnbounded &&
         all_of(expression.terms(), [](const Linear::Term& term) { return std::abs(term.second) <= kLargestFactor; });
}

bool isWithin(Interval values, const APInt& most) {
  return values.low >= 0 && values.high < Interval::kUnbounded && most.uge(values.high);
}

Interval knownValuesOf(const Value& value, const DataLayout& layout) {
  if (!value.getType()->isIntegerTy() || bitsOf(value) > 64) return {};
  if (bitsOf(value) == 1) return {0, 1};
  const ConstantRange range = ConstantRange::fromKnownBits(computeKnownBits(&value, layout), true)
                                  .intersectWith(computeConstantRange(&value, true), ConstantRange::Signed);
  if (range.isEmptySet()) return {};
  return {std::clamp(range.getSignedMin().getSExtValue(), -Interval::kUnbounded, Interval::kUnbounded - 1),
          std::clamp(range.getSignedMax().getSExtValue(), 1 - Interval::kUnbounded, Interval::kUnbounded)};
}

}  // namespace

LanePair::LanePair(const KernelFacts& kernel, LaneLayout layout, const BasicBlock& first, const BasicBlock& second,
                   IterationDistance distance)
    : kernel_(kernel), blocks_{&first, &second}, distance_(distance) {
  constrainIndices(layout);
}

void LanePair::constrainIndices(LaneLayout layout) {
  IntegerSystem& facts = arithmetic_.facts();
  const auto unknown = [&](Owners owners, int64_t low, int64_t high) {
    return arithmetic_.newUnknown(owners, {low, high});
  };
  blockSize_[0] = layout == LaneLayout::WholeWarps ? unknown(kUniform, 1, kLargestBlock / kLanes) * kLanes
                                                   : unknown(kUniform, 1, kLargestBlock);
  for (const unsigned dimension : {1U, 2U}) {
    const bool isUsed = layout != LaneLayout::OneRow && kernel_.readsIndex[dimension];
    blockSize_[dimension] = unknown(kUniform, 1, kLargestBlock);
    for (const Owners lane : kBothLanes) {
      Linear& index = indices_[lane - 1][dimension];
      if (!isUsed) continue;
      const bool differs = layout == LaneLayout::DifferentRows;
      index = differs || lane == kFirstLane ? unknown(differs ? lane : kUniform, 0, kLargestBlock - 1)
                                            : indices_[0][dimension];
      facts.require(below(index, blockSize_[dimension]));
    }
  }

  const Linear warpStart = unknown(kUniform, 0, (kLargestBlock / kLanes) - 1) * kLanes;
  const bool isAligned = layout == LaneLayout::OneRow || layout == LaneLayout::WholeWarps;
  for (const Owners lane : kBothLanes) {
    auto& [x, y, z] = indices_[lane - 1];
    const Linear rank = warpStart + unknown(lane, 0, kLanes - 1);
    x = isAligned ? rank : unknown(lane, 0, kLargestBlock - 1);
    facts.require(below(x, blockSize_[0]));
    if (isAligned) continue;
    if (kernel_.rowsAreInOneWarp) facts.requireAll({below(rank, kLanes), below(blockSize_[0], kLanes)});
    const Linear row = y + arithmetic_.multiply(z, blockSize_[1]).value_or(0);
    facts.requireAll(equal(rank, x + arithmetic_.multiply(row, blockSize_[0]).value_or(0)));
    if (layout == LaneLayout::DifferentRows && lane == kSecondLane) {
      const auto& [otherX, otherY, otherZ] = indices_[0];
      const Linear otherRow = otherY + arithmetic_.multiply(otherZ, blockSize_[1]).value_or(0);
      const Linear start = arithmetic_.multiply(row, blockSize_[0]).value_or(0);
      const Linear otherStart = arithmetic_.multiply(otherRow, blockSize_[0]).value_or(0);
      facts.requireOneOf({{below(row, otherRow), atMost(start + blockSize_[0], otherStart)},
                          {below(otherRow, row), atMost(otherStart + blockSize_[0], start)}});
    }
  }
  if (layout != LaneLayout::DifferentRows) facts.requireOneOf(unequal(indices_[0][0], indices_[1][0]));
}

std::array<int64_t, 3> LanePair::stridesOf(const Linear& expression, Owners lane) const {
  std::array<int64_t, 3> strides{};
  for (auto [stride, index] : zip(strides, indices_[lane - 1]))
    stride = index.isConstant() ? 0 : expression.factorOf(index.terms().back().first);
  return strides;
}

Linear LanePair::distanceWith(const std::array<int64_t, 3>& strides) const {
  Linear difference;
  for (const auto [stride, first, second] : zip(strides, indices_[0], indices_[1]))
    difference = difference + (second - first) * stride;
  return difference;
}

bool LanePair::isPossible(uint64_t& work) {
  std::vector<Alternatives> guards;
  for (const Owners lane : kBothLanes) {
    const SmallVector<Guard> all = guardsOf(*blocks_[lane - 1], kernel_.dominators);
    for (const auto& [condition, holds] : ArrayRef(all).take_front(kMostGuards))
      guards.push_back(casesOf(*condition, holds, lane));
  }
  for (const Alternatives& cases : concat<Alternatives>(guards, loopBounds_)) arithmetic_.facts().requireOneOf(cases);
  arithmetic_.relateProducts();
  return arithmetic_.facts().mayHaveSolution(work);
}

bool LanePair::isSameIteration(const Loop* loop) const {
  return !loop || (loop->contains(blocks_[0]) && loop->contains(blocks_[1]) &&
                   !(distance_.loop && distance_.loop->contains(loop)));
}

bool LanePair::isUniform(const Value& value) const {
  const auto* instruction = dyn_cast<Instruction>(&value);
  return !instruction || (!kernel_.divergence.instructions.contains(instruction) &&
                          isSameIteration(kernel_.loops.getLoopFor(instruction->getParent())));
}

// The number of the iteration that the lane is in, counted from 0.
Linear LanePair::iterationOf(const Loop& loop, Owners lane) {
  if (&loop == distance_.loop && lane == kSecondLane && !distance_.exceedsOne) return iterationOf(loop, kFirstLane) + 1;
  const bool isShared = isSameIteration(&loop) || (&loop == distance_.loop && lane == kFirstLane);
  const auto [entry, isNew] = iterations_.try_emplace({&loop, isShared ? kUniform : lane});
  if (isNew) entry->second = arithmetic_.newUnknown(isShared ? kUniform : lane, {.low = 0});
  if (&loop == distance_.loop && lane == kSecondLane) return iterationOf(loop, kFirstLane) + 2 + entry->second;
  return entry->second;
}

// An expression that equals the value modulo 2^n, where n is the value's width.
Linear LanePair::congruentTo(Value& value, Owners lane) {
  if (const auto found = values_.find({&value, lane}); found != values_.end()) return found->second;
  std::optional<Linear> expression;
  if (depth_ < kDeepestValue && value.getType()->isIntOrPtrTy() && bitsOf(value) <= 64) {
    ++depth_;
    expression = compute(value, lane);
    --depth_;
  }
  if (!expression || !isModest(*expression)) expression = unknownFor(value, lane);
  return values_[{&value, lane}] = *expression;
}

Linear LanePair::valueOf(Value& value, Owners lane) {
  Linear expression = congruentTo(value, lane);
  if (bitsOf(value) >= kIndexBits) return expression;
  const int64_t half = int64_t{1} << (bitsOf(value) - 1);
  return arithmetic_.modulo(expression + half, 2 * half) - half;
}

// The value as an unsigned number. If it is negative and has 32 bits or more, it is only known to exceed every index.
Linear LanePair::unsignedValueOf(Value& value, Owners lane) {
  Linear expression = congruentTo(value, lane);
  if (bitsOf(value) < kIndexBits) return arithmetic_.modulo(expression, int64_t{1} << bitsOf(value));
  if (arithmetic_.intervalOf(expression).low >= 0 || knownValuesOf(value, blocks_[0]->getDataLayout()).low >= 0)
    return expression;
  const auto [entry, isNew] = results_.try_emplace({Instruction::ZExt, {expression}});
  if (isNew) {
    entry->second = arithmetic_.newUnknown(arithmetic_.ownersOf(expression), {.low = 0});
    arithmetic_.facts().define(entry->second, {equal(entry->second, expression),
                                               {below(expression, 0), atMost(Interval::kUnbounded, entry->second)}});
  }
  return entry->second;
}

std::optional<Linear> LanePair::compute(Value& value, Owners lane) {
  if (const auto* constant = dyn_cast<ConstantInt>(&value)) {
    return constant->getValue().isSignedIntN(kIndexBits) ? std::optional<Linear>(constant->getSExtValue())
                                                         : std::nullopt;
  }
  if (const auto dimension = dimensionOf(value, Builtin::LocalId)) {
    hasReadRow_ |= *dimension != 0;
    return indices_[lane - 1][*dimension];
  }
  if (const auto dimension = dimensionOf(value, Builtin::LocalSize)) return blockSize_[*dimension];
  if (auto* address = dyn_cast<GEPOperator>(&value)) return computeAddress(*address, lane);
  if (auto* operation = dyn_cast<BinaryOperator>(&value)) return computeBinary(*operation, lane);
  if (auto* phi = dyn_cast<PHINode>(&value))
    return kernel_.loops.isLoopHeader(phi->getParent()) ? computeRecurrence(*phi, lane) : computeJoin(*phi, lane);
  if (isa<SelectInst, MinMaxIntrinsic>(value)) return computeChoice(cast<Instruction>(value), lane);
  const auto operand = [&]() -> Value& { return *cast<User>(value).getOperand(0); };
  switch (Operator::getOpcode(&value)) {
    case Instruction::ZExt:
      return bitsOf(operand()) >= kIndexBits && cast<Instruction>(value).hasNonNeg() ? valueOf(operand(), lane)
                                                                                     : unsignedValueOf(operand(), lane);
    case Instruction::SExt:
    case Instruction::IntToPtr: return valueOf(operand(), lane);
    case Instruction::Trunc:
    case Instruction::Freeze:
    case Instruction::PtrToInt:
    case Instruction::AddrSpaceCast: return congruentTo(operand(), lane);
    default: return std::nullopt;
  }
}

std::optional<Linear> LanePair::computeAddress(GEPOperator& address, Owners lane) {
  const DataLayout& layout = blocks_[0]->getDataLayout();
  APInt offset(layout.getIndexTypeSizeInBits(address.getType()), 0);
  SmallMapVector<Value*, APInt, 4> terms;
  if (!address.collectOffset(layout, offset.getBitWidth(), terms, offset) || !offset.isSignedIntN(kIndexBits))
    return std::nullopt;
  Linear expression = congruentTo(*address.getPointerOperand(), lane) + offset.getSExtValue();
  for (auto [index, scale] : terms) {
    // An index that is used is small, so it does not matter how it was widened.
    if (isa<ZExtInst>(index) && bitsOf(*cast<User>(index)->getOperand(0)) >= kIndexBits)
      index = cast<User>(index)->getOperand(0);
    expression = expression + valueOf(*index, lane) * scale.getSExtValue();
  }
  return expression;
}

std::optional<Linear> LanePair::computeBinary(BinaryOperator& operation, Owners lane) {
  Value& left = *operation.getOperand(0);
  Value& right = *operation.getOperand(1);
  if (match(&operation, m_AddLike(m_Value(), m_Value()))) return congruentTo(left, lane) + congruentTo(right, lane);
  if (operation.getOpcode() == Instruction::Sub) return congruentTo(left, lane) - congruentTo(right, lane);
  if (operation.getOpcode() == Instruction::Mul)
    return arithmetic_.multiply(congruentTo(left, lane), congruentTo(right, lane));
  if (const APInt* constant = nullptr; match(&right, m_APInt(constant)))
    return computeWithConstant(operation, *constant, lane);

  if (operation.getOpcode() == Instruction::Xor && bitsOf(operation) == kIndexBits)
    return arithmetic_.flipBits(congruentTo(left, lane), congruentTo(right, lane));

  Value* dividend = &left;
  Value* divisor = &right;
  // `x & (size - 1)`, where the optimiser has cut the -1 down to the bits that x may have.
  const APInt* ones = nullptr;
  const bool masks = match(&operation, m_c_And(m_Add(m_Value(divisor), m_LowBitMask(ones)), m_Value(dividend))) &&
                     isKnownToBeAPowerOfTwo(divisor, blocks_[0]->getDataLayout(), true) &&
                     (ones->isAllOnes() || isWithin(arithmetic_.intervalOf(valueOf(*dividend, lane)), *ones));
  if (!masks && !operation.isIntDivRem()) return std::nullopt;
  if (!masks) std::tie(dividend, divisor) = std::pair(&left, &right);
  const bool isSigned = is_contained({Instruction::SDiv, Instruction::SRem}, operation.getOpcode());
  if (bitsOf(operation) < kIndexBits || (isSigned && arithmetic_.intervalOf(valueOf(left, lane)).low < 0))
    return std::nullopt;
  const auto results = arithmetic_.divideByUnknown(unsignedValueOf(*dividend, lane), valueOf(*divisor, lane));
  if (!results) return std::nullopt;
  return is_contained({Instruction::SDiv, Instruction::UDiv}, operation.getOpcode()) ? results->first : results->second;
}

std::optional<Linear> LanePair::computeWithConstant(BinaryOperator& operation, const APInt& constant, Owners lane) {
  Value& left = *operation.getOperand(0);
  if (!constant.isSignedIntN(kIndexBits + 1)) return std::nullopt;
  const int64_t number = constant.getSExtValue();
  const auto power = [](uint64_t exponent) { return int64_t{1} << exponent; };
  if (operation.isShift() ? constant.ugt(kLargestShift) : operation.isIntDivRem() && number <= 0) return std::nullopt;

  // The value's bits that are set in the mask, one run at a time.
  const auto bitsIn = [&](APInt mask) -> std::optional<Linear> {
    const Linear whole = congruentTo(left, lane);
    const auto bitsFrom = [&](unsigned bit) { return arithmetic_.divide(whole, power(bit)) * power(bit); };
    Linear bits;
    for (unsigned runs = 0; !mask.isZero(); ++runs) {
      const unsigned low = mask.countr_zero();
      const unsigned high = low + mask.lshr(low).countr_one();
      if (runs == 2 || low > kLargestShift) return std::nullopt;
      bits = bits + bitsFrom(low);
      if (high <= kLargestShift && high < mask.getBitWidth()) bits = bits - bitsFrom(high);
      // A run that ends higher up is of use only if the value stays below its end.
      const Interval values = arithmetic_.intervalOf(whole);
      if (high > kLargestShift && high < mask.getBitWidth() && (values.low < 0 || values.high > power(kLargestShift)))
        return std::nullopt;
      mask.clearLowBits(high);
    }
    return bits;
  };
  switch (operation.getOpcode()) {
    case Instruction::Shl: return congruentTo(left, lane) * power(number);
    case Instruction::AShr: return arithmetic_.divide(valueOf(left, lane), power(number));
    case Instruction::LShr: return arithmetic_.divide(unsignedValueOf(left, lane), power(number));
    case Instruction::UDiv: return arithmetic_.divide(unsignedValueOf(left, lane), number);
    case Instruction::URem: return arithmetic_.modulo(unsignedValueOf(left, lane), number);
    case Instruction::SDiv:
    case Instruction::SRem: {
      // These round towards zero.
      const Linear dividend = valueOf(left, lane);
      Linear quotient = arithmetic_.divide(dividend, number);
      if (arithmetic_.intervalOf(dividend).low < 0) {
        const auto [entry, isNew] = results_.try_emplace({Instruction::SDiv, {dividend, number}});
        if (isNew) entry->second = arithmetic_.newUnknown(arithmetic_.ownersOf(dividend));
        const Linear rest = dividend - entry->second * number;
        arithmetic_.facts().define(entry->second, {{dividend, rest, below(rest, number)},
                                                   {below(dividend, 0), atMost(rest, 0), below(-number, rest)}});
        quotient = entry->second;
      }
      return operation.getOpcode() == Instruction::SDiv ? quotient : dividend - quotient * number;
    }
    case Instruction::And: return bitsIn(constant);
    case Instruction::Or:
    case Instruction::Xor: {
      const auto shared = bitsIn(constant);
      if (!shared) return std::nullopt;
      return congruentTo(left, lane) + number - *shared * (operation.getOpcode() == Instruction::Or ? 1 : 2);
    }
    default: return std::nullopt;
  }
}

std::optional<Linear> LanePair::computeChoice(Instruction& choice, Owners lane) {
  if (bitsOf(choice) < kIndexBits) return std::nullopt;
  const auto* extreme = dyn_cast<MinMaxIntrinsic>(&choice);
  const Linear one = valueOf(*choice.getOperand(extreme ? 0 : 1), lane);
  const Linear other = valueOf(*choice.getOperand(extreme ? 1 : 2), lane);
  const auto casesFor = [&](bool isOne) {
    if (!extreme) return casesOfChoice(*choice.getOperand(0), isOne, lane);
    return compare(isOne ? extreme->getPredicate() : CmpInst::getInversePredicate(extreme->getPredicate()), one, other);
  };
  Linear result = unknownFor(choice, lane);
  Alternatives cases = both(casesFor(true), {equal(result, one)});
  append_range(cases, both(casesFor(false), {equal(result, other)}));
  arithmetic_.facts().define(result, cases);
  return result;
}

std::optional<Linear> LanePair::computeJoin(PHINode& phi, Owners lane) {
  if (phi.getNumIncomingValues() > kMostPredecessors) return std::nullopt;
  const auto expressions =
      map_to_vector(phi.incoming_values(), [&](Value* incoming) { return congruentTo(*incoming, lane); });
  if (all_equal(expressions)) return expressions.front();
  if (bitsOf(phi) < kIndexBits || expressions.size() > kMostChoices) return std::nullopt;
  Linear result = unknownFor(phi, lane);
  const BasicBlock* fork = kernel_.dominators[phi.getParent()]->getIDom()->getBlock();
  Alternatives cases;
  for (const auto [from, expression] : zip(phi.blocks(), expressions)) {
    Alternatives incoming{equal(result, expression)};
    if (from == fork || from->getSinglePredecessor() == fork) {
      for (const auto& [condition, holds] : guardsOfEdge(*fork, from == fork ? *phi.getParent() : *from))
        incoming = both(incoming, casesOfChoice(*condition, holds, lane));
    }
    append_range(cases, incoming);
  }
  arithmetic_.facts().define(result, cases);
  return result;
}

std::optional<Linear> LanePair::computeRecurrence(PHINode& phi, Owners lane) {
  const Loop* loop = kernel_.loops.getLoopFor(phi.getParent());
  if (!loop->getLoopLatch() || !loop->getLoopPredecessor()) return std::nullopt;
  Value& next = *phi.getIncomingValueForBlock(loop->getLoopLatch());
  const Linear start = congruentTo(*phi.getIncomingValueForBlock(loop->getLoopPredecessor()), lane);
  std::optional<Linear> expression = computeInduction(phi, *loop, lane);

  const APInt* constant = nullptr;
  if (!expression && match(&next, m_c_BinOp(m_Specific(&phi), m_APInt(constant)))) {
    // A uniform value, such as the number of the buffer in use, follows in the second lane's iteration from its value
    // in the first lane's.
    const bool follows = loop == distance_.loop && !distance_.exceedsOne && lane == kSecondLane;
    if (follows && !kernel_.divergence.instructions.contains(&phi)) return congruentTo(next, kFirstLane);
    expression = unknownFor(phi, lane);
    if (bitsOf(phi) >= kIndexBits && cast<User>(next).getOperand(0) == &phi && constant->isStrictlyPositive()) {
      const unsigned opcode = cast<Instruction>(next).getOpcode();
      if (opcode == Instruction::Shl || opcode == Instruction::Mul)
        arithmetic_.facts().define(*expression, {{start, atMost(start, *expression)}, {below(start, 0)}});
      if (is_contained({Instruction::LShr, Instruction::AShr, Instruction::UDiv, Instruction::SDiv}, opcode))
        arithmetic_.facts().define(*expression, {{*expression, atMost(*expression, start)}, {below(start, 0)}});
    }
  }
  if (!expression || bitsOf(phi) < kIndexBits) return expression;

  // In every iteration but the first, the value has passed the test at the loop's latch.
  for (const auto& [condition, holds] : guardsOfEdge(*loop->getLoopLatch(), *loop->getHeader())) {
    CmpPredicate relation;
    Value* limit = nullptr;
    Value* tested = &next;
    Linear value = *expression;
    if (!match(condition, m_c_ICmp(relation, m_Specific(tested), m_Value(limit)))) {
      if (!match(&next, m_Add(m_Specific(&phi), m_APInt(constant))) || !constant->isSignedIntN(kIndexBits) ||
          !match(condition, m_c_ICmp(relation, m_Specific(&phi), m_Value(limit))))
        continue;
      value = value - constant->getSExtValue();
    }
    if (!loop->isLoopInvariant(limit)) continue;
    const CmpInst::Predicate passed = holds ? CmpInst::Predicate(relation) : CmpInst::getInversePredicate(relation);
    const Linear bound = valueOf(*limit, lane);
    Alternatives cases = compare(passed, value, bound);
    // A count that steps by one cannot jump over its limit.
    if (passed == CmpInst::ICMP_NE && match(&next, m_Add(m_Specific(&phi), m_One())))
      cases = {{below(value, bound)}, {atMost(bound, start + (value - *expression))}};
    cases.push_back(equal(*expression, start));
    loopBounds_.push_back(cases);
  }
  return expression;
}

std::optional<Linear> LanePair::computeInduction(PHINode& phi, const Loop& loop, Owners lane) {
  Value& next = *phi.getIncomingValueForBlock(loop.getLoopLatch());
  Value* stride = nullptr;
  Linear step;
  if (match(&next, m_c_Add(m_Specific(&phi), m_Value(stride))) && loop.isLoopInvariant(stride)) {
    step = congruentTo(*stride, lane);
  } else if (auto* address = dyn_cast<GetElementPtrInst>(&next); address && address->getPointerOperand() == &phi &&
                                                                 address->getNumIndices() == 1 &&
                                                                 loop.isLoopInvariant(address->getOperand(1))) {
    const uint64_t bytes = phi.getDataLayout().getTypeAllocSize(address->getSourceElementType());
    step = valueOf(*address->getOperand(1), lane) * static_cast<int64_t>(bytes);
  } else {
    return std::nullopt;
  }
  const auto difference = arithmetic_.multiply(iterationOf(loop, lane), step);
  if (!difference) return std::nullopt;
  return congruentTo(*phi.getIncomingValueForBlock(loop.getLoopPredecessor()), lane) + *difference;
}

Linear LanePair::unknownFor(Value& value, Owners lane) {
  Owners owners = isUniform(value) ? kUniform : lane;
  if (const auto found = unknowns_.find({&value, owners}); found != unknowns_.end()) return found->second;
  const std::pair key(&value, owners);

  // Arithmetic that cannot be followed still gives the same result for the same operands.
  Linear* known = nullptr;
  if (owners != kUniform && isa<BinaryOperator>(value) && value.getType()->isIntegerTy(kIndexBits) &&
      depth_ < kDeepestValue) {
    const auto& operation = cast<BinaryOperator>(value);
    ++depth_;
    std::vector operands{congruentTo(*operation.getOperand(0), lane), congruentTo(*operation.getOperand(1), lane)};
    --depth_;
    owners = arithmetic_.ownersOf(operands[0]) | arithmetic_.ownersOf(operands[1]);
    operands.emplace_back();  // keeps these keys apart from the others in results_
    known = &results_[{operation.getOpcode(), operands}];
    if (!known->isConstant()) return unknowns_[key] = *known;
  }
  const bool isCount = dimensionOf(value, Builtin::GroupId) || dimensionOf(value, Builtin::GroupCount);
  const Linear unknown =
      arithmetic_.newUnknown(owners, isCount ? Interval{.low = 0} : knownValuesOf(value, blocks_[0]->getDataLayout()));
  if (known) *known = unknown;
  return unknowns_[key] = unknown;
}

// For a uniform condition, it only matters that both lanes make the same choice.
Alternatives LanePair::casesOfChoice(Value& condition, bool holds, Owners lane) {
  if (isUniform(condition)) return {equal(unknownFor(condition, lane), holds ? 1 : 0)};
  return casesOf(condition, holds, lane, kDeepestCondition);
}

Alternatives LanePair::casesOf(Value& condition, bool holds, Owners lane, unsigned depth) {
  Value* left = nullptr;
  Value* right = nullptr;
  if (depth < kDeepestCondition && match(&condition, m_LogicalOp(m_Value(left), m_Value(right)))) {
    Alternatives cases = casesOf(*left, holds, lane, depth + 1);
    const Alternatives others = casesOf(*right, holds, lane, depth + 1);
    if (match(&condition, m_LogicalAnd()) == holds) return both(cases, others);
    append_range(cases, others);
    return cases;
  }
  const auto* comparison = dyn_cast<ICmpInst>(&condition);
  if (!comparison || !comparison->getOperand(0)->getType()->isIntegerTy() || bitsOf(*comparison->getOperand(0)) > 64)
    return {equal(unknownFor(condition, lane), holds ? 1 : 0)};
  const CmpInst::Predicate relation = holds ? comparison->getPredicate() : comparison->getInversePredicate();
  const auto operand = [&](unsigned index) {
    Value& value = *comparison->getOperand(index);
    return bitsOf(value) < kIndexBits && !CmpInst::isSigned(relation) ? unsignedValueOf(value, lane)
                                                                      : valueOf(value, lane);
  };
  const Linear first = operand(0);
  return compare(relation, first, operand(1));
}

// `left` and `right` are the operands as signed numbers.
Alternatives LanePair::compare(CmpInst::Predicate relation, const Linear& left, const Linear& right) {
  if (relation == CmpInst::ICMP_EQ) return {equal(left, right)};
  if (relation == CmpInst::ICMP_NE) return unequal(left, right);
  if (ICmpInst::isGT(relation) || ICmpInst::isGE(relation))
    return compare(CmpInst::getSwappedPredicate(relation), right, left);
  const Linear ordered = ICmpInst::isLT(relation) ? below(left, right) : atMost(left, right);
  if (CmpInst::isSigned(relation)) return {{ordered}};
  Alternatives cases{{left, ordered}};
  if (arithmetic_.intervalOf(right).low < 0) cases.push_back({below(right, 0)});
  return cases;
}

}  // namespace cocl
