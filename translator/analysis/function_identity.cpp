// A name does not identify a function: without -rdc, two files may each have an `op` that does something else, even an
// inline one. So the identity is a hash of the name, the code, and all the code and constants that it reaches. It
// leaves out what differs between two files that include the same source: the names of types and literals, and line
// numbers.
#include "translator/analysis/function_identity.h"

#include <llvm/Support/xxhash.h>

#include "translator/ir/conventions.h"

namespace cocl {
namespace {

class Digest {
 public:
  void add(uint64_t number) { bytes_ += utostr(number) + ' '; }
  void add(StringRef text) {
    add(text.size());
    bytes_ += text;
  }
  [[nodiscard]] uint64_t hash() const { return xxh3_64bits(bytes_); }

 private:
  std::string bytes_;
};

class Summarizer {
 public:
  explicit Summarizer(const GlobalValue& symbol) {
    addType(*symbol.getValueType());
    if (symbol.isDeclaration()) {
      digest.add(symbol.getName());
    } else if (const auto* function = dyn_cast<Function>(&symbol)) {
      addBody(*function);
    } else if (const auto* variable = dyn_cast<GlobalVariable>(&symbol)) {
      addValue(*variable->getInitializer());
    }
  }

  Digest digest;
  SmallVector<const GlobalValue*> references;

 private:
  void addBody(const Function& function) {
    for (const Argument& argument : function.args()) numbers_.try_emplace(&argument, numbers_.size());
    for (const BasicBlock& block : function) {
      numbers_.try_emplace(&block, numbers_.size());
      for (const Instruction& instruction : block) numbers_.try_emplace(&instruction, numbers_.size());
    }
    for (const Instruction& instruction : instructions(function)) {
      addOperation(instruction);
      // A failed assertion names its file by the path through which it was included.
      if (isCallToAssert(instruction)) continue;
      for (const Value* operand : instruction.operand_values()) addValue(*operand);
    }
  }

  static bool isCallToAssert(const Instruction& instruction) {
    const auto* call = dyn_cast<CallInst>(&instruction);
    return call && call->doesNotReturn() && call->getCalledOperand()->getName().contains("__assert");
  }

  // All that an instruction or a constant expression holds besides its operands.
  void addOperation(const User& operation) {
    digest.add(Operator::getOpcode(&operation));
    digest.add(operation.getNumOperands());
    addType(*operation.getType());
    if (const auto* address = dyn_cast<GEPOperator>(&operation)) addType(*address->getSourceElementType());
    if (const auto* array = dyn_cast<AllocaInst>(&operation)) addType(*array->getAllocatedType());
    if (const auto* comparison = dyn_cast<CmpInst>(&operation)) digest.add(comparison->getPredicate());
    if (const auto* update = dyn_cast<AtomicRMWInst>(&operation)) digest.add(update->getOperation());
    if (const auto* read = dyn_cast<ExtractValueInst>(&operation)) addAll(read->getIndices());
    if (const auto* write = dyn_cast<InsertValueInst>(&operation)) addAll(write->getIndices());
    if (const auto* shuffle = dyn_cast<ShuffleVectorInst>(&operation)) addAll(shuffle->getShuffleMask());
    if (const auto* phi = dyn_cast<PHINode>(&operation)) {
      for (const BasicBlock* from : phi->blocks()) addValue(*from);
    }
  }

  void addValue(const Value& value) {
    digest.add(value.getValueID());
    if (const auto found = numbers_.find(&value); found != numbers_.end()) {
      digest.add(found->second);
    } else if (const auto* symbol = dyn_cast<GlobalValue>(&value)) {
      references.push_back(symbol);
    } else if (const auto* ptx = dyn_cast<InlineAsm>(&value)) {
      digest.add(ptx->getAsmString());
      digest.add(ptx->getConstraintString());
    } else if (const auto* constant = dyn_cast<Constant>(&value)) {
      addConstant(*constant);
    }
  }

  void addConstant(const Constant& constant) {
    addOperation(constant);
    if (const auto* data = dyn_cast<ConstantDataSequential>(&constant)) digest.add(data->getRawDataValues());
    if (const auto* integer = dyn_cast<ConstantInt>(&constant)) addBits(integer->getValue());
    if (const auto* real = dyn_cast<ConstantFP>(&constant)) addBits(real->getValueAPF().bitcastToAPInt());
    for (const Value* part : constant.operand_values()) addValue(*part);
  }

  void addType(const Type& type) {
    digest.add(type.getTypeID());
    digest.add(type.getNumContainedTypes());
    if (type.isIntegerTy()) digest.add(type.getIntegerBitWidth());
    if (type.isPointerTy()) digest.add(type.getPointerAddressSpace());
    if (type.isArrayTy()) digest.add(type.getArrayNumElements());
    if (const auto* vector = dyn_cast<FixedVectorType>(&type)) digest.add(vector->getNumElements());
    if (const auto* record = dyn_cast<StructType>(&type)) digest.add(record->isPacked() ? 1 : 0);
    for (const Type* part : type.subtypes()) addType(*part);
  }

  void addBits(const APInt& bits) { addAll(ArrayRef(bits.getRawData(), bits.getNumWords())); }
  void addAll(const auto& numbers) {
    for (const auto number : numbers) digest.add(static_cast<uint64_t>(number));
  }

  DenseMap<const Value*, unsigned> numbers_;
};

// Each module has its own copy of such a variable. The host can write even one that device code takes for constant.
bool holdsState(const GlobalValue& symbol) {
  const auto* variable = dyn_cast<GlobalVariable>(&symbol);
  if (!variable || variable->isDeclaration() || variable->getAddressSpace() == kSharedSpace) return false;
  return !variable->isConstant() || variable->isExternallyInitialized();
}

}  // namespace

FunctionIdentity FunctionIdentities::of(const Function& function) {
  Digest digest;
  digest.add(function.getName());
  MapVector<const GlobalValue*, unsigned> reached;
  reached[&function] = 0;
  bool isOwned = false;
  for (size_t next = 0; next < reached.size(); ++next) {
    const GlobalValue& symbol = *reached.begin()[next].first;
    isOwned |= holdsState(symbol);
    const Summary& summary = summaryOf(symbol);
    digest.add(summary.hash);
    for (const GlobalValue* reference : summary.references)
      digest.add(reached.try_emplace(reference, reached.size()).first->second);
  }
  if (isOwned) digest.add(moduleHash());
  return {.hash = digest.hash(), .isOwnedByModule = isOwned};
}

const FunctionIdentities::Summary& FunctionIdentities::summaryOf(const GlobalValue& symbol) {
  const auto [entry, isNew] = summaries_.try_emplace(&symbol);
  if (isNew) {
    Summarizer summarizer(symbol);
    entry->second = {.hash = summarizer.digest.hash(), .references = std::move(summarizer.references)};
  }
  return entry->second;
}

uint64_t FunctionIdentities::moduleHash() {
  if (moduleHash_) return *moduleHash_;
  Digest digest;
  digest.add(module_.getSourceFileName());
  for (const GlobalValue& symbol : module_.global_values()) {
    digest.add(symbol.getName());
    digest.add(summaryOf(symbol).hash);
  }
  return moduleHash_.emplace(digest.hash());
}

}  // namespace cocl
