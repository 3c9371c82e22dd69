// Builds LLVM IR from values that carry a PTX type, so that an opcode is lowered by writing down its formula. It hides
// LLVM's headers from the opcode families.
#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "translator/ptx/instructions/type.h"

namespace llvm {
class BasicBlock;
class IRBuilderBase;
class Value;
}  // namespace llvm

namespace cocl::ptx {

class Builder;

struct Value {
  Builder* builder = nullptr;
  llvm::Value* ir = nullptr;
  Type type;

  // The same bits, as a type of the same width.
  [[nodiscard]] Value as(Type other) const;
  // The same number. Integers wrap; floats round to nearest, or towards zero and saturated when they become integers.
  [[nodiscard]] Value to(Type other) const;
  // Part `index` of the bits, counting from the low end.
  [[nodiscard]] Value part(Type part, int index) const;
};

using Values = std::vector<Value>;

// A value, or a literal that takes the type of the value beside it.
class Term {
 public:
  Term(const Value& value) : term_(value) {}
  Term(double literal) : term_(literal) {}
  Term(std::integral auto literal) : term_(static_cast<int64_t>(literal)) {}

  [[nodiscard]] Value beside(const Term& other) const;

 private:
  std::variant<Value, double, int64_t> term_;
};

// The left operand's type decides the operation. Unlike C's, a shift by the width or more shifts every bit out, and
// each comparison, != included, is false for a NaN.
Value operator+(const Term& a, const Term& b);
Value operator-(const Term& a, const Term& b);
Value operator*(const Term& a, const Term& b);
Value operator/(const Term& a, const Term& b);
Value operator%(const Term& a, const Term& b);
Value operator&(const Term& a, const Term& b);
Value operator|(const Term& a, const Term& b);
Value operator^(const Term& a, const Term& b);
Value operator<<(const Term& a, const Term& b);
Value operator>>(const Term& a, const Term& b);
Value operator==(const Term& a, const Term& b);
Value operator!=(const Term& a, const Term& b);
Value operator<(const Term& a, const Term& b);
Value operator<=(const Term& a, const Term& b);
Value operator>(const Term& a, const Term& b);
Value operator>=(const Term& a, const Term& b);
Value operator~(const Value& a);
Value operator-(const Value& a);
Value select(const Value& condition, const Term& whenTrue, const Term& whenFalse);
Value minimum(const Term& a, const Term& b);  // for floats, the one that is not a NaN
Value maximum(const Term& a, const Term& b);
Value absolute(const Value& a);
Value isNan(const Value& a);

// The bits of `parts` side by side, the first lowest.
Value join(const Values& parts);

// Lets a float multiplication or addition be fused with its neighbour.
Value contractible(const Value& result);

enum class Scope : uint8_t { Block, Device, System };
enum class Access : uint8_t {
  Plain,
  Volatile,
  ReadOnly,  // nothing writes that memory while the kernel runs
  Constant,  // ... and the optimiser may rely on that
};

// What a call or a native instruction does besides giving its results.
enum class Effect : uint8_t {
  None,
  Ordered,  // depends on other threads or on time
  Memory,   // ... and may read and write memory
};

class Builder {
 public:
  using Block = llvm::BasicBlock*;

  // New blocks are placed before `end`. `hasPtx` is the target's, if that is known already.
  Builder(llvm::IRBuilderBase& ir, Block end, std::optional<bool> hasPtx = {}) : ir_(ir), end_(end), hasPtx_(hasPtx) {}
  [[nodiscard]] llvm::IRBuilderBase& ir() const { return ir_; }

  // Wraps a scalar or vector, as a pointer, a float or bits.
  Value wrap(llvm::Value* value);
  Value constant(Type type, uint64_t bits);
  Value number(Type type, double value);

