#include "translator/printer/packed_entry.h"

#include "translator/ir/conventions.h"

namespace cocl {

PackedEntry packedEntryOf(const Function& kernel, ArrayRef<Parameter> parameters, StringRef entry) {
  PackedEntry packed{.structure = "typedef struct __attribute__((aligned(8))) {\n",
                     .parameters = {formatv("{0}_arguments packed", entry)}};
  for (unsigned index = 0; index < parameters.size(); ++index) {
    const auto& [type, name] = parameters[index];
    const Argument& argument = *kernel.getArg(index);
    const uint32_t bytes = descriptionOf(argument).value_or(image::Argument()).packedBytes();
    if (bytes == 0) {
      packed.parameters.push_back(formatv("{0} {1}", type, name));
      packed.callArguments.push_back(name);
    } else if (argument.hasByValAttr()) {
      packed.structure += formatv("  {0} {1} __attribute__((aligned({2})));\n", type, name, bytes);
      packed.callArguments.push_back("packed." + name);
    } else if (argument.getType()->isPointerTy()) {
      packed.structure += formatv("  ulong {0};\n", name);
      if (const Align alignment = argument.getParamAlign().valueOrOne(); alignment > 1)
        packed.statements.push_back(formatv("__builtin_assume((packed.{0} & {1}) == 0);", name, alignment.value() - 1));
      // The whole address stands for the buffer, and the offset that follows it is zero.
      append_range(packed.callArguments, std::array<std::string, 2>{"(global char*)packed." + name, "0"});
      ++index;
    } else {
      packed.structure += formatv("  {0} {1};\n", type, name);
      packed.callArguments.push_back("packed." + name);
    }
  }
  packed.structure += formatv("} {0}_arguments;\n", entry);
  return packed;
}

}  // namespace cocl
