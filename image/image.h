// The module image: all that the translator tells the runtime about one unit of device code.
// Users store images in their objects, so a released version must open in every later release.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace cocl::image {

inline constexpr uint32_t kVersion = 2;
inline constexpr uint32_t kMaxParameterBytes = 32764;
inline constexpr uint32_t kLeastSegmentAlignment = 256;

// The numeric values of every enumeration in this file are part of the format.
enum class Profile : uint8_t {
  Portable = 0,
  Nvidia = 1,
  SubGroup = 2,  // warps are sub-groups of 32, through cl_intel_subgroups; only for blocks whose x is a multiple of 32
  Cpu = 3,       // one work-item runs a whole block, whose size is COCL_BLOCK_X, _Y and _Z
  Warps = 4,     // likewise, a warp at a time; only for blocks whose x is a multiple of 32
  NvidiaSpill = 5,  // runs only with COCL_SPILL_BYTES; present where the Nvidia code may have to spill, and cannot
};

// Whose code to run if a kernel has none for the profile, or none that suits the launch.
constexpr Profile fallbackOf(Profile profile) {
  if (profile == Profile::NvidiaSpill) return Profile::Nvidia;
  return profile == Profile::Warps ? Profile::Cpu : Profile::Portable;
}
constexpr bool runsBlockInOneItem(Profile profile) { return profile == Profile::Cpu || profile == Profile::Warps; }
constexpr bool needsWholeWarps(Profile profile) { return profile == Profile::SubGroup || profile == Profile::Warps; }

// As users write them, in the order of the values.
inline constexpr std::array<std::string_view, 6> kProfileNames = {"portable", "nvidia", "subgroup",
                                                                  "cpu",      "warps",  "nvidia-spill"};

inline std::string_view nameOf(Profile profile) { return kProfileNames[static_cast<size_t>(profile)]; }
std::optional<Profile> profileNamed(std::string_view name);

// What the runtime passes to an OpenCL kernel. An "address" is two OpenCL arguments, a buffer and a ulong offset that
// is added modulo 2^64. A null pointer is a null buffer and 0; no other address may use a null buffer.
enum class ArgumentKind : uint8_t {
  Value = 0,           // `size` bytes at `offset` of the parameter block, by value
  Pointer = 1,         // the address stored at `offset` of the parameter block
  ParameterBlock = 2,  // the address of a 256-aligned copy of the parameter block in device memory
  WritableData = 3,    // the address of the module's writable segment
  ConstantData = 4,    // the address of the module's constant segment
  Services = 5,        // the address of the device's services::Header
  UnindexedHeap = 6,   // like Heap, for the allocator of version 1, which does not keep the index up to date
  DynamicShared = 7,   // local memory: `offset` bytes plus the launch's dynamic size, and at least 16 bytes
  Scratch = 8,         // local memory: `offset` bytes, plus `size` per thread of the block rounded up to whole warps
  GridState = 9,       // the address of a services::GridState; each thread's frame has `size` bytes and `offset` stacks
  LaunchQueue = 10,    // the address of a services::Header of this launch's own, for services::ChildLaunch records
  Integer = 11,        // a Value that is an integer of 1 to 8 bytes
  Heap = 12,           // the address of the context's services::HeapHeader
  DeviceTable = 13,    // the address of the context's services::DeviceTable
};

constexpr bool isAddress(ArgumentKind kind) {
  return kind != ArgumentKind::Value && kind != ArgumentKind::Integer && kind != ArgumentKind::DynamicShared &&
         kind != ArgumentKind::Scratch;
}

struct Argument {
  ArgumentKind kind = ArgumentKind::Value;
  uint32_t offset = 0;
  uint32_t size = 0;
  bool operator==(const Argument&) const = default;
};

