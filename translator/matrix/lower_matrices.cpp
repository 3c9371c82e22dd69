// A program sees NVIDIA's layout in its fragments, and some rely on it. Other hardware wants another, so an operation
// works on tiles: it converts the fragments that it reads, with shuffles, and converts its result back. But most
// fragments go straight from one operation to the next, perhaps round a loop. Then the tile is handed on instead, and a
// fragment is only made where something else uses its words:
//
//   a = load(p);  c = mma(a, b, c);  c.x[0] *= 2   =>   A = loadTile(p);  C = mma(A, B, C);  c = convert(C);  c.x[0] *=
//   2
//
// That is for GPUs. A CPU gets the calls of whole_warps.h, or else the library's loops.
#include <map>

#include "translator/ir/inlining.h"
#include "translator/matrix/lower_matrices.h"
#include "translator/matrix/operations.h"
#include "translator/matrix/whole_warps.h"
#include "translator/passes/passes.h"
#include "translator/sync/analysis/uniformity.h"
#include "translator/sync/block_shape.h"
#include "translator/sync/saved_values.h"
#include "translator/sync/sync_calls.h"

namespace cocl {
namespace {

using namespace matrix;  // NOLINT(google-build-using-namespace)

Value* withoutCasts(Value* word) {
  while (isa<BitCastInst>(word) && !word->getType()->isVectorTy() &&
         !cast<Instruction>(word)->getOperand(0)->getType()->isVectorTy())
    word = cast<Instruction>(word)->getOperand(0);
  return word;
}

// The uses of a word, and of its casts to float and back, other than those casts.
SmallVector<Use*> usesOf(Value& word) {
  SmallVector<Use*> uses;
  for (Use& use : word.uses()) {
    if (withoutCasts(use.getUser()) == use.getUser()) {
      uses.push_back(&use);
    } else {
      append_range(uses, usesOf(*use.getUser()));
    }
  }
  return uses;
}

// The phis that take this word, with the basic block from which each does.
SmallVector<std::pair<PHINode*, BasicBlock*>> phisTaking(Value& word) {
  SmallVector<std::pair<PHINode*, BasicBlock*>> phis;
  for (const Use* use : usesOf(word)) {
    if (auto* phi = dyn_cast<PHINode>(use->getUser())) phis.emplace_back(phi, blockOf(*use));
  }
  return phis;
}

// A fragment whose tile is at hand: the result of an operation, or phis that merge such a fragment with others.
struct Source : Fragment {
  Words tile;
  const Operation* operation = nullptr;
};

class MatrixLowering {
 public:
  MatrixLowering(Function& kernel, const PassContext& context, const std::optional<Unit>& unit,
                 const Divergence& divergence)
      : kernel_(kernel),
        builder_(kernel.getContext()),
        tiles_(builder_, context.library, unit),
        spaces_(*kernel.getParent()),
        dominators_(kernel),
        divergence_(divergence) {}

  void run(ArrayRef<Operation> operations) {
    for (const Operation& operation : operations) {
      if (operation.output) addSource({{*operation.output, resultsOf(*operation.call)}, {}, &operation});
    }
    // NOLINTNEXTLINE(modernize-loop-convert): the loop appends to the sources
    for (size_t next = 0; next < sources_.size(); ++next) followIntoPhis(Fragment(sources_[next]));
    for (const Operation& operation : operations) lower(operation);
    for (const Source& source : sources_) {
      if (!source.operation) mergeTiles(source);
    }
    // The operations no longer need the program's words, and the phis may now only use each other.
    for (const Operation& operation : operations) {
      for (Use& argument : operation.call->args()) argument = PoisonValue::get(argument->getType());
    }
    for (const Source& source : sources_) {
      if (source.operation) continue;
      for (Value* word : source.words) {
        for (Use& incoming : cast<PHINode>(word)->incoming_values()) incoming = PoisonValue::get(word->getType());
      }
    }
    for (const Source& source : sources_) serveOtherUses(source);
    for (const Operation& operation : operations) replace(*operation.call, PoisonValue::get(operation.call->getType()));
  }

 private:
  using Key = std::pair<decltype(Operand().key()), std::vector<Value*>>;

  [[nodiscard]] Key keyOf(const Fragment& fragment) const {
    Key key{fragment.operand.key(), {}};
    for (Value* word : fragment.words) key.second.push_back(withoutCasts(word));
    return key;
  }

