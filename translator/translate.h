// The translator's work at compile time: device IR from clang in, a module image out. It includes no LLVM header.
#pragma once

#include <cstdint>
#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

#include "image/image.h"
#include "image/target.h"

namespace cocl {

// Unoptimised LLVM bitcode or text for nvptx64, with line tables.
struct DeviceUnit {
  std::string name;
  std::string contents;
};

struct TranslateOptions {
  std::string libraryFolder;    // holds the device library's bitcode, a file for each target that has its own
  std::string customLibrary;    // the user's file in place of all those; may be empty
  uint32_t architecture = 0;    // __CUDA_ARCH__ / 10
  bool flushToZero = false;     // -ftz=true
  bool preciseDivision = true;  // -prec-div
  bool preciseRoot = true;      // -prec-sqrt
  bool exposeStatics = false;   // there is no host code to say which static variables the host uses
  bool keepLlvm = false;        // fill Translation::llvm
  bool warn = true;
  bool printAfterEachPass = false;
  bool timePasses = false;
};

struct Translation {
  image::Image image;
  std::string llvm;  // the optimised module, as text
};

// Links, optimises and checks the units. Writes what is wrong to `diagnostics`, and then returns nothing.
std::optional<Translation> translate(const std::vector<DeviceUnit>& units, const TranslateOptions& options,
                                     std::ostream& diagnostics);

// Runs the named passes alone on a unit, and returns the resulting IR as text.
std::optional<std::string> runPasses(const DeviceUnit& unit, const std::vector<std::string>& passes,
                                     const image::Target& target, const image::LaunchFacts& facts,
                                     const TranslateOptions& options, std::ostream& diagnostics);

struct PassSummary {
  std::string name;
  std::string purpose;
};

std::vector<PassSummary> listPasses();

}  // namespace cocl
