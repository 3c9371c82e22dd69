// A target: what a device can do, and which faults of its driver the code must avoid. The runtime derives one from each
// device, and passes ask it for a feature, never for a vendor.
//
// Its text form is a list of items joined by `+`. An item is a preset, a feature or quirk, one of those after `no-`, or
// a setting such as `compute-capability=90`. Later items override earlier ones.
#pragma once

#include <compare>
#include <cstdint>
#include <set>
#include <span>
#include <string>
#include <string_view>

namespace cocl::image {

// A set of drivers, as bits.
using Drivers = uint32_t;
inline constexpr Drivers kNvidia = 1U << 0;
inline constexpr Drivers kPocl = 1U << 1;
inline constexpr Drivers kPoclWithOldLlvm = 1U << 2;
inline constexpr Drivers kIntelCpu = 1U << 3;
inline constexpr Drivers kX86Cpu = 1U << 4;  // any driver that runs kernels on such a processor
inline constexpr Drivers kRusticl = 1U << 5;
inline constexpr Drivers kLlvmpipe = 1U << 6;
inline constexpr Drivers kOclgrind = 1U << 7;
inline constexpr Drivers kRocm = 1U << 8;
inline constexpr Drivers kIntelGpu = 1U << 9;
inline constexpr Drivers kZink = 1U << 10;  // rusticl over Vulkan
// NVIDIA's workarounds are written in PTX, which no other driver takes.
inline constexpr Drivers kAllButNvidia = ~kNvidia;

struct Quirks {
#define QUIRK(field, name, drivers, actor) bool field = false;
#include "image/quirks.def"
#undef QUIRK

  static Quirks of(Drivers drivers);
  // Without those that only the runtime acts on.
  [[nodiscard]] Quirks forTranslator() const;
  auto operator<=>(const Quirks&) const = default;
};

// The matrix instructions of a device other than NVIDIA's. translator/matrix/units.cpp describes each.
enum class MatrixUnit : uint8_t { None, Dpas8, Dpas16, WmmaOfRdna3, WmmaOfRdna4, MfmaOfCdna1, Mfma };

struct Target {
#define FEATURE(field, name, kind) bool field = false;
#include "image/features.def"
#undef FEATURE
  uint32_t subGroupWidth = 0;      // 0 if sub-groups cannot be used
  uint32_t computeCapability = 0;  // of the PTX that may be printed: 90 for sm_90
  uint32_t architecture = 0;       // of an AMD GPU: 1100 for gfx1100, and 910 for gfx90a
  uint32_t matrixWidth = 0;        // of the sub-groups in which Intel's matrix extension works; 0 without it
  uint32_t argumentBytes = 1024;   // what a kernel's arguments may take in all
  std::string library;             // the folder of the device library that overrides the common code; may be empty
  Quirks quirks;

  [[nodiscard]] bool gainsFromWholeWarps() const { return warpLoops || subGroupWidth != 0; }
  [[nodiscard]] MatrixUnit matrixUnit() const;
  // The value of a feature or a setting, by its name in the text form. Throws std::invalid_argument for another name.
  [[nodiscard]] uint32_t valueOf(std::string_view name) const;
  // The same device with nothing beyond plain OpenCL C.
  [[nodiscard]] Target portable() const;
  // Whether a device with this target has all the native features and limits of `other`.
  [[nodiscard]] bool canRun(const Target& other) const;
  // Whether code for this target avoids every quirk of `other`.
  [[nodiscard]] bool avoidsQuirksOf(const Target& other) const;
  auto operator<=>(const Target&) const = default;
};

// Names no preset, so it keeps its meaning if one changes.
std::string toText(const Target& target);
// Applies the items to `base`. Throws std::invalid_argument with the item that it does not know.
Target parseTarget(std::string_view text, Target base = {});

// What a device is and has, as items such as `cpu` and `extension=cl_khr_fp64`.
using Traits = std::set<std::string, std::less<>>;

struct Preset {
  std::string_view name;
  std::string_view suits;
  std::string_view target;
  std::string_view launch;
  Drivers drivers;
};

std::span<const Preset> presets();
const Preset& presetSuiting(const Traits& device);
// The one that a target's text starts with, or else the portable one.
const Preset& presetOf(std::string_view text);
// The target for code that is made without a device: the text, applied to the quirks of its preset's drivers.
Target offlineTarget(std::string_view text);

}  // namespace cocl::image
