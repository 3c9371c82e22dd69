#include "image/printed_image.h"

#include <algorithm>

#include "image/encoding.h"
#include "image/kernel_abi.h"

namespace cocl::image {
namespace {

enum class Profile : uint8_t { Portable, Nvidia, SubGroup, Cpu, Warps, NvidiaSpill };
constexpr uint64_t largest(Profile /*tag*/) { return static_cast<uint64_t>(Profile::NvidiaSpill); }

struct PrintedCode {
  Profile profile = Profile::Portable;
  KernelCode code;
  bool canSpill = false;
  uint32_t stacks = 0;  // for recursion, which threadBytes leaves out
};

}  // namespace

// The portable code comes first, and then that of each profile whose code differs.
struct PrintedKernel {
  std::vector<PrintedCode> codes;

  [[nodiscard]] const PrintedCode& codeFor(Profile profile) const {
    const auto found = std::ranges::find(codes, profile, &PrintedCode::profile);
    if (found != codes.end()) return *found;
    return profile == Profile::Warps ? codeFor(Profile::Cpu) : codes.front();
  }
};

namespace {

// A stack has twice the bytes of cudaLimitStackSize.
constexpr uint32_t kStackPerLimit = 2;

PrintedCode readCode(Reader& reader, uint32_t version) {
  PrintedCode printed;
  KernelCode& code = printed.code;
  bool mayRestrict = false;
  reader(printed.profile, code.entry, code.source, code.arguments, code.traits, printed.canSpill, mayRestrict,
         code.arrayBytes, code.threadBytes);
  if (version >= 2) reader(printed.stacks);
  // Version 1 does not count the stacks. A relaunched kernel keeps its own in global memory.
  if (code.has(kRecurses) && !code.has(kNeedsRelaunch)) printed.stacks = std::max(printed.stacks, 1U);
  const bool isNvidia = printed.profile == Profile::Nvidia || printed.profile == Profile::NvidiaSpill;
  if (mayRestrict) code.traits |= kMayRestrict;
  if (isNvidia) code.traits |= kHidesAddresses;
  if (code.source.find("barrier(") != std::string::npos) code.traits |= kHasBarriers;
  if (code.has(kHasBarriers) && code.takes(ArgumentKind::Reports) && !isNvidia) code.traits |= kNeedsSteadyGuard;
  if (printed.profile == Profile::Cpu || printed.profile == Profile::Warps) code.workGroup = WorkGroup::OneItem;
  return printed;
}

Kernel readKernel(Reader& reader, uint32_t version) {
  Kernel kernel;
  uint32_t count = 0;
  reader(kernel.name, kernel.address, kernel.parameters, kernel.staticSharedBytes, kernel.maxThreads, kernel.minBlocks,
         count);
  PrintedKernel printed;
  for (; count > 0; --count) validate(printed.codes.emplace_back(readCode(reader, version)).code, kernel);
  require(!printed.codes.empty() && printed.codes.front().profile == Profile::Portable,
          "a kernel has no portable code");
  kernel.waitsForGrid = printed.codes.front().code.takes(ArgumentKind::GridState);
  kernel.printed = std::make_shared<const PrintedKernel>(std::move(printed));
  return kernel;
}

const PrintedCode& choose(const PrintedKernel& kernel, const Target& target, const LaunchFacts& facts) {
  if (target.ptx) {
    const PrintedCode& native = kernel.codeFor(Profile::Nvidia);
    return facts.spills && !native.canSpill ? kernel.codeFor(Profile::NvidiaSpill) : native;
  }
  if (target.threadLoops && facts.knowsBlock())
    return kernel.codeFor(target.warpLoops && facts.wholeWarps ? Profile::Warps : Profile::Cpu);
  return kernel.codeFor(target.subGroupWidth == kWarpSize && facts.wholeWarps ? Profile::SubGroup : Profile::Portable);
}

class Adapter {
 public:
  Adapter(const PrintedCode& printed, const Target& target, const LaunchFacts& facts)
      : printed_(printed), target_(target), facts_(facts), code_(printed.code) {}

