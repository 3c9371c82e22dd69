// Which memories each pointer of a kernel module may point to.
//
// Every value has a set of spaces, and sets only grow, along def-use edges, into callees and back, until nothing
// changes. Memory is followed by space alone: a load may give whatever was stored anywhere in the space that it reads.
// Integers carry the spaces of the pointers they were made from, so a pointer that is copied as bytes is not lost. The
// host makes only global pointers, so a kernel that stores no shared or private address loads only global ones.
#pragma once

#include "translator/ir/llvm.h"

namespace cocl {

using SpaceSet = unsigned;
inline constexpr SpaceSet kInGlobal = 1U << 0;
inline constexpr SpaceSet kInShared = 1U << 1;
inline constexpr SpaceSet kInPrivate = 1U << 2;
inline constexpr SpaceSet kMaybeNull = 1U << 3;
inline constexpr SpaceSet kFromBits = 1U << 4;  // was loaded, or made from an integer

class AddressSpaces {
 public:
  explicit AddressSpaces(Module& module);

  [[nodiscard]] SpaceSet of(const Value& value) const;
  [[nodiscard]] SpaceSet ofResult(const Function& function) const { return results_.lookup(&function); }

  // The address space in which such a pointer is held. A shared or private object can lie at address 0, so a pointer
  // that may also be null needs a tag.
  static unsigned representationOf(SpaceSet spaces);

 private:
  void visit(const Instruction& instruction);
  void visitCall(const CallInst& call);
  void add(SpaceSet& to, SpaceSet more);
  void store(const Value& address, SpaceSet spaces);
  [[nodiscard]] SpaceSet load(const Value& address) const;
  [[nodiscard]] SpaceSet transfer(const Instruction& instruction) const;

  DenseMap<const Value*, SpaceSet> values_;
  DenseMap<const Function*, SpaceSet> results_;
  std::array<SpaceSet, 3> contents_{};  // of global, shared and private memory
  bool changed_ = false;
};

// Whether it gives a difference of addresses, or an address's lowest bits. Neither is an address.
bool dropsAddress(const Instruction& instruction);

// The address that a load, store or atomic operation accesses; null for any other instruction.
Use* accessedAddress(Instruction& instruction);

}  // namespace cocl
