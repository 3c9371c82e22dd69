#include "runtime/launch/argument_pack.h"

#include "runtime/program/module.h"
#include "runtime/program/pointer_arguments.h"

namespace cocl::runtime {

using enum image::ArgumentKind;

void ArgumentPack::add(std::string_view field) {
  constexpr size_t kGrowthBytes = 256;
  const size_t offset = (end_ + field.size() - 1) & -field.size();
  end_ = offset + field.size();
  if (end_ > bytes_.size()) bytes_.resize(bytes_.size() + kGrowthBytes);
  field.copy(&bytes_[offset], field.size());
}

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
