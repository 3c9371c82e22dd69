#include "image/target.h"

#include <algorithm>
#include <array>

#include <ranges>
#include "image/items.h"

namespace cocl::image {
namespace {

enum class FeatureKind : uint8_t { Standard, Native, Strategy };
enum class Actor : uint8_t { Translator, Runtime };

struct Feature {
  bool Target::* field;
  std::string_view name;
  FeatureKind kind;
};

struct Limit {
  uint32_t Target::* field;
  std::string_view name;
};

struct Quirk {
  bool Quirks::* field;
  std::string_view name;
  Drivers drivers;
  Actor actor;
};

constexpr std::array kFeatures = {
#define FEATURE(field, name, kind) Feature{&Target::field, name, FeatureKind::kind},
#include "image/features.def"
#undef FEATURE
};

constexpr std::array kLimits = {
    Limit{&Target::subGroupWidth, "sub-group-width"}, Limit{&Target::computeCapability, "compute-capability"},
    Limit{&Target::architecture, "architecture"}, Limit{&Target::matrixWidth, "matrix-width"},
    Limit{&Target::argumentBytes, "argument-bytes"}};

constexpr std::array kQuirks = {
#define QUIRK(field, name, drivers, actor) Quirk{&Quirks::field, name, drivers, Actor::actor},
#include "image/quirks.def"
#undef QUIRK
};

constexpr std::array kPresets = {
#define PRESET(name, suits, target, launch, drivers) Preset{name, suits, target, launch, drivers},
#include "image/presets.def"
#undef PRESET
};

template <class Table>
const typename Table::value_type* rowNamed(const Table& table, std::string_view name) {
  const auto found = std::ranges::find(table, name, &Table::value_type::name);
  return found == table.end() ? nullptr : &*found;
}

void applyItem(const Item& item, Target& target) {
  constexpr std::string_view kNo = "no-";
  const bool isOn = !item.text.starts_with(kNo);
  const std::string_view flag = item.text.substr(isOn ? 0 : kNo.size());
  if (const Preset* preset = rowNamed(kPresets, item.text)) {
    target = parseTarget(preset->target, target);
  } else if (const Feature* feature = rowNamed(kFeatures, flag)) {
    target.*feature->field = isOn;
  } else if (const Quirk* quirk = rowNamed(kQuirks, flag); quirk != nullptr && quirk->actor == Actor::Translator) {
    target.quirks.*quirk->field = isOn;
  } else if (const Limit* limit = rowNamed(kLimits, item.name)) {
    target.*limit->field = item.number<uint32_t>(item.value);
  } else if (item.name == "library" && item.value.find('/') == std::string_view::npos) {
    target.library = item.value;
  } else {
    std::string names;
    for (const Preset& known : kPresets) names.append(names.empty() ? "" : ", ").append(known.name);
    item.reject("is no profile, feature or quirk; the profiles are " + names);
  }
}

}  // namespace

Quirks Quirks::of(Drivers drivers) {
  Quirks quirks;
  for (const Quirk& quirk : kQuirks) quirks.*quirk.field = (quirk.drivers & drivers) != 0;
  return quirks;
}

Quirks Quirks::forTranslator() const {
  Quirks quirks;
  for (const Quirk& quirk : kQuirks) quirks.*quirk.field = this->*quirk.field && quirk.actor == Actor::Translator;
  return quirks;
}

MatrixUnit Target::matrixUnit() const {
  using enum MatrixUnit;
  if (!matrixUnits || subGroupWidth == 0) return None;
  if (matrixWidth == 8) return Dpas8;
  if (matrixWidth == 16) return Dpas16;
  if (!amdgcn) return None;
  if (subGroupWidth == 32 && architecture / 100 == 11) return WmmaOfRdna3;
  if (subGroupWidth == 32 && architecture / 10 == 120) return WmmaOfRdna4;
  if (subGroupWidth != 64) return None;
  if (architecture == 908) return MfmaOfCdna1;
  return std::set{910U, 940U, 941U, 942U, 950U}.contains(architecture) ? Mfma : None;
}

uint32_t Target::valueOf(std::string_view name) const {
  if (const Feature* feature = rowNamed(kFeatures, name)) return this->*feature->field ? 1 : 0;
  if (const Limit* limit = rowNamed(kLimits, name)) return this->*limit->field;
  if (const Quirk* quirk = rowNamed(kQuirks, name)) return quirks.*quirk->field ? 1 : 0;
  Item(name).reject("is no feature, setting or quirk");
}

Target Target::portable() const {
  Target plain;
  for (const Feature& feature : kFeatures)
    plain.*feature.field = this->*feature.field && feature.kind == FeatureKind::Standard;
  plain.quirks = quirks;
  return plain;
}

bool Target::canRun(const Target& other) const {
  const auto lacks = [&](const Feature& feature) {
    return feature.kind == FeatureKind::Native && other.*feature.field && !(this->*feature.field);
  };
  return std::ranges::none_of(kFeatures, lacks) && (other.subGroupWidth == 0 || other.subGroupWidth == subGroupWidth) &&
         (other.architecture == 0 || other.architecture == architecture) &&
         (other.matrixWidth == 0 || other.matrixWidth == matrixWidth) && other.computeCapability <= computeCapability &&
         other.argumentBytes <= argumentBytes && (other.library.empty() || other.library == library);
}

bool Target::avoidsQuirksOf(const Target& other) const {
  return std::ranges::all_of(kQuirks,
                             [&](const Quirk& quirk) { return quirks.*quirk.field || !(other.quirks.*quirk.field); });
}

std::string toText(const Target& target) {
  const Target plain;
  std::string text;
  for (const Feature& feature : kFeatures) {
    if (target.*feature.field) appendItem(text, feature.name);
  }
  for (const Limit& limit : kLimits) {
    if (target.*limit.field != plain.*limit.field) appendItem(text, limit.name, std::to_string(target.*limit.field));
  }
  if (!target.library.empty()) appendItem(text, "library", target.library);
  for (const Quirk& quirk : kQuirks) {
    if (target.quirks.*quirk.field) appendItem(text, quirk.name);
  }
  return text;
}

Target parseTarget(std::string_view text, Target base) {
  for (const std::string_view item : splitAt('+', text)) applyItem(Item(item), base);
  return base;
}

std::span<const Preset> presets() { return kPresets; }

const Preset& presetSuiting(const Traits& device) {
  return *std::ranges::find_if(kPresets | std::views::reverse, [&](const Preset& preset) {
    return std::ranges::all_of(splitAt('+', preset.suits),
                               [&](std::string_view item) { return device.contains(item); });
  });
}

const Preset& presetOf(std::string_view text) {
  const Preset* preset = rowNamed(kPresets, text.substr(0, text.find('+')));
  return preset != nullptr ? *preset : kPresets.front();
}

Target offlineTarget(std::string_view text) {
  Target base;
  base.exactDivide = true;
  base.quirks = Quirks::of(presetOf(text).drivers).forTranslator();
  return parseTarget(text, base);
}

}  // namespace cocl::image
