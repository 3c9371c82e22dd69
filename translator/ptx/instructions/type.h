// PTX's types.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace cocl::ptx {

struct Type {
  // Small floats are integers in IR.
  enum class Kind : uint8_t { Bits, Unsigned, Signed, Float, Half, BFloat, Predicate, Pointer };

  Kind kind = Kind::Bits;
  int bits = 0;  // of all lanes together
  int lanes = 1;

  bool operator==(const Type&) const = default;
  [[nodiscard]] constexpr bool isSigned() const { return kind == Kind::Signed; }
  [[nodiscard]] constexpr bool isInteger() const { return kind <= Kind::Signed; }
  [[nodiscard]] constexpr bool isSmallFloat() const { return kind == Kind::Half || kind == Kind::BFloat; }
  [[nodiscard]] constexpr int bytes() const { return bits / 8; }
  [[nodiscard]] constexpr Type withBits(int width) const { return {kind, width}; }
  [[nodiscard]] constexpr Type lane() const { return withBits(bits / lanes); }
};

constexpr Type unsignedType(int bits) { return {Type::Kind::Unsigned, bits}; }
constexpr Type signedType(int bits) { return {Type::Kind::Signed, bits}; }

inline constexpr Type kU8 = unsignedType(8), kU16 = unsignedType(16), kU32 = unsignedType(32), kU64 = unsignedType(64);
inline constexpr Type kS32 = signedType(32), kS64 = signedType(64);
inline constexpr Type kF32{Type::Kind::Float, 32}, kF64{Type::Kind::Float, 64};
inline constexpr Type kPredicate{Type::Kind::Predicate, 1}, kPointer{Type::Kind::Pointer, 64};

// `name` has no dot.
std::optional<Type> typeNamed(std::string_view name);

}  // namespace cocl::ptx
