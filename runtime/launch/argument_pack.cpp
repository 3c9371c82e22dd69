#include "runtime/launch/argument_pack.h"

#include "runtime/program/module.h"
#include "runtime/program/pointer_arguments.h"

namespace cocl::runtime {

using enum image::ArgumentKind;

bool isProgramAddress(const image::Argument& argument) {
  constexpr std::array kKinds{Pointer, WritableData, ConstantData, DeclaredConstants, KernelData};
  return std::ranges::count(kKinds, argument.kind) != 0;
}

Address programAddressOf(const image::Argument& argument, const Launch& launch, const image::KernelCode& code,
                         Context& context) {
  Module& module = launch.function->module;
  switch (argument.kind) {
    case Pointer: return valueOf(argument, launch);
    case WritableData: return module.segment(context, image::Segment::Writable);
    case KernelData: return module.dataOf(context, code);
    default: return module.segment(context, image::Segment::Constant);
  }
}

}  // namespace cocl::runtime
