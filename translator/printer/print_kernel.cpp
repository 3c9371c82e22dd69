// Every name in the program is made here from letters, digits and a prefix, so no name in the user's source can clash
// with OpenCL C.
#include "translator/printer/print_kernel.h"

#include <set>
#include "translator/analysis/kernel_description.h"
#include "translator/ir/conventions.h"
#include "translator/ir/ir_editing.h"
#include "translator/printer/body_printer.h"
#include "translator/printer/helpers.h"
#include "translator/printer/packed_entry.h"
#include "translator/printer/spelling.h"

namespace cocl {
namespace {

class ProgramPrinter {
 public:
  ProgramPrinter(Module& module, const image::KernelCode& description, const image::LaunchFacts& facts)
      : module_(module), description_(description), suffix_(facts.part != 0 ? "_" + utostr(facts.part) : "") {
    names_.spills = facts.spills;
  }

  std::string print() {
    for (Function* function : calleesFirst(kernelOf(module_))) {
      functions_ += "\n" + (isKernel(*function) ? kernelDefinition(*function) : functionDefinition(*function));
    }
    std::string text;
    if (description_.has(image::kNeedsDouble)) text += "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n";
    if (description_.has(image::kNeedsAtomics64))
      text += "#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable\n";
    for (const StringRef extension : extensions())
      text += formatv("#pragma OPENCL EXTENSION {0} : enable\n", extension);
    for (const Builtin builtin : names_.builtins)
      text += once(utostr(static_cast<unsigned>(builtin)), helperOf(builtin).str());
    for (const Function& function : module_) {
      if (!function.use_empty()) text += openClDefinitionOf(function);
    }
    for (const StringRef type : names_.accessTypes) {
      text += once(type, formatv("typedef {0} __attribute__((may_alias{1})) {2};\n", type.split('_').second,
                                 type.starts_with("unaligned") ? ", aligned(1)" : "", type));
    }
    return text + structs_ + functions_;
  }

 private:
  [[nodiscard]] std::set<StringRef> extensions() const {
    std::set<StringRef> names;
    for (const Function& function : module_) {
      if (!function.use_empty()) llvm::copy(requirementsOf(function), std::inserter(names, names.end()));
    }
    names.erase(kOpenClC2);
    return names;
  }

  // The parts of a joined kernel stand in one program, and several may need the same definition.
  [[nodiscard]] std::string once(StringRef name, const std::string& definition) const {
    if (suffix_.empty() || definition.empty()) return definition;
    return formatv("#ifndef HAS_{0}\n#define HAS_{0}\n{1}#endif\n", name, definition);
  }

  static std::string signature(const Twine& head, ArrayRef<std::string> parameters) {
    return (head + "(" + (parameters.empty() ? "void" : join(parameters, ", ")) + ") {\n").str();
  }

  std::string functionDefinition(Function& function) {
    std::vector<std::string> parameters;
    for (const Argument& argument : function.args())
      parameters.push_back(names_.typeName(*argument.getType()) + " " + name(argument));
    const std::string name = names_.ofValue[&function] =
        formatv("f{0}_{1}{2}", functionCount_++, readableName(function.getName()), suffix_);
    const StringRef attribute = function.hasFnAttribute(Attribute::NoInline) ? "__attribute__((noinline)) " : "";
    return signature(attribute + names_.typeName(*function.getReturnType()) + " " + name, parameters) +
           printBody(function, names_) + "}\n";
  }

  std::string kernelDefinition(Function& kernel) {
    std::vector<Parameter> parameters;
    for (const Argument& argument : kernel.args()) parameters.push_back(kernelParameter(argument));
    std::string arrays;
    unsigned count = 0;
    for (const GlobalVariable& array : module_.globals()) {
      if (array.use_empty() || array.isDeclaration()) continue;
      const std::string& name = names_.ofValue[&array] = "shared" + utostr(count++);
      arrays +=
          formatv("  local char {0}[{1}] __attribute__((aligned({2})));\n", name,
                  std::max<uint64_t>(bytesOf(module_, array.getValueType()), 1), array.getAlign().valueOrOne().value());
    }
    const std::string body = printBody(kernel, names_) + "}\n";
    if (!description_.has(image::kPacksArguments))
      return signature(entryHead(kernel), map_to_vector(parameters, std::mem_fn(&Parameter::declaration))) + arrays +
             body;
    const PackedEntry entry = packedEntryOf(kernel, parameters, description_.entry);
    structs_ += entry.structure;
    return signature(entryHead(kernel), entry.parameters) + arrays + entry.statements + body;
  }

  [[nodiscard]] std::string entryHead(const Function& kernel) const {
    if (description_.has(image::kIsPart)) return "static __attribute__((always_inline)) void " + description_.entry;
    std::string head = "kernel void " + description_.entry;
    if (const uint64_t width = kernel.getFnAttributeAsParsedInteger(kRequestsSubGroups))
      head.insert(0, formatv("__attribute__((intel_reqd_sub_group_size({0})))\n", width));
    // A driver does not vectorise a kernel that claims to use vectors itself.
    if (kernel.hasFnAttribute(kNotToVectorize)) head.insert(0, "__attribute__((vec_type_hint(int4)))\n");
    if (kernel.hasFnAttribute(kMayTakeMoreRegisters))
      head.insert(0, "__attribute__((annotate(\"num-thread-per-eu auto\")))\n");
    if (!description_.sizeAttribute.empty()) head.insert(0, description_.sizeAttribute + "\n");
    return head;
  }

  Parameter kernelParameter(const Argument& argument) {
    const std::string own = name(argument);
    if (argument.hasByValAttr()) {
      // Words as wide as the alignment, since some drivers place an argument by its fields and not by an attribute.
      const uint64_t alignment = std::min(argument.getParamAlign().valueOrOne().value(), kWidestAccess);
      const std::string word =
          alignment == kWidestAccess ? "uint4" : spellType(*IntegerType::get(module_.getContext(), 8 * alignment));
      const bool isPlace = descriptionOf(argument).value_or(image::Argument()).kind == image::ArgumentKind::Place;
      const std::string type = isPlace ? description_.entry + "_place" : own + "_bytes" + suffix_;
      structs_ += formatv("typedef struct {{ {0} words[{1}]; } {2};\n", word,
                          bytesOf(module_, argument.getParamByValType()) / alignment, type);
      names_.ofValue[&argument] = "(private char*)&" + own;
      return {type, own};
    }
    if (argument.getType()->isPointerTy() && argument.getType()->getPointerAddressSpace() == kSharedSpace) {
      names_.ofValue[&argument] = "(" + names_.typeName(*argument.getType()) + ")" + own;
      // The driver aligns a local argument for the type that it points to.
      return {formatv("{0} {1}*", names_.spaceName(kSharedSpace),
                      argument.getParamAlign().valueOrOne() > kWidestAccess ? "ulong16" : "uint4"),
              own};
    }
    return {names_.typeName(*argument.getType()) + (argument.hasNoAliasAttr() ? " restrict" : ""), own};
  }

  std::string name(const Argument& argument) { return names_.ofValue[&argument] = "a" + utostr(argument.getArgNo()); }

  Module& module_;
  const image::KernelCode& description_;
  const std::string suffix_;  // of the names that differ between parts
  ProgramNames names_;
  std::string structs_;
  std::string functions_;
  unsigned functionCount_ = 0;
};

}  // namespace

std::string printKernel(Module& module, const image::KernelCode& description, const image::LaunchFacts& facts) {
  return ProgramPrinter(module, description, facts).print();
}

}  // namespace cocl
