// Every name in the program is made here from letters, digits and a prefix, so no name in the user's source can clash
// with OpenCL C.
#include "translator/printer/print_kernel.h"

#include "translator/analysis/kernel_description.h"
#include "translator/ir/conventions.h"
#include "translator/ir/ir_editing.h"
#include "translator/printer/body_printer.h"
#include "translator/printer/spelling.h"

namespace cocl {
namespace {

// What depends on the device, through the macros that image.h lists. A program gets the definitions that it mentions.
struct Definition {
  StringLiteral mention;
  StringLiteral text;
};

constexpr std::array<Definition, 11> kDefinitions = {{
    // NVIDIA's adds an offset that is always zero here.
    {"get_group_id(", R"(#if defined __NV_CL_C_VERSION && !defined COCL_SPILL_BYTES
#undef get_group_id
#define get_group_id(d) \
  (d == 0 ? __nvvm_read_ptx_sreg_ctaid_x() : d == 1 ? __nvvm_read_ptx_sreg_ctaid_y() : __nvvm_read_ptx_sreg_ctaid_z())
#endif
)"},
    {"COCL_KERNEL_ATTRIBUTES", R"(#ifndef COCL_KERNEL_ATTRIBUTES
#define COCL_KERNEL_ATTRIBUTES
#endif
#ifndef COCL_FIXED_ARGUMENTS
#define COCL_FIXED_ARGUMENTS
#endif
#ifndef COCL_RESTRICT
#define COCL_RESTRICT
#endif
)"},
    {"COCL_STACK_BYTES", R"(#ifndef COCL_STACK_BYTES
#define COCL_STACK_BYTES 1024
#endif
)"},
    // NVIDIA's compiler contracts across statements.
    {"cocl_product32(", R"(#ifdef __NV_CL_C_VERSION
float cocl_product32(float a, float b) { asm("mul.rn.f32 %0, %0, %1;" : "+f"(a) : "f"(b)); return a; }
#else
#define cocl_product32(a, b) (a * b)
#endif
)"},
    {"cocl_product64(", R"(#ifdef __NV_CL_C_VERSION
double cocl_product64(double a, double b) { asm("mul.rn.f64 %0, %0, %1;" : "+d"(a) : "d"(b)); return a; }
#else
#define cocl_product64(a, b) (a * b)
#endif
)"},
    // NVIDIA's mem_fence orders only the work-group.
    {"cocl_fence(", R"(#ifdef __NV_CL_C_VERSION
#define cocl_fence() asm volatile("membar.gl;" : : : "memory")
#else
#define cocl_fence() mem_fence(CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE)
#endif
)"},
    {"cocl_private_address(", R"(#ifdef COCL_HIDE_PRIVATE_ADDRESSES
ulong cocl_private_address(private char* a) { volatile ulong bits = (ulong)a; return bits; }
#else
#define cocl_private_address(a) (a)
#endif
)"},
    {"COCL_PINNED", R"(#if (defined __x86_64__ || defined __aarch64__) && __clang_major__ < 17
#define COCL_PINNED volatile
#else
#define COCL_PINNED
#endif
)"},
    {"cocl_divisor(", R"(#ifdef __x86_64__
#define cocl_divisor(b, overflows) (((b) == 0) | (overflows) ? 1 : (b))
#else
#define cocl_divisor(b, overflows) (b)
#endif
)"},
    {"cocl_divide(", R"(#if defined COCL_EXACT_DIVIDE
#define cocl_divide(a, b) (a / b)
#elif defined cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define cocl_divide(a, b) ((float)((double)a / (double)b))
#else
float cocl_divide(float a, float b) {
  float rough = a / b, refined = rough + fma(-rough, b, a) / b;
  return isfinite(refined) && rough != 0.0f ? refined : rough;
}
#endif
)"},
    {"cocl_sqrt(", R"(#if defined COCL_EXACT_DIVIDE
#define cocl_sqrt(a) sqrt(a)
#elif defined cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define cocl_sqrt(a) ((float)sqrt((double)a))
#else
float cocl_sqrt(float a) {
  float rough = sqrt(a), refined = rough + fma(-rough, rough, a) / (2.0f * rough);
  return isfinite(refined) ? refined : rough;
}
#endif
)"},
}};

// A spilling kernel runs as a row of work-groups, each with its own slot in the buffers.
constexpr StringLiteral kSpilling = R"(#ifdef COCL_SPILL_BYTES
#define local global
ulong cocl_slot(void) { return get_group_id(0); }
uint cocl_block(ulong4 strip, uint d) {
  ulong block = strip.s0 + cocl_slot(), row = block / strip.s1;
  return d == 0 ? block % strip.s1 : d == 1 ? row % strip.s2 : row / strip.s2;
}
#undef get_group_id
#undef get_num_groups
#define get_group_id(d) cocl_block(strip, d)
#define get_num_groups(d) (uint)(d == 0 ? strip.s1 : d == 1 ? strip.s2 : strip.s3)
#define cocl_shared(a) ((global char*)a + cocl_slot() * COCL_SPILL_BYTES)
#define COCL_STRIP , ulong4 strip
#else
#define cocl_shared(a) (local char*)a
#define COCL_STRIP
#endif
)";

// Pointers keep the values that the program knows, and only an access goes to the device's copy of host memory.
constexpr StringLiteral kTranslating = R"(#ifdef COCL_TRANSLATE_ADDRESSES
global char* cocl_translate(global const ulong* map, global char* a) {
  ulong low = 0, high = map[0];
  while (low < high) {
    ulong middle = (low + high) / 2;
    global const ulong* range = map + 1 + 3 * middle;
    if ((ulong)a < range[0]) high = middle;
    else if ((ulong)a >= range[1]) low = middle + 1;
    else return (global char*)((ulong)a + range[2]);
  }
  return a;
}
#define cocl_at(a) cocl_translate(cocl_map, a)
#define COCL_MAP cocl_map
#else
#define cocl_at(a) (a)
#define COCL_MAP 0
#endif
)";