  // The optimiser has removed those that nothing uses.
  Words resultsOf(CallInst& call) {
    Words words(call.getType()->getArrayNumElements());
    for (User* user : call.users()) words[cast<ExtractValueInst>(user)->getIndices().front()] = user;
    builder_.SetInsertPoint(call.getNextNode());
    for (auto [index, word] : enumerate(words)) word = word ? word : builder_.CreateExtractValue(&call, index);
    return words;
  }

  void addSource(Source source) {
    indices_[keyOf(source)] = sources_.size();
    sources_.push_back(std::move(source));
  }

  // A tile can pass a phi only if all the lanes that hold it take the same edge. A lone lane's tiles gain nothing
  // there.
  void followIntoPhis(const Fragment& fragment) {
    if (!tiles_.isOnUnit(fragment.operand)) return;
    const auto diverges = [&](const BasicBlock* from) {
      return divergence_.blocks.contains(from) || divergence_.instructions.contains(from->getTerminator());
    };
    for (const auto& [first, from] : phisTaking(*fragment.words.front())) {
      if (merged_.contains(first) || any_of(first->blocks(), diverges)) continue;
      Source source{{fragment.operand, {}}, {}, nullptr};
      for (Value* word : fragment.words) {
        for (const auto& [phi, edge] : phisTaking(*word)) {
          if (phi->getParent() != first->getParent() || edge != from || merged_.contains(phi)) continue;
          source.words.push_back(phi);
          break;
        }
      }
      if (source.words.size() != fragment.words.size()) continue;
      merged_.insert_range(source.words);
      builder_.SetInsertPoint(first);
      source.tile.resize(tiles_.tileLayout(fragment.operand).words());
      for (Value*& word : source.tile) word = builder_.CreatePHI(builder_.getInt32Ty(), first->getNumIncomingValues());
      addSource(std::move(source));
    }
  }

  // The fragment's tile, at the builder's position.
  Words tileOf(const Fragment& fragment) {
    const Key key = keyOf(fragment);
    const Layout layout = tiles_.tileLayout(fragment.operand);
    if (const auto known = indices_.find(key); known != indices_.end()) {
      const Source& source = sources_[known->second];
      if (tiles_.tileLayout(source.operand) == layout) return source.tile;
    }
    const Words words = map_to_vector<8>(
        fragment.words, [&](Value* word) { return builder_.CreateBitCast(word, builder_.getInt32Ty()); });
    if (isa<Constant>(words.front()) && all_equal(words) &&
        (fragment.operand.perWord() == 1 || cast<Constant>(words.front())->isNullValue()))
      return Words(layout.words(), words.front());
    for (const Conversion& earlier : conversions_[key]) {
      if (earlier.layout == layout && dominators_.dominates(earlier.before, &*builder_.GetInsertPoint()))
        return earlier.tile;
    }
    return conversions_[key]
        .emplace_back(&*builder_.GetInsertPoint(), layout,
                      tiles_.convert(words, tiles_.fragmentLayout(fragment.operand), layout))
        .tile;
  }

  void lower(const Operation& operation) {
    builder_.SetInsertPoint(operation.call);
    const Operand& operand = operation.anyOperand();
    const auto inputs =
        map_to_vector(seq(operation.inputs.size()), [&](size_t index) { return tileOf(operation.input(index)); });
    // The hardware moves a whole matrix at once, and code counts on that when other lanes use the same memory next.
    if (!operation.isProduct() || tiles_.isOnUnit(operand))
      callSync(builder_, SyncOperation::WarpSync, ~0U, builder_.getInt32(0));
    Words tile;
    if (operation.isProduct()) {
      tile = tiles_.multiply({operation.inputs[0], operation.inputs[1], operation.inputs[2], operand}, inputs[0],
                             inputs[1], inputs[2]);
    } else {
      tile = transfer(operation, inputs.empty() ? Words() : inputs.front());
      callSync(builder_, SyncOperation::WarpSync, ~0U, builder_.getInt32(0));
    }
    for (Source& source : sources_) {
      if (source.operation == &operation) source.tile = tile;
    }
  }

