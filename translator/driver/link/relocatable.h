// Relocatable device code: how an object carries it, and how a link finds it again.
//
// The section .cocl.device holds one record for each source. Users keep objects, so every version of the record must
// open in later releases. Numbers are little-endian.
//   8 bytes  "COCL-RDC"      4  architecture
//   4        version, 1      4  flags: 1 flush to zero, 2 precise division, 4 precise square root
//   then the id, the source's name and the bitcode, each as an 8-byte length and that many bytes
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "translator/driver/device_code.h"

namespace cocl::driver {

inline constexpr const char* kRelocatableSection = ".cocl.device";

// The object's constructor calls the function named by this and the id. The device link defines it.
inline constexpr const char* kRegistrationPrefix = "__cudaRegisterLinkedBinary_";

struct RelocatableUnit {
  std::string id;
  DeviceSettings settings;
  DeviceUnit code;
};

// Clang makes a static device variable external, under a longer name, once host code uses it. Device code that came
// earlier in the file still has the short name. Returns the bitcode with one name for each variable.
std::string withStaticVariablesUnified(const DeviceUnit& unit);

std::string writeRecord(const RelocatableUnit& unit);

// Throws an Error that names `origin` for anything but whole records.
std::vector<RelocatableUnit> readRecords(std::string_view section, const std::string& origin);

// PTX, a fatbin or a module image. These two throw an Error for what is wrong with it.
image::Image readModuleFile(const Path& file);
// None for an image that was compiled without -rdc.
std::vector<RelocatableUnit> unitsOfModule(const image::Image& module, const std::string& origin);

// The units that a link of these objects, archives and module images needs. Other files hold none.
std::vector<RelocatableUnit> collectUnits(const std::vector<Path>& files);

}  // namespace cocl::driver
