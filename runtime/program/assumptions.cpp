#include "runtime/program/assumptions.h"

#include <algorithm>
#include <istream>
#include <ostream>
#include <set>

#include "runtime/program/plan.h"

namespace cocl::runtime {
namespace {

using image::ArgumentKind;

std::optional<uint64_t> factAbout(const image::Argument& argument, const Launch& launch) {
  if (argument.isInteger()) return valueOf(argument, launch);
  if (argument.kind == ArgumentKind::Pointer && valueOf(argument, launch) % image::kAssumedAlignment == 0) return 0;
  return std::nullopt;
}

}  // namespace

bool TestedLaunch::hasSeparateMemory() {
  const bool mayRestrict = code.has(image::kMayRestrict) || code.has(image::kMayRestrictReads);
  if (!isSeparate_) isSeparate_ = mayRestrict && test_.holdsFor(launch, code);
  return *isSeparate_;
}

Assumptions Assumptions::of(TestedLaunch& tested) {
  const Launch& launch = tested.launch;
  const image::KernelCode& code = tested.code;
  Assumptions facts{.block = sizeOf(launch.block),
                    .grid = sizeOf(launch.grid),
                    .separateMemory = tested.hasSeparateMemory(),
                    .arguments = {}};
  facts.arguments.reserve(code.arguments.size());
  for (const image::Argument& argument : code.arguments) facts.arguments.push_back(factAbout(argument, launch));
  return facts;
}

bool Assumptions::holdFor(TestedLaunch& tested) const {
  const Launch& launch = tested.launch;
  const auto holds = [&](const std::optional<uint64_t>& assumed, const image::Argument& argument) {
    return !assumed || assumed == factAbout(argument, launch);
  };
  return block == sizeOf(launch.block) && (grid[0] == 0 || grid == sizeOf(launch.grid)) &&
         std::ranges::equal(arguments, tested.code.arguments, holds) && (!separateMemory || tested.hasSeparateMemory());
}

void Assumptions::keepCommon(const Assumptions& other) {
  if (grid != other.grid) grid = {};
  separateMemory = separateMemory && other.separateMemory;
  for (size_t index = 0; index < arguments.size(); ++index) {
    if (arguments[index] != other.arguments[index]) arguments[index].reset();
  }
}

void Assumptions::keepLasting(const image::KernelCode& code) {
  grid = {};
  for (size_t index = 0; index < arguments.size(); ++index) {
    if (code.arguments[index].kind == ArgumentKind::Integer) arguments[index].reset();
  }
}

image::LaunchFacts Assumptions::addedTo(image::LaunchFacts facts, const image::KernelCode& code) const {
  facts.block = block;
  facts.specialized = facts.fixesBlock = true;
  facts.grid = grid;
  facts.separateMemory = separateMemory;
  // A kernel may read one offset at several widths. Their values agree in the low bytes, so `or` gives the widest.
  std::set<uint32_t> varying;
  for (size_t index = 0; index < arguments.size(); ++index) {
    const image::Argument& argument = code.arguments[index];
    const std::optional<uint64_t> value = arguments[index];
    if (argument.kind == ArgumentKind::Pointer && value) facts.alignedPointers.insert(argument.offset);
    if (!argument.isInteger()) continue;
    facts.integers[argument.offset] |= value.value_or(0);
    if (!value) varying.insert(argument.offset);
  }
  for (const uint32_t offset : varying) facts.integers.erase(offset);
  return facts;
}

std::ostream& operator<<(std::ostream& out, const Assumptions& assumptions) {
  for (const auto& size : {assumptions.block, assumptions.grid})
    out << size[0] << ' ' << size[1] << ' ' << size[2] << ' ';
  out << assumptions.separateMemory << ' ' << assumptions.arguments.size();
  for (const auto fact : assumptions.arguments) out << ' ' << fact.has_value() << ' ' << fact.value_or(0);
  return out;
}

std::istream& operator>>(std::istream& in, Assumptions& assumptions) {
  for (auto* size : {&assumptions.block, &assumptions.grid}) in >> (*size)[0] >> (*size)[1] >> (*size)[2];
  size_t count = 0;
  in >> assumptions.separateMemory >> count;
  assumptions.arguments.clear();
  bool known = false;
  for (uint64_t value = 0; count > 0 && in >> known >> value; --count)
    assumptions.arguments.push_back(known ? std::optional(value) : std::nullopt);
  return in;
}

}  // namespace cocl::runtime
