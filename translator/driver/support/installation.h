// Where cocl's own files are. All but clang are found from the executable, so the installation can be moved.
#pragma once

#include <string>

#include "translator/driver/support/files.h"

namespace cocl::driver {

// Each function throws an Error that names the places searched if its piece is missing.
class Installation {
 public:
  Installation();

  [[nodiscard]] Path clang() const;
  // Empty unless the environment names one.
  static Path customDeviceLibrary();
  [[nodiscard]] Path deviceLibraryFolder() const;
  [[nodiscard]] Path deviceLister() const;
  [[nodiscard]] Path selfTest() const;
  [[nodiscard]] Path cacheWarmer() const;
  [[nodiscard]] Path diagnosticsPlugin() const;
  [[nodiscard]] Path lambdaTraitsPlugin() const;
  [[nodiscard]] Path openMpLibrary() const;
  [[nodiscard]] Path runtimeFolder() const;
  [[nodiscard]] Path toolkit() const;
  // The same headers and libraries, in folders that CMake does not take for the toolkit's.
  [[nodiscard]] Path toolkitMirror() const;
  [[nodiscard]] Path includeFolder() const;
  // The same headers without the standard library, and the built-in header of NVRTC.
  [[nodiscard]] Path nvrtcIncludeFolder() const;
  // What a program gets that was written for Coriander.
  [[nodiscard]] Path corianderFolder() const;
  // Stand-ins for the headers that come with gcc, for when clang compiles the host code of a CUDA source.
  [[nodiscard]] Path hostIncludeFolder() const;

  // Has a folder for each of NVIDIA's packages, with headers under its names that only report an error.
  [[nodiscard]] Path absentIncludeFolder() const;

 private:
  Path prefix_;
};

}  // namespace cocl::driver
