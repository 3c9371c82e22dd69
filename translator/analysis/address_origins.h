// Which integers of a function are addresses. In PTX an address is a number like any other.
//
// An integer is *based* on a pointer if it is that pointer's bits plus numbers that hold no address. Only then may it
// be computed as a pointer into the same object. Origins only grow, along def-use edges, until nothing changes.
#pragma once

#include "translator/ir/llvm.h"

namespace cocl {

enum class Origin : uint8_t {
  Unset,      // a register that has not been written
  Number,     // computed as an index is
  Candidate,  // 64 bits from a parameter or from memory, plus numbers: either an address or an offset
  Generic,    // based on a generic pointer. With 32 bits it is the low half of one
  Shared,     // based on a pointer to shared memory
  Mixed,      // holds addresses in another way, as their difference does
};

inline bool isBased(Origin origin) { return origin == Origin::Generic || origin == Origin::Shared; }

class AddressOrigins {
 public:
  // The function must have neither unreachable blocks nor constant expressions.
  explicit AddressOrigins(Function& function);

  [[nodiscard]] Origin of(const Value& value) const { return factOf(value).origin; }

  // Which operand of an operation on two integers holds the address, if just one can.
  [[nodiscard]] std::optional<unsigned> baseOperandOf(const Instruction& operation) const;

  // Whether it is an `add`, or an `or` that acts as one.
  static bool adds(const Instruction& operation);
  // The low bits that an `and`, `or` or `xor` with this operand may change.
  static uint64_t bitsChangedBy(const Instruction& operation, const Value& operand);

 private:
  struct Fact {
    Origin origin = Origin::Unset;
    uint8_t alignedBits = 64;  // the low bits that are zero in every pointer that it may be based on
    bool operator==(const Fact&) const = default;
  };

  [[nodiscard]] Fact factOf(const Value& value) const;
  [[nodiscard]] Fact transfer(const Instruction& instruction) const;
  [[nodiscard]] Fact ofSum(const Instruction& operation) const;
  [[nodiscard]] Fact ofLogic(const Instruction& operation) const;
  [[nodiscard]] Fact ofAnyOther(const Instruction& instruction) const;
  static Fact join(Fact first, Fact second, const Type& type);

  DenseMap<const Value*, Fact> facts_;
};

}  // namespace cocl