// Bits of KernelCode::needs.
enum Need : uint16_t {
  kNeedsDouble = 1U << 0,
  kNeedsAtomics64 = 1U << 1,
  kNeedsStableAddresses = 1U << 2,  // follows pointers that are not its arguments
  kNeedsStack = 1U << 3,            // recurses; build with COCL_STACK_BYTES
  kNeedsFlushToZero = 1U << 4,      // build with -cl-denorms-are-zero
  kNeedsResidentGrid = 1U << 5,  // waits for other blocks; if the grid may not all run at once, use the portable code
  kNeedsRelaunch = 1U << 6,      // may suspend; see services::GridState
  // Turns global addresses into numbers or back, so it must see the program's own; takes COCL_TRANSLATE_ADDRESSES.
  kNeedsProgramAddresses = 1U << 7,
  kNeedsHostAtomics = 1U << 8,  // has atomic updates that must be atomic for the host too
};

// One kernel as a whole OpenCL C 1.2 program. The runtime adapts it to a device through these optional macros:
//   COCL_KERNEL_ATTRIBUTES  attributes of the kernel function, such as reqd_work_group_size
//   COCL_FIXED_ARGUMENTS    statements that give Integer arguments constant values; the Nth OpenCL argument is aN
//   COCL_RESTRICT           `restrict`, if `canRestrict` and each Pointer argument has memory of its own
//   COCL_EXACT_DIVIDE       defined when the build uses -cl-fp32-correctly-rounded-divide-sqrt
//   COCL_HIDE_PRIVATE_ADDRESSES
//                           defined to pass each private address that becomes an integer through a volatile variable
//   COCL_STACK_BYTES        at least cudaLimitStackSize, and a multiple of 32; a stack for recursion has twice that
//   COCL_TRANSLATE_ADDRESSES
//                           defined to look the address of each global access up in `cocl_map`, a global ulong* that
//                           the runtime adds to the parameters. It holds a count and then, for each range in rising
//                           order, its start, its end, and what to add to an address within it.
//   COCL_SPILL_BYTES        defined to keep shared memory in global memory, if `canSpill`. Each local argument is
//                           then a buffer with this many bytes (a multiple of 16) for every work-group of the launch.
//                           The grid is launched in strips of work-groups along x, and the kernel has one more
//                           argument, a ulong4: the linear number of the strip's first block, and gridDim.
struct KernelCode {
  Profile profile = Profile::Portable;
  std::string entry;
  std::string source;
  std::vector<Argument> arguments;
  uint32_t needs = 0;
  bool canSpill = false;     // true of any portable code that could need more than 32 KiB of local memory
  bool canRestrict = false;  // the threads do not wait for each other, and reach memory only through the arguments
  uint32_t arrayBytes = 0;   // local memory that the source declares itself, besides its arguments
  uint32_t threadBytes = 0;  // private memory for each thread; version 1 has it only where one work-item is a block
  uint32_t stacks = 0;       // how many stacks for recursion each thread has in private memory besides

  [[nodiscard]] bool takes(ArgumentKind kind) const;
  bool operator==(const KernelCode&) const = default;
};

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
  std::vector<KernelCode> code;  // always Portable, and each other profile whose code differs

  [[nodiscard]] const KernelCode& codeFor(Profile profile) const;
  [[nodiscard]] uint32_t parameterBytes() const;
  bool operator==(const Kernel&) const = default;
};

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

struct Image {
  uint32_t architecture = 0;  // __CUDA_ARCH__ / 10
  uint64_t writableBytes = 0;
  uint64_t constantBytes = 0;
  std::vector<Variable> variables;
  std::vector<Kernel> kernels;
  uint32_t segmentAlignment = kLeastSegmentAlignment;
  bool operator==(const Image&) const = default;
};

class FormatError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The result holds no NUL byte, since programs treat what they take for PTX as a C string.
std::string write(const Image& image);

// Throws FormatError, with the cause, for anything but a whole image. Bytes after the image are ignored.
Image read(std::string_view bytes);

// For an image whose length is not known. Never reads past a NUL byte.
Image readUnsized(const char* bytes);

// The architecture of such an image, without reading or checking the rest; 0 if it is no image.
uint32_t peekArchitecture(const char* bytes);

}  // namespace cocl::image