  // Loads a tile, or stores the one given.
  Words transfer(const Operation& operation, const Words& tile) {
    const Operand& operand = operation.anyOperand();
    const SpaceSet spaces = spaces_.of(*operation.call->getArgOperand(0)) & (kInGlobal | kInShared | kInPrivate);
    const Memory own{operation.call->getArgOperand(0), operation.call->getArgOperand(1), operation.isColumnMajor,
                     spaces == kInShared};
    const Layout layout = tiles_.tileLayout(operand);
    loaded_[&operation] = own;
    SmallVector<Memory, 2> memory{own};
    if (tiles_.spansTwoWarps(operand)) memory = {memoryOfWarp(own, 0), memoryOfWarp(own, 1)};
    if (operation.output) return tiles_.load(operand, layout, memory);
    tiles_.store(tile, operand, layout, memory);
    return {};
  }

  // Tiles mostly lie at constant distances from an address that a loop does not change. The warps exchange that one.
  Memory memoryOfWarp(Memory memory, unsigned warp) {
    APInt offset(64, 0);
    Value* base = memory.start;
    for (GEPOperator* step = nullptr; (step = dyn_cast<GEPOperator>(base)) && step->hasAllConstantIndices();
         base = step->getPointerOperand())
      step->accumulateConstantOffset(kernel_.getDataLayout(), offset);
    const auto exchanged = [&](Value* value, function_ref<Value*()> exchange) {
      const IRBuilderBase::InsertPointGuard guard(builder_);
      auto* definition = dyn_cast<Instruction>(value);
      if (!definition || divergence_.blocks.contains(definition->getParent())) return exchange();
      builder_.SetInsertPoint(*definition->getInsertionPointAfterDef());
      Value*& known = ofWarps_[{value, warp}];
      return known = known ? known : exchange();
    };
    if (isa<Instruction>(base) && divergence_.instructions.contains(cast<Instruction>(base))) {
      base = exchanged(base, [&] {
        Value* own = builder_.CreatePtrToInt(base, builder_.getIntNTy(memory.isShared ? 32 : 64));
        return builder_.CreatePtrAdd(
            base, builder_.CreateSExt(builder_.CreateSub(tiles_.ofWarp(own, warp), own), builder_.getInt64Ty()));
      });
    }
    memory.start = builder_.CreatePtrAdd(base, builder_.getInt(offset));
    if (isa<Instruction>(memory.stride) && divergence_.instructions.contains(cast<Instruction>(memory.stride)))
      memory.stride = exchanged(memory.stride, [&] { return tiles_.ofWarp(memory.stride, warp); });
    return memory;
  }

  void mergeTiles(const Source& source) {
    SmallDenseMap<BasicBlock*, Words> incoming;
    for (BasicBlock* from : cast<PHINode>(source.words.front())->blocks()) {
      builder_.SetInsertPoint(from->getTerminator());
      const auto wordFrom = [&](Value* phi) { return cast<PHINode>(phi)->getIncomingValueForBlock(from); };
      if (!incoming.contains(from)) incoming[from] = tileOf({source.operand, map_to_vector<8>(source.words, wordFrom)});
      for (const auto [phi, word] : zip(source.tile, incoming[from])) cast<PHINode>(phi)->addIncoming(word, from);
    }
  }

  // Gives the program the words that it still uses, as late as the whole warp can make them.
  void serveOtherUses(const Source& source) {
    const auto uses = map_to_vector(source.words, [](Value* word) { return usesOf(*word); });
    Instruction* position = nullptr;
    for (ArrayRef<Use*> ofWord : uses) {
      for (const Use* use : ofWord) {
        Instruction* user =
            isa<PHINode>(use->getUser()) ? blockOf(*use)->getTerminator() : cast<Instruction>(use->getUser());
        position = position ? dominators_.findNearestCommonDominator(position, user) : user;
      }
    }
    if (!position) return;
    BasicBlock* home = cast<Instruction>(source.words.front())->getParent();
    const LoopInfo loops(dominators_);
    const auto suits = [&](BasicBlock* block) {
      const Loop* loop = loops.getLoopFor(block);
      return block == home || (!divergence_.blocks.contains(block) && !divergence_.blocks.contains(home) &&
                               (!loop || loop->contains(home)));
    };
    while (!suits(position->getParent()))
      position = dominators_[position->getParent()]->getIDom()->getBlock()->getTerminator();
    builder_.SetInsertPoint(position);
    Words words;
    if (source.operation && source.operation->inputs.empty() && !tiles_.isOnUnit(source.operand)) {
      // A lone lane's tile has more than its fragment, and loading that again costs less than choosing from it.
      builder_.SetInsertPoint(source.operation->call->getPrevNode());
      words = tiles_.load(source.operand, cudaLayout(source.operand), loaded_.at(source.operation));
    } else {
      words = tiles_.convert(source.tile, tiles_.tileLayout(source.operand), tiles_.fragmentLayout(source.operand));
    }
    for (const auto [ofWord, word] : zip(uses, words)) {
      for (Use* use : ofWord) use->set(builder_.CreateBitCast(word, use->get()->getType()));
    }
  }

