#include "runtime/program/assumptions.h"

#include <algorithm>
#include <cstring>
#include <istream>
#include <ostream>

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

// Any other pointer might have been moved out of the allocation that it is used for. So might one to the end of an
// allocation, which is why no allocation starts there.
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

std::string fixedQuery(const char* query, const std::array<unsigned, 3>& size) {
  return text("#undef ", query, "\n#define ", query, "(d) (d == 0 ? ", size[0], "u : d == 1 ? ", size[1],
              "u : ", size[2], "u)\n");
}

}  // namespace

Assumptions Assumptions::of(const Launch& launch, const image::KernelCode& code) {
  Assumptions facts{.block = {launch.block.x, launch.block.y, launch.block.z},
                    .grid = {launch.grid.x, launch.grid.y, launch.grid.z},
                    .separateMemory = code.canRestrict && hasSeparateMemory(launch, code),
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

std::string Assumptions::macros(const image::KernelCode& code) const {
  std::string macros = fixedQuery("get_local_size", block);
  if (grid[0] != 0) macros += fixedQuery("get_num_groups", grid);
  if (separateMemory) macros += "#define COCL_RESTRICT restrict\n";
  macros += "#define COCL_FIXED_ARGUMENTS";
  size_t position = 0;
  auto integer = integers.begin();
  for (const image::Argument& argument : code.arguments) {
    if (argument.kind == ArgumentKind::Integer) {
      if (const std::optional<uint64_t> value = *integer++) macros += text(" a", position, " = ", *value, "ul;");
    }
    position += image::isAddress(argument.kind) ? 2 : 1;
  }
  return macros + "\n";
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
