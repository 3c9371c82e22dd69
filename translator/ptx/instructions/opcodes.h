// The opcode families, and what more than one of them needs.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "translator/ptx/instructions/operation.h"

namespace cocl::ptx {

using LowerOpcode = void (*)(Operation&);

struct Opcode {
  std::string_view names;
  LowerOpcode lower;
  std::string_view onlyWith = {};  // NOLINT(readability-redundant-member-init): lets a table leave it out
};

// Where families share a name, `onlyWith` lists the modifiers of which an instruction must have one.
std::span<const Opcode> integerOpcodes();
std::span<const Opcode> bitOpcodes();
std::span<const Opcode> videoOpcodes();
std::span<const Opcode> floatOpcodes();
std::span<const Opcode> comparisonOpcodes();
std::span<const Opcode> eightBitFloatOpcodes();
std::span<const Opcode> conversionOpcodes();
std::span<const Opcode> memoryOpcodes();
std::span<const Opcode> asynchronousOpcodes();
std::span<const Opcode> mbarrierOpcodes();
std::span<const Opcode> synchronizationOpcodes();
std::span<const Opcode> matrixOpcodes();
std::span<const Opcode> textureOpcodes();
std::span<const Opcode> surfaceOpcodes();

inline constexpr std::string_view kIntegerTypes = "u16 u32 u64 s16 s32 s64";
inline constexpr std::string_view kFloatTypes = "f16 f16x2 bf16 bf16x2 f32 f64";
inline constexpr std::string_view kScalarTypes = "b16 b32 b64 u16 u32 u64 s16 s32 s64 f32 f64";
inline constexpr std::string_view kRoundings = "rn rz rm rp";
inline constexpr std::string_view kRelations = "eq ne lt le gt ge";

// `value` held within the range of `range`, in its own type.
Value saturate(const Value& value, Type range);

// `relation` is one of kRelations.
Value compare(std::string_view relation, const Value& a, const Value& b);

// How the type's functions in library/intrinsics/small_floats.cu begin.
std::string smallFloatPrefix(Type type);

// Small floats are computed as floats. Both leave an f32 or f64 as it is.
Value widen(const Value& value);
Value narrow(const Value& value, Type type, const std::string& rounding = "rn");

// Of any float type with one lane.
Value oneOf(Builder& builder, Type type);
Value flushSubnormal(const Value& value);
Value clampToFinite(const Value& value);
Value clampToUnit(const Value& value);
Value clampToPositive(const Value& value);

// CUDA's suffix for one of kRoundings, such as "_rd".
std::string roundingSuffix(const std::string& rounding);

// Calls "__cocl_" + `name`: a function of the device library that waits for other threads.
Value callWarp(Operation& operation, const std::string& name, std::optional<Type> result, const Values& arguments);

// What the end of a copy does to the mbarrier at this address.
void arriveAt(const Value& barrier);
void reportBytes(const Value& barrier, const Value& bytes);

// Takes the cache hints of a memory instruction, whose last operand they may own. Gives how many operands are left.
size_t takeCacheHints(Operation& operation);

}  // namespace cocl::ptx
