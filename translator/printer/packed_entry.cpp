#include "translator/printer/packed_entry.h"

#include "translator/ir/conventions.h"

namespace cocl {

PackedEntry packedEntryOf(const Function& kernel, ArrayRef<Parameter> parameters, StringRef entry) {
  PackedEntry packed{.structure = "typedef struct __attribute__((aligned(8))) {\n",
                     .parameters = {formatv("{0}_arguments packed", entry)}};
  std::vector<std::string> anchors;
  for (unsigned index = 0; index < parameters.size(); ++index) {
    const Parameter& parameter = parameters[index];
    const Argument& argument = *kernel.getArg(index);
    const uint32_t bytes = descriptionOf(argument).value_or(image::Argument()).packedBytes();
    if (bytes == 0) {
      packed.parameters.push_back(parameter.declaration());
    } else if (argument.hasByValAttr() || !argument.getType()->isPointerTy()) {
      const std::string alignment =
          argument.hasByValAttr() ? formatv(" __attribute__((aligned({0})))", bytes).str() : "";
      packed.structure += formatv("  {0}{1};\n", parameter.declaration(), alignment);
      packed.statements += formatv("  {0} = packed.{1};\n", parameter.declaration(), parameter.name);
    } else if (const Parameter& offset = parameters[++index]; argument.hasNoAliasAttr()) {
      packed.structure += formatv("  ulong {0};\n", parameter.name);
      packed.statements += formatv("  {0} = packed.{1};\n", offset.declaration(), parameter.name);
      anchors.push_back(parameter.declaration());
    } else {
      packed.structure += formatv("  ulong {0};\n", parameter.name);
      if (const Align alignment = argument.getParamAlign().valueOrOne(); alignment > 1)
        packed.statements +=
            formatv("  __builtin_assume((packed.{0} & {1}) == 0);\n", parameter.name, alignment.value() - 1);
      packed.statements += formatv("  {0} = ({1})packed.{2};\n  {3} = 0;\n", parameter.declaration(), parameter.type,
                                   parameter.name, offset.declaration());
    }
  }
  packed.structure += formatv("} {0}_arguments;\n", entry);
  append_range(packed.parameters, anchors);
  return packed;
}

}  // namespace cocl
