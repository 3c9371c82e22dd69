#include "translator/ir/intrinsic_families.h"

#include "translator/ir/ir_editing.h"

namespace cocl {

IntrinsicFamily familyOf(Intrinsic::ID id) {
  switch (id) {
    case Intrinsic::annotation:
    case Intrinsic::assume:
    case Intrinsic::donothing:
    case Intrinsic::expect:
    case Intrinsic::experimental_noalias_scope_decl:
    case Intrinsic::invariant_end:
    case Intrinsic::invariant_start:
    case Intrinsic::launder_invariant_group:
    case Intrinsic::lifetime_end:
    case Intrinsic::lifetime_start:
    case Intrinsic::prefetch:
    case Intrinsic::ptr_annotation:
    case Intrinsic::sideeffect:
    case Intrinsic::strip_invariant_group:
    case Intrinsic::var_annotation: return IntrinsicFamily::Hint;
    case Intrinsic::abs:
    case Intrinsic::bitreverse:
    case Intrinsic::bswap:
    case Intrinsic::ctlz:
    case Intrinsic::ctpop:
    case Intrinsic::cttz:
    case Intrinsic::fshl:
    case Intrinsic::fshr:
    case Intrinsic::ptrmask:
    case Intrinsic::sadd_sat:
    case Intrinsic::sadd_with_overflow:
    case Intrinsic::scmp:
    case Intrinsic::smax:
    case Intrinsic::smin:
    case Intrinsic::smul_with_overflow:
    case Intrinsic::ssub_sat:
    case Intrinsic::ssub_with_overflow:
    case Intrinsic::uadd_sat:
    case Intrinsic::uadd_with_overflow:
    case Intrinsic::ucmp:
    case Intrinsic::umax:
    case Intrinsic::umin:
    case Intrinsic::umul_with_overflow:
    case Intrinsic::usub_sat:
    case Intrinsic::usub_with_overflow: return IntrinsicFamily::Integer;
    case Intrinsic::canonicalize:
    case Intrinsic::ceil:
    case Intrinsic::copysign:
    case Intrinsic::fabs:
    case Intrinsic::floor:
    case Intrinsic::fma:
    case Intrinsic::fmuladd:
    case Intrinsic::fptosi_sat:
    case Intrinsic::fptoui_sat:
    case Intrinsic::is_fpclass:
    case Intrinsic::llrint:
    case Intrinsic::llround:
    case Intrinsic::lrint:
    case Intrinsic::lround:
    case Intrinsic::maximum:
    case Intrinsic::maximumnum:
    case Intrinsic::maxnum:
    case Intrinsic::minimum:
    case Intrinsic::minimumnum:
    case Intrinsic::minnum:
    case Intrinsic::nearbyint:
    case Intrinsic::rint:
    case Intrinsic::round:
    case Intrinsic::roundeven:
    case Intrinsic::sqrt:
    case Intrinsic::trunc: return IntrinsicFamily::Float;
    case Intrinsic::memcpy:
    case Intrinsic::memcpy_inline:
    case Intrinsic::memmove:
    case Intrinsic::memset:
    case Intrinsic::memset_inline: return IntrinsicFamily::Copy;
    case Intrinsic::nvvm_isspacep_const:
    case Intrinsic::nvvm_isspacep_global:
    case Intrinsic::nvvm_isspacep_local:
    case Intrinsic::nvvm_isspacep_shared: return IntrinsicFamily::SpaceTest;
    case Intrinsic::nvvm_membar_cta:
    case Intrinsic::nvvm_membar_gl:
    case Intrinsic::nvvm_membar_sys: return IntrinsicFamily::Fence;
    default: return IntrinsicFamily::None;
  }
}

SmallVector<IntrinsicInst*> collectIntrinsics(Module& module, IntrinsicFamily family) {
  SmallVector<IntrinsicInst*> calls = collect<IntrinsicInst>(module);
  erase_if(calls, [&](const IntrinsicInst* call) { return familyOf(call->getIntrinsicID()) != family; });
  return calls;
}

}  // namespace cocl
