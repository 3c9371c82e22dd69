#include "runtime/program/assumptions.h"

#include <algorithm>
#include <cstring>
#include <istream>
#include <ostream>
#include <set>

#include "runtime/memory/address_space.h"

namespace cocl::runtime {
namespace {

using image::ArgumentKind;

uint64_t valueOf(const image::Argument& argument, const Launch& launch) {
  uint64_t value = 0;
  std::memcpy(&value, &launch.parameters[argument.offset],
              argument.kind == ArgumentKind::Pointer ? sizeof value : argument.size);
  return value;
}

// Only a pointer to the start of an allocation is known to be used for that allocation: the program may have offset any
// other pointer out of the allocation that it is used for. A pointer just past the end of one allocation would look
// like the start of the next, which is why the heap leaves a gap between them.
bool startsAllocation(Address address) {
  const AllocationRef allocation = addressSpace().find(address);
  return allocation && allocation->address == address && allocation->kind != MemoryKind::Pinned &&
         (allocation->origin == Origin::Malloc || allocation->origin == Origin::Pool) &&
         !addressSpace().find(address - 1);
}

bool hasSeparateMemory(const Launch& launch, const image::KernelCode& code) {
  std::vector<Address> addresses;
  for (const image::Argument& argument : code.arguments) {
    const Address address = argument.kind == ArgumentKind::Pointer ? valueOf(argument, launch) : 0;
    if (address == 0) continue;
    if (std::ranges::count(addresses, address) != 0 || !startsAllocation(address)) return false;
    addresses.push_back(address);
  }
  return true;
}

}  // namespace

Assumptions Assumptions::of(const Launch& launch, const image::KernelCode& code) {
  Assumptions facts{.block = {launch.block.x, launch.block.y, launch.block.z},
                    .grid = {launch.grid.x, launch.grid.y, launch.grid.z},
                    .separateMemory = code.has(image::kMayRestrict) && hasSeparateMemory(launch, code),
                    .integers = {}};
  for (const image::Argument& argument : code.arguments) {
    if (argument.kind == ArgumentKind::Integer) facts.integers.emplace_back(valueOf(argument, launch));
  }
  return facts;
}

bool Assumptions::followFrom(const Assumptions& facts) const {
  return block == facts.block && (grid[0] == 0 || grid == facts.grid) && (!separateMemory || facts.separateMemory) &&
         std::ranges::equal(integers, facts.integers,
                            [](auto assumed, auto fact) { return !assumed || assumed == fact; });
}

void Assumptions::keepCommon(const Assumptions& other) {
  if (grid != other.grid) grid = {};
  separateMemory = separateMemory && other.separateMemory;
  for (size_t index = 0; index < integers.size(); ++index) {
    if (integers[index] != other.integers[index]) integers[index].reset();
  }
}

image::LaunchFacts Assumptions::addedTo(image::LaunchFacts facts, const std::vector<image::Argument>& arguments) const {
  facts.block = block;
  facts.specialized = facts.fixesBlock = true;
  facts.grid = grid;
  facts.separateMemory = separateMemory;
  // A kernel may read one offset at several widths. Their values agree in the low bytes, so `or` gives the widest.
  std::set<uint32_t> varying;
  auto integer = integers.begin();
  for (const image::Argument& argument : arguments) {
    if (argument.kind != ArgumentKind::Integer) continue;
    const std::optional<uint64_t> value = *integer++;
    facts.integers[argument.offset] |= value.value_or(0);
    if (!value) varying.insert(argument.offset);
  }
  for (const uint32_t offset : varying) facts.integers.erase(offset);
  return facts;
}

std::string Assumptions::described() const {
  const auto fixed = std::ranges::count_if(integers, [](auto integer) { return integer.has_value(); });
  return text("its block, ", grid[0] != 0 ? "its grid, " : "", separateMemory ? "separate memory, " : "", "and ", fixed,
              " of ", integers.size(), " integers");
}

std::ostream& operator<<(std::ostream& out, const Assumptions& assumptions) {
  for (const auto& size : {assumptions.block, assumptions.grid})
    out << size[0] << ' ' << size[1] << ' ' << size[2] << ' ';
  out << assumptions.separateMemory << ' ' << assumptions.integers.size();
  for (const auto integer : assumptions.integers) out << ' ' << integer.has_value() << ' ' << integer.value_or(0);
  return out;
}

std::istream& operator>>(std::istream& in, Assumptions& assumptions) {
  for (auto* size : {&assumptions.block, &assumptions.grid}) in >> (*size)[0] >> (*size)[1] >> (*size)[2];
  size_t count = 0;
  in >> assumptions.separateMemory >> count;
  assumptions.integers.clear();
  bool known = false;
  for (uint64_t value = 0; count > 0 && in >> known >> value; --count)
    assumptions.integers.push_back(known ? std::optional(value) : std::nullopt);
  return in;
}

}  // namespace cocl::runtime
