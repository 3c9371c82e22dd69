// The environment variables of settings.def, read once.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace cocl::runtime {

enum class Specialize : uint8_t { Never, OnGpus, WhenHot, Always };

// Which host memory a device may use in place. Values below All let a CPU device test the paths that a GPU takes.
enum class Sharing : uint8_t { None, OnlyTheDrivers, All };

struct Settings {
  Settings();  // throws for a value that makes no sense

#define SETTING(Type, field, ...) Type field{};
#include "runtime/support/settings.def"
#undef SETTING
};

const Settings& settings();

// Whether COCL_LOG is on. It is read separately so that a failure to read the other settings can be logged.
bool logging();

}  // namespace cocl::runtime
