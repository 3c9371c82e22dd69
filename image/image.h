// The module image: what the compiler stores of the device code of one source file, or of one device link.
// Users keep images in their objects, so a released version must open in every later release.
#pragma once

#include <memory>
#include <stdexcept>
#include <string_view>

#include "image/kernel_code.h"

namespace cocl::ptx {
class Program;
}  // namespace cocl::ptx

namespace cocl::image {

inline constexpr uint32_t kVersion = 3;
// Rises when the device library gains a name, or bitcode a convention, that an earlier translator does not know.
inline constexpr uint32_t kBitcodeVersion = 1;
inline constexpr uint32_t kMaxParameterBytes = 32764;
inline constexpr uint32_t kLeastSegmentAlignment = 256;

// A compressed LLVM module. Only the translator unpacks it.
struct Bitcode {
  uint32_t version = kBitcodeVersion;
  std::string digest;  // of `packed`
  uint64_t unpackedBytes = 0;
  std::string packed;  // empty if there is no module
  bool operator==(const Bitcode&) const = default;
};

// Code that was lowered at compile time, for machines without the translator. Both texts may hold items that only a
// later release knows.
struct StoredCode {
  std::string target;
  std::string facts;
  KernelCode code;
  bool operator==(const StoredCode&) const = default;
};

// See printed_image.h.
struct PrintedKernel;

// A CUDA parameter's place in the parameter block, which has the layout of cuLaunchKernel's packed buffer.
struct Parameter {
  uint32_t offset = 0;
  uint32_t size = 0;
  bool operator==(const Parameter&) const = default;
};

struct Kernel {
  std::string name;      // mangled, as the host code registers it
  uint64_t address = 0;  // its value as a function pointer in device code; 0 if it has none
  std::vector<Parameter> parameters;
  uint32_t staticSharedBytes = 0;
  uint32_t maxThreads = 0;  // from __launch_bounds__; 0 without
  uint32_t minBlocks = 0;
  bool waitsForGrid = false;  // or for its children
  std::vector<StoredCode> stored;
  std::shared_ptr<const PrintedKernel> printed;  // only from an image of version 1 or 2
  Size requiredBlock{};                          // only from PTX that was loaded; zero for any

  [[nodiscard]] uint32_t parameterBytes() const;
  bool operator==(const Kernel&) const = default;
};

// Whether a kernel that may call this function of the device library waits for its grid or its children.
inline bool waitsForGrid(std::string_view function) {
  return function == "__cocl_grid_sync" || function == "cudaDeviceSynchronize" || function == "cudaCGSynchronize";
}

// Each segment is one allocation per device, zero except where a variable says otherwise.
enum class Segment : uint8_t { Writable = 0, Constant = 1 };

// The 8 bytes at `offset` of a variable start as the address of `target`, plus `addend`.
struct Relocation {
  uint64_t offset = 0;
  Segment target = Segment::Writable;
  uint64_t addend = 0;
  bool operator==(const Relocation&) const = default;
};

struct Variable {
  std::string name;  // mangled; empty for literals
  Segment segment = Segment::Writable;
  uint64_t offset = 0;
  uint64_t size = 0;
  bool managed = false;
  std::vector<uint8_t> initializer;  // at most `size` bytes; the rest is zero
  std::vector<Relocation> relocations;
  bool operator==(const Variable&) const = default;
};

struct PtxSource {
  std::string name;  // for messages; may be empty
  std::string text;
  bool mayFuse = true;  // -fmad
  bool operator==(const PtxSource&) const = default;
};

struct Image {
  uint32_t architecture = 0;  // __CUDA_ARCH__ / 10
  uint64_t writableBytes = 0;
  uint64_t constantBytes = 0;
  std::vector<Variable> variables;
  std::vector<Kernel> kernels;
  uint32_t segmentAlignment = kLeastSegmentAlignment;
  Bitcode bitcode;        // all kernels, optimised, without the device library
  Bitcode deviceLibrary;  // only if the user chose one
  // With -rdc, the record from which the source's code is linked with others; see translator/driver/link/relocatable.h.
  std::vector<uint8_t> relocatable;
  bool needsLink = false;  // the record is all that there is, since that code cannot run alone
  // An image that was made of PTX stores only that. ptx::load turns it into one with kernels, variables and `program`.
  std::vector<PtxSource> ptxSources;
  std::shared_ptr<const ptx::Program> program;
  bool operator==(const Image&) const = default;
};

class FormatError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// FNV-1a.
uint64_t checksum(std::string_view bytes);

// Whether the bytes start as an image does.
bool isImage(std::string_view bytes);

// The result holds no NUL byte, since programs treat what they take for PTX as a C string.
std::string write(const Image& image);

// Throws FormatError, with the cause, for anything but a whole image. Bytes after the image are ignored.
Image read(std::string_view bytes);

// For an image whose length is not known. Never reads past a NUL byte.
Image readUnsized(const char* bytes);

// Throws FormatError unless the arguments of the code lie within what the runtime has for them.
void validate(const KernelCode& code, const Kernel& kernel);

// The architecture of such an image, without reading or checking the rest; 0 if it is no image.
uint32_t peekArchitecture(const char* bytes);

}  // namespace cocl::image
