// The environment variables of settings.def, read once.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace cocl::runtime {

enum class Specialize : uint8_t { Never, OnGpus, WhenHot, Always };

// How much of the host's memory a device may use in place. Less than All is for testing a GPU's paths on a CPU.
enum class Sharing : uint8_t { None, OnlyTheDrivers, All };

struct Settings {
  Settings();  // throws for a value that makes no sense

#define SETTING(Type, field, ...) Type field{};
#include "runtime/support/settings.def"
#undef SETTING
};

const Settings& settings();

// COCL_LOG. Apart from the rest so that a failure to read those can be logged.
bool logging();

}  // namespace cocl::runtime
