// A kernel that reads %smid or %warpid claims its block's slots when it starts, and releases them when it ends; see
// library/system/warp_slots.cu. This runs after lower-sync, so it works on work-items, whatever form the sync points
// took; fold-block may yet put several of those into one.
#include "translator/ir/inlining.h"
#include "translator/passes/passes.h"

namespace cocl {

void claimWarpSlots(Module& module, PassContext& context) {
  const SmallVector<CallInst*> reads = callsTo(module, kWarpSlotPrimitive);
  if (reads.empty()) return;
  Function& kernel = kernelOf(module);
  IRBuilder<> builder(module.getContext());
  Type* claimType = ArrayType::get(builder.getInt32Ty(), 2);  // the library's Claim, which starts with the slot
  auto* claim = new GlobalVariable(module, claimType, false, GlobalValue::InternalLinkage, PoisonValue::get(claimType),
                                   "warp_slots", nullptr, GlobalValue::NotThreadLocal, kSharedSpace);
  claim->setAlignment(Align(sizeof(uint32_t)));
  for (Function* function :
       functionsReaching(module, [&](const Instruction& call) { return is_contained(reads, &call); })) {
    function->removeFnAttr(Attribute::Memory);
    for (CallInst* call : callsTo(*function)) call->removeFnAttr(Attribute::Memory);
  }
  for (CallInst* read : reads) replace(*read, IRBuilder<>(read).CreateLoad(read->getType(), claim));

  Value* address = builder.CreateAddrSpaceCast(claim, builder.getPtrTy());
  SmallVector<CallInst*> calls;
  builder.SetInsertPoint(kernel.front().getFirstNonPHIOrDbgOrAlloca());
  calls.push_back(builder.CreateCall(context.library.import(module, "__cocl_claim_warp_slots"),
                                     {address, builder.getInt1(kernel.hasFnAttribute(kThreadBytes))}));
  Function* release = context.library.import(module, "__cocl_release_warp_slots");
  for (ReturnInst* exit : collect<ReturnInst>(kernel)) calls.push_back(IRBuilder<>(exit).CreateCall(release, address));
  // The entry block is about to be split, and the arrays must stay in it.
  for (AllocaInst* array : collect<AllocaInst>(kernel)) array->moveBefore(kernel.front().begin());
  for (CallInst* call : calls) inlineCall(*call);
  inlineFunctions(module, [](const Function& function) { return function.hasFnAttribute(Attribute::AlwaysInline); });
}

}  // namespace cocl
