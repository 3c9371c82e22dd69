#include "translator/ptx/instructions/type.h"

#include <map>

namespace cocl::ptx {

std::optional<Type> typeNamed(std::string_view name) {
  using enum Type::Kind;
  static const std::map<std::string_view, Type> types = {
      {"b8", {Bits, 8}},
      {"b16", {Bits, 16}},
      {"b32", {Bits, 32}},
      {"b64", {Bits, 64}},
      {"u8", kU8},
      {"u16", kU16},
      {"u32", kU32},
      {"u64", kU64},
      {"s8", {Signed, 8}},
      {"s16", {Signed, 16}},
      {"s32", kS32},
      {"s64", kS64},
      {"f16", {Half, 16}},
      {"f16x2", {Half, 32, 2}},
      {"bf16", {BFloat, 16}},
      {"bf16x2", {BFloat, 32, 2}},
      {"f32", kF32},
      {"f64", kF64},
      {"b128", {Bits, 128}},
      {"pred", kPredicate},
  };
  const auto found = types.find(name);
  return found == types.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace cocl::ptx