// One work-item is a whole block, so the size of a block is not that of a work-group.
constexpr StringLiteral kLooping = R"(#undef get_local_size
#define get_local_size(d) (d == 0 ? COCL_BLOCK_X : d == 1 ? COCL_BLOCK_Y : COCL_BLOCK_Z)
#define COCL_THREADS ((COCL_BLOCK_X * COCL_BLOCK_Y * COCL_BLOCK_Z + 31) / 32 * 32)
)";

class ProgramPrinter {
 public:
  ProgramPrinter(Module& module, const image::KernelCode& description) : module_(module), description_(description) {
    names_.translatesAddresses = (description.needs & image::kNeedsProgramAddresses) != 0;
  }

  std::string print() {
    for (Function* function : calleesFirst(kernelOf(module_))) {
      functions_ += "\n" + (isKernel(*function) ? kernelHead(*function) : functionHead(*function));
      functions_ += printBody(*function, names_) + "}\n";
    }
    std::string text;
    if ((description_.needs & image::kNeedsDouble) != 0) text += "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n";
    if ((description_.needs & image::kNeedsAtomics64) != 0)
      text += "#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable\n";
    if (description_.canSpill) text += kSpilling;
    if (runsBlockInOneItem(description_.profile)) text += kLooping;
    if (names_.translatesAddresses) text += kTranslating;
    for (const Definition& definition : kDefinitions) {
      if (StringRef(functions_).contains(definition.mention)) text += definition.text;
    }
    for (const StringRef type : names_.accessTypes) {
      text += formatv("typedef {0} __attribute__((may_alias)) {1};\n", type.split('_').second, type);
    }
    return text + structs_ + functions_;
  }

