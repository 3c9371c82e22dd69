// Runs the translator, in a child process so that a crash in it leaves a reproducer and nothing else.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <optional>
#include "translator/driver/session.h"
#include "translator/translate.h"

namespace cocl::driver {

// The options that a unit was compiled with and that the translator must follow, perhaps in a later link.
struct DeviceSettings {
  uint32_t architecture = 0;
  bool flushToZero = false;
  bool preciseDivision = true;
  bool preciseRoot = true;
  bool operator==(const DeviceSettings&) const = default;
};

DeviceSettings deviceSettings(const Options& options);

// Returns the bitcode with another name for its source, which the image keeps.
std::string withSourceName(const DeviceUnit& unit, const std::string& name);

// Links and translates the units. Returns what the goal asks for: OpenCL C, IR, or else the module image.
// --keep leaves all three, with names that start with `stem`.
std::string translateUnits(Session& session, const std::vector<DeviceUnit>& units, const DeviceSettings& settings,
                           const std::string& stem);

// The same, but gives nothing, and says nothing, if the units are refused.
std::optional<std::string> tryToTranslateUnits(Session& session, const std::vector<DeviceUnit>& units,
                                               const DeviceSettings& settings, const std::string& stem);

}  // namespace cocl::driver