  KernelCode adapt() {
    if (target_.quirks.losesPrivateAddresses) define("COCL_HIDE_PRIVATE_ADDRESSES", "1");
    if (target_.exactDivide) define("COCL_EXACT_DIVIDE", "1");
    if (target_.ptx) define("COCL_COMPUTE_CAPABILITY", std::to_string(target_.computeCapability));
    shapeBlock();
    specialize();
    if (code_.has(kRecurses)) sizeStacks();
    if (facts_.spills) spill();
    if (facts_.guarded || code_.workGroup == WorkGroup::OneItem || code_.takes(ArgumentKind::Reports)) guard();
    if (facts_.translatesAddresses) {
      define("COCL_TRANSLATE_ADDRESSES", "1");
      addParameters("global const ulong* cocl_map, ulong cocl_map_offset", {.kind = ArgumentKind::AddressMap});
    }
    code_.source.insert(0, macros_ + "#line 1\n");
    return code_;
  }

 private:
  void define(const std::string& name, const std::string& value) { macros_ += "#define " + name + " " + value + "\n"; }

  void redefineQuery(const std::string& query, const std::string& x, const std::string& y, const std::string& z) {
    macros_ += "#undef " + query + "\n";
    define(query + "(d)", "(d == 0 ? " + x + " : d == 1 ? " + y + " : " + z + ")");
  }

  void fixQuery(const std::string& query, const Size& size) {
    const auto spelled = [&](size_t axis) { return std::to_string(size[axis]) + "u"; };
    redefineQuery(query, spelled(0), spelled(1), spelled(2));
  }

  void requireGroupSize(const std::string& size) {
    code_.sizeAttribute = "__attribute__((reqd_work_group_size(" + size + ")))";
    define("COCL_KERNEL_ATTRIBUTES", code_.sizeAttribute);
  }

  void shapeBlock() {
    const std::string x = std::to_string(facts_.block[0]);
    const std::string y = std::to_string(facts_.block[1]);
    const std::string z = std::to_string(facts_.block[2]);
    if (code_.workGroup == WorkGroup::OneItem) {
      define("COCL_BLOCK_X", x);
      define("COCL_BLOCK_Y", y);
      define("COCL_BLOCK_Z", z);
      requireGroupSize("1, 1, 1");
    } else if (facts_.flattensBlock) {
      code_.workGroup = WorkGroup::Row;
      macros_ += "uint cocl_rank(void) { return get_local_id(0); }\n";
      redefineQuery("get_local_id", "0u", "cocl_rank() % " + y, "cocl_rank() / " + y);
      fixQuery("get_local_size", facts_.block);
    } else if (facts_.fixesBlock) {
      requireGroupSize(x + ", " + y + ", " + z);
      fixQuery("get_local_size", facts_.block);
    } else {
      return;
    }
    code_.block = facts_.block;
  }

  // The Nth OpenCL argument is named aN, and an address is two.
  void specialize() {
    if (facts_.grid[0] != 0) fixQuery("get_num_groups", facts_.grid);
    if (facts_.separateMemory && code_.has(kMayRestrict)) define("COCL_RESTRICT", "restrict");
    std::string assignments;
    size_t position = 0;
    for (const Argument& argument : code_.arguments) {
      using enum ArgumentKind;
      if (const auto known = facts_.integers.find(argument.offset);
          argument.kind == Integer && known != facts_.integers.end())
        assignments += "a" + std::to_string(position) + " = " + std::to_string(known->second) + "ul; ";
      const bool isAddress = argument.kind != Value && argument.kind != Integer && argument.kind != DynamicShared &&
                             argument.kind != Scratch;
      position += isAddress ? 2 : 1;
    }
    define("COCL_FIXED_ARGUMENTS", assignments);
  }