 private:
  std::string functionHead(const Function& function) {
    std::vector<std::string> parameters;
    for (const Argument& argument : function.args())
      parameters.push_back(spellType(*argument.getType()) + " " + name(argument));
    if (names_.translatesAddresses) parameters.emplace_back("global const ulong* cocl_map");
    const std::string& name = names_.ofValue[&function] =
        formatv("f{0}_{1}", functionCount_++, readableName(function.getName()));
    return formatv("{0}{1} {2}({3}) {{\n",
                   function.hasFnAttribute(Attribute::NoInline) ? "__attribute__((noinline)) " : "",
                   spellType(*function.getReturnType()), name, parameters.empty() ? "void" : join(parameters, ", "));
  }

  std::string kernelHead(const Function& kernel) {
    std::vector<std::string> parameters;
    for (const Argument& argument : kernel.args()) parameters.push_back(kernelParameter(argument));
    if (description_.canSpill) parameters.back() += " COCL_STRIP";
    std::string head = formatv("kernel COCL_KERNEL_ATTRIBUTES void {0}({1}) {{\n", description_.entry,
                               parameters.empty() ? "void" : join(parameters, ", "));
    if (kernel.hasFnAttribute(kWarpsAreSubGroups)) head.insert(0, "__attribute__((intel_reqd_sub_group_size(32)))\n");
    unsigned count = 0;
    for (const GlobalVariable& array : module_.globals()) {
      if (array.use_empty() || array.isDeclaration()) continue;
      const std::string& name = names_.ofValue[&array] = "shared" + utostr(count++);
      head +=
          formatv("  local char {0}[{1}] __attribute__((aligned({2})));\n", name,
                  std::max<uint64_t>(bytesOf(module_, array.getValueType()), 1), array.getAlign().valueOrOne().value());
    }
    return head + "  COCL_FIXED_ARGUMENTS\n";
  }

  std::string kernelParameter(const Argument& argument) {
    const std::string own = name(argument);
    if (argument.hasByValAttr()) {
      // Words as wide as the alignment, since some drivers place an argument by its fields and not by an attribute.
      const uint64_t alignment = std::min(argument.getParamAlign().valueOrOne().value(), kWidestAccess);
      const std::string word =
          alignment == kWidestAccess ? "uint4" : spellType(*IntegerType::get(module_.getContext(), 8 * alignment));
      structs_ += formatv("typedef struct {{ {0} words[{1}]; } {2}_bytes;\n", word,
                          bytesOf(module_, argument.getParamByValType()) / alignment, own);
      names_.ofValue[&argument] = "(private char*)&" + own;
      return formatv("{0}_bytes {0}", own);
    }
    if (argument.getType()->isPointerTy() && argument.getType()->getPointerAddressSpace() == kSharedSpace) {
      names_.ofValue[&argument] = description_.canSpill ? "cocl_shared(" + own + ")" : "(local char*)" + own;
      // The driver aligns it for its type.
      return (argument.getParamAlign().valueOrOne() > kWidestAccess ? "local ulong16* " : "local uint4* ") + own;
    }
    if (argument.hasNoAliasAttr()) return spellType(*argument.getType()) + " restrict " + own;
    const auto description = descriptionOf(argument);
    const bool mayBeAlone =
        description_.canRestrict && description && description->kind == image::ArgumentKind::Pointer;
    return spellType(*argument.getType()) + (mayBeAlone ? " COCL_RESTRICT " : " ") + own;
  }

  std::string name(const Argument& argument) { return names_.ofValue[&argument] = "a" + utostr(argument.getArgNo()); }

  Module& module_;
  const image::KernelCode& description_;
  ProgramNames names_;
  std::string structs_;
  std::string functions_;
  unsigned functionCount_ = 0;
};

}  // namespace

std::string printKernel(Module& module, const image::KernelCode& description) {
  return ProgramPrinter(module, description).print();
}

}  // namespace cocl
