// Every environment variable that the runtime reads. docs/runtime.md describes them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "image/image.h"

namespace cocl::runtime {

enum class Specialize : uint8_t { Never, OnGpus, WhenHot, Always };

// How much of the host's memory a device may use in place. Less than All is for testing a GPU's paths on a CPU.
enum class Sharing : uint8_t { None, OnlyTheDrivers, All };

struct Settings {
  Settings();  // throws for a value that makes no sense

  std::optional<std::string> device;          // COCL_DEVICE
  std::optional<std::string> visibleDevices;  // CUDA_VISIBLE_DEVICES
  uint64_t deviceOffset;                      // CL_GPUOFFSET
  std::optional<image::Profile> profile;      // COCL_PROFILE
  Sharing sharing;                            // COCL_SHARE_HOST_MEMORY
  bool migrateManaged;                        // COCL_MIGRATE_MANAGED
  bool launchBlocking;                        // CUDA_LAUNCH_BLOCKING
  Specialize specialize;                      // COCL_SPECIALIZE
  bool timings;                               // COCL_TIMINGS
  std::string traceFile;                      // the same, unless it is 1
  std::string cacheDirectory;                 // COCL_CACHE_DIR
  uint64_t cacheBytes;                        // COCL_CACHE_MIB
  bool dumpSource;                            // COCL_DUMP_CL
  bool loadSource;                            // COCL_LOAD_CL
  bool showBuildLogs;                         // COCL_DUMP_BUILD_LOGS
  std::string temporaryDirectory;             // TMPDIR
  bool driversChosen;                         // OCL_ICD_VENDORS or OCL_ICD_FILENAMES
};

const Settings& settings();

// COCL_LOG. Apart from the rest so that a failure to read those can be logged.
bool logging();

}  // namespace cocl::runtime