  struct Conversion {
    Instruction* before;
    Layout layout;
    Words tile;
  };

  Function& kernel_;
  IRBuilder<> builder_;
  TileBuilder tiles_;
  const AddressSpaces spaces_;
  const DominatorTree dominators_;
  const Divergence& divergence_;
  std::vector<Source> sources_;
  std::map<Key, size_t> indices_;
  SmallPtrSet<const Value*, 32> merged_;
  std::map<Key, std::vector<Conversion>> conversions_;
  DenseMap<std::pair<Value*, unsigned>, Value*> ofWarps_;
  DenseMap<const Operation*, Memory> loaded_;
};

// The target's unit, if the kernel has work for it, and all the lanes that it needs are provably there.
std::optional<Unit> usableUnit(Function& kernel, ArrayRef<Operation> operations, const PassContext& context) {
  std::optional<Unit> unit = unitOf(context.target);
  const image::LaunchFacts& facts = context.facts;
  if (!unit) return std::nullopt;
  const uint32_t lanes = std::max(unit->subGroupWidth, kLanes);
  if (facts.knowsBlock() ? threadsIn(facts.block) % lanes != 0 : !facts.wholeWarps || unit->subGroupWidth != kLanes)
    return std::nullopt;
  const Divergence divergence = findDivergenceInTiles(kernel, lanes);
  const AddressSpaces spaces(*kernel.getParent());
  bool multiplies = false;
  for (const Operation& operation : operations) {
    if (operation.isProduct() && unit->takes(operation.inputs.front()) != unit->takes(operation.inputs.back()))
      return std::nullopt;
    if (!unit->takes(operation.anyOperand())) continue;
    if (divergence.blocks.contains(operation.call->getParent())) return std::nullopt;
    // One warp reaches the other's matrix by an offset from its own.
    if (unit->holdsTwoWarps() && !operation.isProduct() &&
        !has_single_bit(spaces.of(*operation.call->getArgOperand(0)) & (kInGlobal | kInShared | kInPrivate)))
      return std::nullopt;
    multiplies |= operation.isProduct();
  }
  return multiplies ? unit : std::nullopt;
}

}  // namespace

void lowerMatrices(Module& module, PassContext& context) {
  const image::Target& target = context.target;
  if (target.warpLoops && target.matrixUnits && context.facts.wholeWarps && !target.softSubnormals &&
      callForWholeWarps(module))
    kernelOf(module).addFnAttr(kNeedsWarpLoops);
  if (target.nativeWarps || target.threadLoops || target.quirks.isSlowWithBarriers) return;
  const SmallVector<Operation> operations = findOperations(module);
  if (operations.empty()) return;
  Function& kernel = kernelOf(module);
  if (context.facts.knowsBlock()) noteBlock(kernel, context.facts.block);
  const std::optional<Unit> unit = usableUnit(kernel, operations, context);
  const Divergence divergence = unit ? findDivergenceInTiles(kernel, std::max(unit->subGroupWidth, kLanes))
                                     : findDivergence(kernel, Level::Block);
  MatrixLowering(kernel, context, unit, divergence).run(operations);
  if (unit && unit->splitsWarps) {
    context.target.subGroupWidth = 0;
    kernel.addFnAttr(kRequestsSubGroups, utostr(unit->subGroupWidth));
    inlineFunctions(module, actsAcrossLanes);
  } else if (!unit && target.quirks.isSlowWithMatrices) {
    context.target.subGroupWidth = 0;
  } else if (unit) {
    context.target.subGroupWidth = unit->subGroupWidth;
    if (context.target.matrixWidth != 0) kernel.addFnAttr(kMayTakeMoreRegisters);
    for (Function& function : module) {
      if (&function == &kernel || actsAcrossLanes(function)) function.addFnAttr(kUsesMatrixUnit);
    }
  }
  if (unit) context.code.remark = "uses matrix units, and ";
  linkLibrary(module, context);
  selectTarget(module, context);
  inlineCalls(module, context);
  simplify(module);
}

}  // namespace cocl
