#include "translator/ptx/instructions/builder.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/NVPTXAddrSpace.h>

#include <utility>

#include "image/ptx/syntax.h"
#include "translator/ir/conventions.h"

namespace cocl::ptx {
namespace {

using llvm::CmpInst;
using Op = llvm::Instruction;
using llvm::NVPTXAS::ADDRESS_SPACE_SHARED;
using Kind = Type::Kind;

llvm::Type* irType(llvm::IRBuilderBase& ir, std::optional<Type> type) {
  if (!type) return ir.getVoidTy();
  if (type->kind == Kind::Pointer) return ir.getPtrTy();
  if (type->kind == Kind::Float) return type->bits == 32 ? ir.getFloatTy() : ir.getDoubleTy();
  return ir.getIntNTy(type->bits);
}

llvm::SmallVector<llvm::Value*> irValues(const Values& values) {
  return llvm::to_vector(llvm::map_range(values, [](const Value& value) { return value.ir; }));
}

llvm::FunctionType* signature(llvm::Type* result, const Values& arguments) {
  llvm::SmallVector<llvm::Type*> parameters;
  for (const Value& argument : arguments) parameters.push_back(argument.ir->getType());
  return llvm::FunctionType::get(result, parameters, false);
}

llvm::Module& moduleOf(llvm::IRBuilderBase& ir) { return *ir.GetInsertBlock()->getModule(); }

llvm::SyncScope::ID irScope(llvm::IRBuilderBase& ir, Scope scope) {
  if (scope == Scope::System) return ir.getContext().getOrInsertSyncScopeID(kHostScope);
  return ir.getContext().getOrInsertSyncScopeID(scope == Scope::Block ? "block" : "device");
}

void describe(llvm::CallInst& call, Effect effect) {
  call.setDoesNotThrow();
  if (effect != Effect::None) {
    call.setConvergent();
  } else {
    call.setDoesNotAccessMemory();
    call.addFnAttr(llvm::Attribute::WillReturn);
  }
}

llvm::Value* describe(llvm::LoadInst& load, Access access) {
  load.setVolatile(access == Access::Volatile);
  if (access == Access::ReadOnly) load.setMetadata(kReadOnlyMetadata, llvm::MDNode::get(load.getContext(), {}));
  if (access == Access::Constant)
    load.setMetadata(llvm::LLVMContext::MD_invariant_load, llvm::MDNode::get(load.getContext(), {}));
  return &load;
}

char constraintLetter(Type type) {
  if (type.kind == Kind::Float) return type.bits == 32 ? 'f' : 'd';
  if (type.bits == 16) return 'h';
  return type.bits == 32 ? 'r' : 'l';
}

template <class Choice>
Choice byType(Type type, Choice forUnsigned, Choice forSigned, Choice forFloat) {
  if (type.kind == Kind::Float) return forFloat;
  return type.isSigned() ? forSigned : forUnsigned;
}

Value binary(const Term& a, const Term& b, Op::BinaryOps forUnsigned, Op::BinaryOps forSigned, Op::BinaryOps forFloat) {
  const Value left = a.beside(b), right = b.beside(a);
  const auto operation = byType(left.type, forUnsigned, forSigned, forFloat);
  return {left.builder, left.builder->ir().CreateBinOp(operation, left.ir, right.ir), left.type};
}

Value bitwise(const Term& a, const Term& b, Op::BinaryOps operation) {
  return binary(a, b, operation, operation, operation);
}

Value compare(const Term& a, const Term& b, CmpInst::Predicate forUnsigned, CmpInst::Predicate forSigned,
              CmpInst::Predicate forFloat) {
  const Value left = a.beside(b), right = b.beside(a);
  const auto predicate = byType(left.type, forUnsigned, forSigned, forFloat);
  return {left.builder, left.builder->ir().CreateCmp(predicate, left.ir, right.ir), kPredicate};
}

Value shift(const Term& a, const Term& b, Op::BinaryOps operation) {
  const Value value = a.beside(b), given = b.beside(a), amount = given.as(unsignedType(given.type.bits));
  const int width = value.type.bits;
  if (operation == Op::AShr) return bitwise(value, minimum(amount, width - 1).to(value.type), operation);
  return select(amount < width, bitwise(value, amount.to(value.type), operation), 0);
}

Value extreme(const Term& a, const Term& b, const char* forUnsigned, const char* forSigned, const char* forFloat) {
  const Value left = a.beside(b), right = b.beside(a);
  return left.builder->intrinsic(byType(left.type, forUnsigned, forSigned, forFloat), left.type, {left, right});
}

llvm::BasicBlock::iterator afterAllocation(const Value& address) {
  return std::next(llvm::cast<llvm::Instruction>(address.ir)->getIterator());
}

llvm::Value* callOnlyReading(llvm::IRBuilderBase& ir, const std::string& function, llvm::Type* result,
                             const Values& arguments) {
  llvm::CallInst* made =
      ir.CreateCall(moduleOf(ir).getOrInsertFunction(function, signature(result, arguments)), irValues(arguments));
  made->setDoesNotThrow();
  made->setOnlyReadsMemory();
  made->addFnAttr(llvm::Attribute::WillReturn);
  return made;
}

llvm::Constant* sharedWords(llvm::IRBuilderBase& ir, const char* name, int count) {
  llvm::Type* type = llvm::ArrayType::get(ir.getInt32Ty(), count);
  llvm::Module& module = moduleOf(ir);
  return module.getOrInsertGlobal(name, type, [&] {
    auto* words = new llvm::GlobalVariable(module, type, false, llvm::GlobalValue::LinkOnceODRLinkage,
                                           llvm::UndefValue::get(type), name, nullptr,
                                           llvm::GlobalValue::NotThreadLocal, ADDRESS_SPACE_SHARED);
    words->setAlignment(llvm::Align(kWidestAccess));
    return words;
  });
}

// The pointer within 2 GiB of `anchor` that has these low bits. It is made from an integer, since it leads out of the
// anchor's own object. recover-pointers knows this formula.
Value nearestPointer(const Value& anchor, const Value& address) {
  const Value near = anchor.as(kU64);
  return (near + (address.to(kU32) - near.to(kU32)).as(kS32).to(kS64)).as(kPointer);
}

}  // namespace

Value Value::as(Type other) const {
  llvm::IRBuilderBase& code = builder->ir();
  const bool pointerAndFloat = (type == kPointer && other == kF64) || (type == kF64 && other == kPointer);
  if (pointerAndFloat) return as(kU64).as(other);
  if (other == kPointer && ir->getType()->isPointerTy()) {
    return {builder, code.CreatePointerBitCastOrAddrSpaceCast(ir, code.getPtrTy()), other};
  }
  return {builder, code.CreateBitOrPointerCast(ir, irType(code, other)), other};
}

Value Value::to(Type other) const {
  llvm::IRBuilderBase& code = builder->ir();
  if (type.kind == Kind::Float && other.kind != Kind::Float) {
    return builder->intrinsic(other.isSigned() ? "fptosi.sat" : "fptoui.sat", other, {*this});
  }
  llvm::Type* target = irType(code, other);
  return {builder, code.CreateCast(llvm::CastInst::getCastOpcode(ir, type.isSigned(), target, false), ir, target),
          other};
}

Value Value::part(Type part, int index) const {
  return (as(unsignedType(type.bits)) >> (index * part.bits)).to(unsignedType(part.bits)).as(part);
}

Value Term::beside(const Term& other) const {
  if (const auto* value = std::get_if<Value>(&term_)) return *value;
  const auto& model = std::get<Value>(other.term_);
  if (const auto* real = std::get_if<double>(&term_)) return model.builder->number(model.type, *real);
  const int64_t literal = std::get<int64_t>(term_);
  return model.builder->constant(kS64, literal).to(model.type);
}

Value operator+(const Term& a, const Term& b) { return binary(a, b, Op::Add, Op::Add, Op::FAdd); }
Value operator-(const Term& a, const Term& b) { return binary(a, b, Op::Sub, Op::Sub, Op::FSub); }
Value operator*(const Term& a, const Term& b) { return binary(a, b, Op::Mul, Op::Mul, Op::FMul); }
Value operator/(const Term& a, const Term& b) { return binary(a, b, Op::UDiv, Op::SDiv, Op::FDiv); }
Value operator%(const Term& a, const Term& b) { return binary(a, b, Op::URem, Op::SRem, Op::FRem); }
Value operator==(const Term& a, const Term& b) {
  return compare(a, b, CmpInst::ICMP_EQ, CmpInst::ICMP_EQ, CmpInst::FCMP_OEQ);
}
Value operator!=(const Term& a, const Term& b) {
  return compare(a, b, CmpInst::ICMP_NE, CmpInst::ICMP_NE, CmpInst::FCMP_ONE);
}
Value operator<(const Term& a, const Term& b) {
  return compare(a, b, CmpInst::ICMP_ULT, CmpInst::ICMP_SLT, CmpInst::FCMP_OLT);
}
Value operator<=(const Term& a, const Term& b) {
  return compare(a, b, CmpInst::ICMP_ULE, CmpInst::ICMP_SLE, CmpInst::FCMP_OLE);
}
Value operator>(const Term& a, const Term& b) {
  return compare(a, b, CmpInst::ICMP_UGT, CmpInst::ICMP_SGT, CmpInst::FCMP_OGT);
}
Value operator>=(const Term& a, const Term& b) {
  return compare(a, b, CmpInst::ICMP_UGE, CmpInst::ICMP_SGE, CmpInst::FCMP_OGE);
}
Value operator&(const Term& a, const Term& b) { return bitwise(a, b, Op::And); }
Value operator|(const Term& a, const Term& b) { return bitwise(a, b, Op::Or); }
Value operator^(const Term& a, const Term& b) { return bitwise(a, b, Op::Xor); }
Value operator<<(const Term& a, const Term& b) { return shift(a, b, Op::Shl); }

Value operator>>(const Term& a, const Term& b) {
  return shift(a, b, a.beside(b).type.isSigned() ? Op::AShr : Op::LShr);
}

Value operator~(const Value& a) { return a ^ -1; }

Value operator-(const Value& a) {
  return a.type.kind == Kind::Float ? Value{a.builder, a.builder->ir().CreateFNeg(a.ir), a.type} : 0 - a;
}

Value select(const Value& condition, const Term& whenTrue, const Term& whenFalse) {
  const Value first = whenTrue.beside(whenFalse), second = whenFalse.beside(whenTrue);
  return {first.builder, first.builder->ir().CreateSelect(condition.ir, first.ir, second.ir), first.type};
}

Value minimum(const Term& a, const Term& b) { return extreme(a, b, "umin", "smin", "minnum"); }
Value maximum(const Term& a, const Term& b) { return extreme(a, b, "umax", "smax", "maxnum"); }

Value absolute(const Value& a) {
  return a.type.kind == Kind::Float ? a.builder->intrinsic("fabs", a.type, {a}) : maximum(a, -a);
}

Value isNan(const Value& a) { return {a.builder, a.builder->ir().CreateFCmpUNO(a.ir, a.ir), kPredicate}; }

Value join(const Values& parts) {
  const int width = parts.front().type.bits;
  const Type whole = unsignedType(width * static_cast<int>(parts.size()));
  Value joined = parts.front().as(unsignedType(width)).to(whole);
  for (size_t i = 1; i < parts.size(); ++i) joined = joined | parts[i].as(unsignedType(width)).to(whole) << i * width;
  return joined;
}

Value contractible(const Value& result) {
  if (auto* instruction = llvm::dyn_cast<llvm::Instruction>(result.ir)) instruction->setHasAllowContract(true);
  return result;
}

Value Builder::wrap(llvm::Value* value) {
  const llvm::Type* type = value->getType();
  if (type->isPointerTy()) return {this, value, kPointer};
  if (type->isFloatTy() || type->isDoubleTy()) return {this, value, type->isFloatTy() ? kF32 : kF64};
  const int bits = static_cast<int>(type->getPrimitiveSizeInBits().getFixedValue());
  if (bits == 0) throw Error("an operand that is not a scalar");
  return {this, ir_.CreateBitCast(value, ir_.getIntNTy(bits)), unsignedType(bits)};
}

Value Builder::constant(Type type, uint64_t bits) {
  const Value pattern{this, ir_.getInt(llvm::APInt(64, bits).zextOrTrunc(type.bits)), unsignedType(type.bits)};
  return pattern.as(type);
}

Value Builder::number(Type type, double value) { return {this, llvm::ConstantFP::get(irType(ir_, type), value), type}; }

Value Builder::intrinsic(const std::string& name, std::optional<Type> result, const Values& arguments) {
  const llvm::Intrinsic::ID id = llvm::Intrinsic::lookupIntrinsicID("llvm." + name);
  if (id == llvm::Intrinsic::not_intrinsic) throw std::logic_error("LLVM has no intrinsic " + name);
  return {this, ir_.CreateIntrinsic(irType(ir_, result), id, irValues(arguments)), result.value_or(Type{})};
}

Value Builder::call(const std::string& function, std::optional<Type> result, const Values& arguments, Effect effect) {
  llvm::FunctionCallee callee = moduleOf(ir_).getOrInsertFunction(function, signature(irType(ir_, result), arguments));
  if (effect != Effect::None) llvm::cast<llvm::Function>(callee.getCallee())->setConvergent();
  llvm::CallInst* made = ir_.CreateCall(callee, irValues(arguments));
  describe(*made, effect);
  return {this, made, result.value_or(Type{})};
}

Value Builder::callReading(const std::string& function, Type result, const Values& arguments) {
  return {this, callOnlyReading(ir_, function, irType(ir_, result), arguments), result};
}

Values Builder::callForWords(const std::string& function, int count, const Values& arguments) {
  // The source around an asm statement may have declared the function, with a struct that has a name.
  const llvm::Function* declared = moduleOf(ir_).getFunction(function);
  llvm::Type* result = llvm::StructType::get(llvm::ArrayType::get(ir_.getInt32Ty(), count));
  if (auto* named = declared ? llvm::dyn_cast<llvm::StructType>(declared->getReturnType()) : nullptr;
      named && named->elements() == result->subtypes())
    result = named;
  llvm::Value* made = callOnlyReading(ir_, function, result, arguments);
  Values words;
  for (unsigned i = 0; std::cmp_less(i, count); ++i)
    words.push_back({this, ir_.CreateExtractValue(made, {0, i}), kU32});
  return words;
}

Values Builder::assembly(const std::string& text, const std::vector<Type>& results, const Values& arguments,
                         Effect effect) {
  std::string constraints;
  llvm::SmallVector<llvm::Type*> fields;
  for (const Type type : results) {
    constraints += {'=', constraintLetter(type), ','};
    fields.push_back(irType(ir_, type));
  }
  for (const Value& argument : arguments) constraints += {constraintLetter(argument.type), ','};
  if (effect == Effect::Memory) constraints += "~{memory},";
  if (!constraints.empty()) constraints.pop_back();

  llvm::Type* result = fields.empty() ? ir_.getVoidTy() : fields.front();
  if (fields.size() > 1) result = llvm::StructType::get(ir_.getContext(), fields);
  llvm::FunctionType* type = signature(result, arguments);
  llvm::CallInst* made =
      ir_.CreateCall(type, llvm::InlineAsm::get(type, text, constraints, effect != Effect::None), irValues(arguments));
  describe(*made, effect);
  Values values;
  for (unsigned i = 0; i < results.size(); ++i) {
    values.push_back({this, results.size() == 1 ? made : ir_.CreateExtractValue(made, i), results[i]});
  }
  return values;
}

Value Builder::hasPtx() { return hasPtx_ ? constant(kPredicate, *hasPtx_ ? 1 : 0) : call(kPtxQuery.str(), kPredicate); }

Value Builder::variable(Type type) {
  const llvm::IRBuilderBase::InsertPointGuard guard(ir_);
  const Value address = array(type, 1);
  ir_.SetInsertPoint(llvm::cast<llvm::Instruction>(address.ir)->getParent(), afterAllocation(address));
  store(address, constant(type, 0));
  return address;
}

// PTX may branch on a register that was never written, which for an undefined value would be undefined behaviour.
Value Builder::unsetVariable(Type type) {
  const llvm::IRBuilderBase::InsertPointGuard guard(ir_);
  const Value address = array(type, 1);
  ir_.SetInsertPoint(llvm::cast<llvm::Instruction>(address.ir)->getParent(), afterAllocation(address));
  ir_.CreateStore(ir_.CreateFreeze(llvm::PoisonValue::get(irType(ir_, type))), address.ir);
  return address;
}

Value Builder::array(Type type, int count) {
  const llvm::IRBuilderBase::InsertPointGuard guard(ir_);
  llvm::BasicBlock& entry = ir_.GetInsertBlock()->getParent()->getEntryBlock();
  ir_.SetInsertPoint(&entry, entry.begin());
  llvm::Type* element = irType(ir_, type);
  return {this, ir_.CreateAlloca(count == 1 ? element : llvm::ArrayType::get(element, count)), kPointer};
}

Value Builder::carryFlag() { return {this, moduleOf(ir_).getOrInsertGlobal(kCarryFlag, ir_.getInt1Ty()), kPointer}; }

Value Builder::namedBarrier(const Value& index, bool reduces) {
  const Value barriers = wrap(sharedWords(ir_, kNamedBarriers, kNamedBarrierWords)).as(kPointer);
  return offset(barriers, (index % kNamedBarrierCount + (reduces ? kNamedBarrierCount : 0)) * kU32.bytes());
}

// Cooperative groups keep a few barriers here, and 8 bytes for each warp.
Value Builder::reservedShared() { return wrap(sharedWords(ir_, "cocl.ptx.reserved", 128)); }

Value Builder::launchShape() {
  llvm::GlobalVariable* shape = declareContextVariable(moduleOf(ir_), kLaunchShape);
  shape->setAlignment(llvm::Align::Of<uint64_t>());  // as a kernel's argument has it
  return wrap(shape);
}

Value Builder::gridState() { return wrap(declareContextVariable(moduleOf(ir_), kGridState)).as(kPointer); }

Value Builder::addressInOwnSpace(llvm::Value* variable) {
  const Value address = wrap(variable);
  return variable->getType()->getPointerAddressSpace() == ADDRESS_SPACE_SHARED ? address : address.as(kPointer);
}

std::optional<Value> Builder::symbol(const std::string& name) {
  llvm::GlobalVariable* variable = moduleOf(ir_).getNamedGlobal(name);
  return variable ? std::optional(addressInOwnSpace(variable)) : std::nullopt;
}

Value Builder::offset(const Value& pointer, const Term& bytes) {
  return {this, ir_.CreatePtrAdd(pointer.ir, bytes.beside(constant(kS64, 0)).to(kS64).ir), kPointer};
}

Value Builder::sharedToGeneric(const Value& address) {
  // An address may lie just below 0, if the access adds an offset.
  const Value wide = address.as(signedType(address.type.bits)).to(kS64);
  return wrap(ir_.CreateIntToPtr(wide.ir, ir_.getPtrTy(ADDRESS_SPACE_SHARED))).as(kPointer);
}

Value Builder::localToGeneric(const Value& address) { return nearestPointer(array(kU8, 1), address); }

Value Builder::constantToGeneric(const Value& address) {
  return nearestPointer(wrap(declareContextVariable(moduleOf(ir_), kConstantData)).as(kPointer), address);
}

Value Builder::genericToShared(const Value& pointer) {
  return wrap(ir_.CreateAddrSpaceCast(pointer.ir, ir_.getPtrTy(ADDRESS_SPACE_SHARED))).as(kU64);
}

Value Builder::spills() { return call(kSpillQuery.str(), kPredicate); }

Value Builder::spilledAddress(const Value& pointer) { return pointer.as(kU64) & kAddressMask; }

Value Builder::load(const Value& pointer, Type type, Access access) {
  return {this, describe(*ir_.CreateLoad(irType(ir_, type), pointer.ir), access), type};
}

void Builder::store(const Value& pointer, const Value& value, Access access) {
  ir_.CreateStore(value.ir, pointer.ir, access == Access::Volatile);
}

Values Builder::loadVector(const Value& pointer, Type type, int count, Access access) {
  if (count == 1) return {load(pointer, type, access)};
  llvm::Type* whole = llvm::FixedVectorType::get(irType(ir_, type), count);
  llvm::Value* vector = describe(*ir_.CreateAlignedLoad(whole, pointer.ir, llvm::Align(type.bytes() * count)), access);
  Values values;
  for (int i = 0; i < count; ++i) values.push_back({this, ir_.CreateExtractElement(vector, i), type});
  return values;
}

void Builder::storeVector(const Value& pointer, const Values& values, Access access) {
  const Value& first = values.front();
  if (values.size() == 1) return store(pointer, first, access);
  llvm::Value* vector = llvm::PoisonValue::get(llvm::FixedVectorType::get(first.ir->getType(), values.size()));
  for (size_t i = 0; i < values.size(); ++i) vector = ir_.CreateInsertElement(vector, values[i].ir, i);
  ir_.CreateAlignedStore(vector, pointer.ir, llvm::Align(first.type.bytes() * values.size()),
                         access == Access::Volatile);
}

void Builder::copy(const Value& to, const Value& from, const Value& bytes) {
  ir_.CreateMemCpy(to.ir, llvm::Align(1), from.ir, llvm::Align(1), bytes.ir);
}

Value Builder::atomic(const std::string& operation, const Value& pointer, const Value& value, Scope scope) {
  using llvm::AtomicRMWInst;
  for (unsigned code = AtomicRMWInst::FIRST_BINOP; code <= AtomicRMWInst::LAST_BINOP; ++code) {
    const auto candidate = static_cast<AtomicRMWInst::BinOp>(code);
    if (AtomicRMWInst::getOperationName(candidate) != operation) continue;
    return {
        this,
        ir_.CreateAtomicRMW(candidate, pointer.ir, value.ir, {}, llvm::AtomicOrdering::Monotonic, irScope(ir_, scope)),
        value.type};
  }
  throw std::logic_error("LLVM has no atomic operation " + operation);
}

Value Builder::compareAndSwap(const Value& pointer, const Value& expected, const Value& desired, Scope scope) {
  constexpr auto kOrdering = llvm::AtomicOrdering::Monotonic;
  llvm::Value* outcome =
      ir_.CreateAtomicCmpXchg(pointer.ir, expected.ir, desired.ir, {}, kOrdering, kOrdering, irScope(ir_, scope));
  return {this, ir_.CreateExtractValue(outcome, 0), expected.type};
}

void Builder::fence(Scope scope) { ir_.CreateFence(llvm::AtomicOrdering::SequentiallyConsistent, irScope(ir_, scope)); }

Builder::Block Builder::newBlock() { return llvm::BasicBlock::Create(ir_.getContext(), "", end_->getParent(), end_); }
Builder::Block Builder::currentBlock() const { return ir_.GetInsertBlock(); }
void Builder::enter(Block block) { ir_.SetInsertPoint(block); }
void Builder::jump(Block target) { ir_.CreateBr(target); }

void Builder::append(Block first, Block second) {
  const bool isCurrent = currentBlock() == second;
  first->splice(first->end(), second);
  second->eraseFromParent();
  if (isCurrent) enter(first);
}

void Builder::jumpByIndex(const Value& index, const std::vector<Block>& targets) {
  llvm::SwitchInst* choice = ir_.CreateSwitch(index.ir, targets.back());
  for (uint32_t place = 0; place + 1 < targets.size(); ++place) choice->addCase(ir_.getInt32(place), targets[place]);
}

void Builder::forbidUnrolling() { call(kNoUnrollMarker, {}, {}, Effect::Ordered); }

void Builder::branch(const Value& condition, Block whenTrue, Block whenFalse) {
  ir_.CreateCondBr(condition.ir, whenTrue, whenFalse);
}

void Builder::when(const Value& condition, const std::function<void()>& then, const std::function<void()>& otherwise) {
  Block first = newBlock(), second = newBlock(), after = newBlock();
  branch(condition, first, second);
  enter(first);
  then();
  jump(after);
  enter(second);
  if (otherwise) otherwise();
  jump(after);
  enter(after);
}

}  // namespace cocl::ptx
