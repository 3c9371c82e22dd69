#include "image/launch_facts.h"

#include <algorithm>

#include "image/items.h"

namespace cocl::image {
namespace {

constexpr uint32_t kStackGranule = 32;
constexpr uint32_t kLargestStackBytes = 512 << 10;

struct Flag {
  bool LaunchFacts::* field;
  std::string_view name;
};

constexpr std::array kFlags = {Flag{&LaunchFacts::fixesBlock, "fixes-block"},
                               Flag{&LaunchFacts::wholeWarps, "whole-warps"},
                               Flag{&LaunchFacts::flattensBlock, "flattens-block"},
                               Flag{&LaunchFacts::spills, "spills"},
                               Flag{&LaunchFacts::guarded, "guarded"},
                               Flag{&LaunchFacts::translatesAddresses, "translates-addresses"},
                               Flag{&LaunchFacts::strayPointers, "stray-pointers"},
                               Flag{&LaunchFacts::deviceMemory, "device-memory"},
                               Flag{&LaunchFacts::shortOffsets, "short-offsets"},
                               Flag{&LaunchFacts::specialized, "specialized"},
                               Flag{&LaunchFacts::separateMemory, "separate-memory"}};

std::string textOf(const Size& size) {
  return std::to_string(size[0]) + "x" + std::to_string(size[1]) + "x" + std::to_string(size[2]);
}

Size sizeIn(const Item& item) {
  const std::vector<std::string_view> parts = splitAt('x', item.value);
  Size size{1, 1, 1};
  if (parts.empty() || parts.size() > size.size()) item.reject("needs a size such as 16x16x1");
  std::ranges::transform(parts, size.begin(), [&](std::string_view part) { return item.number<uint32_t>(part); });
  if (std::ranges::count(size, 0) != 0) item.reject("has a size of zero");
  return size;
}

void applyItem(const Item& item, LaunchFacts& facts) {
  if (const auto* flag = std::ranges::find(kFlags, item.text, &Flag::name); flag != kFlags.end()) {
    facts.*flag->field = true;
  } else if (item.name == "block") {
    facts.block = sizeIn(item);
    if (std::ranges::max(facts.block) > kLargestBlock ||
        facts.block[0] * facts.block[1] * facts.block[2] > kLargestBlock)
      item.reject("has more than 1024 threads");
  } else if (item.name == "group-limit") {
    facts.groupLimit = item.number<uint32_t>(item.value);
  } else if (item.name == "dynamic-shared") {
    facts.dynamicSharedBytes = item.number<uint32_t>(item.value);
  } else if (item.name == "part") {
    facts.part = item.number<uint32_t>(item.value);
  } else if (item.name == "aligned") {
    facts.alignedPointers.insert(item.number<uint32_t>(item.value));
  } else if (item.name == "grid") {
    facts.grid = sizeIn(item);
  } else if (item.name == "stack") {
    facts.stackBytes = item.number<uint32_t>(item.value);
    if (facts.stackBytes == 0 || facts.stackBytes % kStackGranule != 0 || facts.stackBytes > kLargestStackBytes)
      item.reject("needs a multiple of 32, up to 524288");
  } else if (const std::vector<std::string_view> parts = splitAt(':', item.value);
             item.name == "integer" && parts.size() == 2) {
    facts.integers[item.number<uint32_t>(parts[0])] = item.number<uint64_t>(parts[1]);
  } else {
    item.reject("is no fact of a launch");
  }
}

}  // namespace

LaunchFacts LaunchFacts::withoutSpecialization() const {
  LaunchFacts general = *this;
  general.specialized = general.fixesBlock = general.separateMemory = false;
  general.grid = {};
  general.alignedPointers.clear();
  general.integers.clear();
  return general;
}

std::string toText(const LaunchFacts& facts) {
  std::string text;
  if (facts.knowsBlock()) appendItem(text, "block", textOf(facts.block));
  if (facts.groupLimit != 0) appendItem(text, "group-limit", std::to_string(facts.groupLimit));
  for (const Flag& flag : kFlags) {
    if (facts.*flag.field) appendItem(text, flag.name);
  }
  if (facts.stackBytes != kDefaultStackBytes) appendItem(text, "stack", std::to_string(facts.stackBytes));
  if (facts.dynamicSharedBytes != 0) appendItem(text, "dynamic-shared", std::to_string(facts.dynamicSharedBytes));
  if (facts.part != 0) appendItem(text, "part", std::to_string(facts.part));
  if (facts.grid[0] != 0) appendItem(text, "grid", textOf(facts.grid));
  for (const uint32_t offset : facts.alignedPointers) appendItem(text, "aligned", std::to_string(offset));
  for (const auto& [offset, value] : facts.integers)
    appendItem(text, "integer", std::to_string(offset) + ":" + std::to_string(value));
  return text;
}

LaunchFacts parseLaunchFacts(std::string_view text, LaunchFacts base) {
  for (const std::string_view item : splitAt('+', text)) applyItem(Item(item), base);
  return base;
}

}  // namespace cocl::image