  // `name` is LLVM's, without "llvm." and without type suffixes.
  Value intrinsic(const std::string& name, std::optional<Type> result, const Values& arguments = {});
  Value call(const std::string& function, std::optional<Type> result, const Values& arguments = {},
             Effect effect = Effect::None);
  // For functions that only read memory. The second gives a struct with an array of `count` words.
  Value callReading(const std::string& function, Type result, const Values& arguments);
  Values callForWords(const std::string& function, int count, const Values& arguments);
  // In `text`, $0... are the results and then the arguments.
  Values assembly(const std::string& text, const std::vector<Type>& results, const Values& arguments, Effect effect);

  // `target.ptx`, which select-target turns into a constant. Assembly may be emitted only where it is true.
  Value hasPtx();
  [[nodiscard]] bool mayHavePtx() const { return hasPtx_.value_or(true); }
  // Whether shared memory is spilled to global memory, which also becomes a constant. If so, assembly must reach it
  // through `spilledAddress`.
  Value spills();
  Value spilledAddress(const Value& pointer);

  // These give addresses. A variable is the thread's own, and starts as zero.
  Value variable(Type type);
  Value unsetVariable(Type type);  // starts as any value
  Value array(Type type, int count);
  Value carryFlag();
  Value namedBarrier(const Value& index, bool reduces = false);
  Value reservedShared();  // in its own space
  Value launchShape();     // of the kernel_abi::LaunchShape
  Value gridState();       // of the kernel_abi::GridState
  Value addressInOwnSpace(llvm::Value* variable);
  std::optional<Value> symbol(const std::string& name);  // the same, of a variable of the module

  Value offset(const Value& pointer, const Term& bytes);
  Value sharedToGeneric(const Value& address);
  Value genericToShared(const Value& pointer);
  // Only the low 32 bits of an address in these spaces count, since some compilers keep no more.
  Value localToGeneric(const Value& address);
  Value constantToGeneric(const Value& address);

  // All `count` values are one access, aligned to its size.
  Values loadVector(const Value& pointer, Type type, int count, Access access = Access::Plain);
  void storeVector(const Value& pointer, const Values& values, Access access = Access::Plain);
  Value load(const Value& pointer, Type type, Access access = Access::Plain);
  void store(const Value& pointer, const Value& value, Access access = Access::Plain);
  void copy(const Value& to, const Value& from, const Value& bytes);

  // `operation` is the name of an atomicrmw operation. Both give the old value, and order no other access.
  Value atomic(const std::string& operation, const Value& pointer, const Value& value, Scope scope);
  Value compareAndSwap(const Value& pointer, const Value& expected, const Value& desired, Scope scope);
  void fence(Scope scope);

  Block newBlock();
  [[nodiscard]] Block currentBlock() const;
  void enter(Block block);
  void jump(Block target);
  // Moves the instructions of `second`, which nothing jumps to, to the end of `first`, which has no terminator.
  void append(Block first, Block second);
  void jumpByIndex(const Value& index, const std::vector<Block>& targets);
  // Asks that the loop which starts at the current block is not unrolled.
  void forbidUnrolling();
  void branch(const Value& condition, Block whenTrue, Block whenFalse);
  void when(const Value& condition, const std::function<void()>& then, const std::function<void()>& otherwise = {});

 private:
  llvm::IRBuilderBase& ir_;
  Block end_;
  std::optional<bool> hasPtx_;
};

// Stands for the carry flag until localizeCarryFlag gives each function its own.
inline constexpr const char* kCarryFlag = "cocl.ptx.carry";

// A call to this marks the header of a loop with .pragma "nounroll", until the function's loops are known.
inline constexpr const char* kNoUnrollMarker = "cocl.ptx.nounroll";

// A shared array that must be zero when a kernel starts. Each of a block's barriers has a word in its first half, and
// one for reductions in the second.
inline constexpr const char* kNamedBarriers = "cocl.ptx.barriers";
inline constexpr int kNamedBarrierCount = 16;
inline constexpr int kNamedBarrierWords = 2 * kNamedBarrierCount;

}  // namespace cocl::ptx