  // The `offset` of a GridState argument counts the stacks in each thread's frame.
  void sizeStacks() {
    define("COCL_STACK_BYTES", std::to_string(facts_.stackBytes));
    const auto withStacks = [&](uint64_t bytes, uint64_t stacks) {
      return std::min<uint64_t>(bytes + (stacks * kStackPerLimit * facts_.stackBytes), UINT32_MAX);
    };
    code_.threadBytes = withStacks(code_.threadBytes, printed_.stacks);
    for (Argument& argument : code_.arguments) {
      if (argument.kind == ArgumentKind::GridState) argument.size = withStacks(argument.size, argument.offset);
    }
  }

  // The macro also makes the source declare a last parameter, a ulong4 with the batch's first block and the grid.
  void spill() {
    using kernel_abi::LaunchShape;
    define("COCL_SPILL_BYTES", "cocl_spill_bytes");
    code_.arguments.push_back(
        {.kind = ArgumentKind::LaunchShape, .offset = 0, .size = offsetof(LaunchShape, spillBytes)});
    addParameters(
        "ulong cocl_spill_bytes",
        {.kind = ArgumentKind::LaunchShape, .offset = offsetof(LaunchShape, spillBytes), .size = sizeof(uint64_t)});
  }

  void guard() {
    addParameters("global const char* cocl_guard, ulong cocl_guard_offset", {.kind = ArgumentKind::Guard});
    std::string& source = code_.source;
    const size_t body = source.find('{', endOfParameters()) + 1;
    source.insert(body, " if (cocl_guard && *(global const uint*)(cocl_guard + cocl_guard_offset)) return;");
    if (!target_.quirks.needsBarrierAtJoins || !code_.has(kHasBarriers)) return;
    // The guard has made every barrier conditional, so the threads must meet once more where all ways join.
    constexpr std::string_view kReturn = "return;";
    for (size_t at = body; (at = source.find(kReturn, at)) != std::string::npos;)
      source.replace(at, kReturn.size(), "goto cocl_end;");
    const size_t end = source.rfind('}');
    require(end != std::string::npos, "its OpenCL C is cut short");
    source.insert(end, "cocl_end: barrier(CLK_LOCAL_MEM_FENCE); ");
  }

  [[nodiscard]] size_t endOfParameters() const {
    const size_t end = code_.source.find(')', code_.source.rfind("void " + code_.entry + "("));
    require(end != std::string::npos, "its OpenCL C does not define the kernel");
    return end;
  }

  void addParameters(const std::string& declarations, const Argument& argument) {
    constexpr std::string_view kNone = "(void";
    const size_t end = endOfParameters();
    if (std::string_view(code_.source).substr(0, end).ends_with(kNone)) {
      code_.source.replace(end - kNone.size(), kNone.size(), "(" + declarations);
    } else {
      code_.source.insert(end, ", " + declarations);
    }
    code_.arguments.push_back(argument);
  }

  const PrintedCode& printed_;
  const Target& target_;
  const LaunchFacts& facts_;
  KernelCode code_;
  std::string macros_;
};

}  // namespace

Image readPrintedImage(std::string_view body, uint32_t version) {
  Image image;
  Reader reader(body);
  uint32_t kernels = 0;
  reader(image.architecture, image.writableBytes, image.constantBytes, image.variables, kernels);
  for (; kernels > 0; --kernels) image.kernels.push_back(readKernel(reader, version));
  if (version >= 2) reader(image.segmentAlignment);
  require(reader.rest().empty(), "it has surplus bytes");
  return image;
}

std::optional<KernelCode> adaptPrintedCode(const PrintedKernel& kernel, const Target& target,
                                           const LaunchFacts& facts) {
  const PrintedCode& printed = choose(kernel, target, facts);
  if (facts.spills && !printed.canSpill) return std::nullopt;
  if (facts.translatesAddresses && !printed.code.has(kNeedsProgramAddresses)) return std::nullopt;
  return Adapter(printed, target, facts).adapt();
}

}  // namespace cocl::image
