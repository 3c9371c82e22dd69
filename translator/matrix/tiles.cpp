#include "translator/matrix/tiles.h"

#include <map>

#include "translator/ir/ir_editing.h"
#include "translator/sync/block_shape.h"
#include "translator/sync/sync_calls.h"

namespace cocl::matrix {
namespace {

// Where a layout keeps each bit of a position: as a bit of the lane's number, and else as one of the element's index.
struct Place {
  uint32_t lane = 0;
  uint32_t element = 0;
};

Place placeOf(Position position, const Layout& layout) {
  Place place;
  for (const auto [bit, meaning] : enumerate(layout.lanes)) place.lane |= (meaning & position) != 0 ? 1U << bit : 0;
  for (const auto [bit, meaning] : enumerate(layout.elements))
    place.element |= (meaning & position) != 0 ? 1U << bit : 0;
  return place;
}

// Whether each word of one layout is a word of the other.
bool haveSameWords(const Layout& one, const Layout& other) {
  const unsigned bits = Log2_32(one.perWord);
  return one.perWord == other.perWord &&
         ArrayRef(one.elements).take_front(bits) == ArrayRef(other.elements).take_front(bits);
}

// All the numbers that have only bits of the mask.
SmallVector<uint32_t> subsetsOf(uint32_t mask) {
  SmallVector<uint32_t> subsets{0};
  while (subsets.back() != mask) subsets.push_back((subsets.back() - mask) & mask);
  return subsets;
}

Value* unpack(IRBuilderBase& builder, Value* word, Value* index, unsigned perWord) {
  if (perWord == 1) return word;
  const unsigned bits = 32 / perWord;
  return builder.CreateAnd(builder.CreateLShr(word, builder.CreateMul(index, builder.getInt32(bits))),
                           (1U << bits) - 1);
}

// Adds an element, whose upper bits are zeros, after the `index` that the words have.
void pack(IRBuilderBase& builder, Words& words, Value* element, unsigned index, unsigned perWord) {
  if (index % perWord == 0) {
    words.push_back(element);
  } else {
    words.back() = builder.CreateOr(words.back(), builder.CreateShl(element, index % perWord * (32 / perWord)));
  }
}

}  // namespace

Layout TileBuilder::fragmentLayout(const Operand& operand) const {
  Layout layout = cudaLayout(operand);
  if (spansTwoWarps(operand)) layout.lanes.push_back(kSecondWarp);
  return layout;
}

Value* TileBuilder::laneIn(const Layout& layout) {
  return builder_.CreateAnd(rankInBlock(builder_), (1U << layout.lanes.size()) - 1);
}

Value* TileBuilder::read(Value* word, Value* lane, const Layout& layout) {
  if (1U << layout.lanes.size() > kLanes) return callAcrossLanes("read_wave", {word, lane}).front();
  CallInst* shuffle = callSync(builder_, SyncOperation::Shuffle, ~0U, word);
  shuffle->setArgOperand(3, lane);
  return shuffle;
}

Value* TileBuilder::ofWarp(Value* value, unsigned warp) {
  const auto readWord = [&](Value* wide) {
    Value* word = builder_.CreateTrunc(wide, builder_.getInt32Ty());
    return builder_.CreateZExt(callAcrossLanes("read_warp", {word, builder_.getInt32(warp * kLanes)}).front(),
                               value->getType());
  };
  if (isa<Constant, Argument>(value)) return value;
  if (value->getType()->isIntegerTy(32)) return readWord(value);
  return builder_.CreateOr(builder_.CreateShl(readWord(builder_.CreateLShr(value, 32)), 32), readWord(value));
}

// Which word of the other lane holds an element may depend on the reader's number. Then it reads all that might.
Words TileBuilder::convert(const Words& words, const Layout& from, const Layout& to) {
  Value* lane = laneIn(to);
  const auto places = map_to_vector(to.lanes, [&](Position bit) { return placeOf(bit, from); });
  Value* sourceLane = scatterBits(builder_, lane, map_to_vector(places, [](Place place) { return place.lane; }));
  Value* sourceIndex = scatterBits(builder_, lane, map_to_vector(places, [](Place place) { return place.element; }));
  uint32_t varying = 0;
  for (const Place place : places) varying |= place.element;

  const unsigned step = haveSameWords(from, to) ? to.perWord : 1;
  SmallVector<Place> sources;
  for (unsigned index = 0; index < to.words() * to.perWord; index += step)
    sources.push_back(placeOf(to.positionOf(index), from));
  const SmallVector<uint32_t> choices = subsetsOf(varying / from.perWord);
  // By the word and the lane. The reads of one word come together, so that they can share an exchange.
  std::map<std::pair<uint32_t, uint32_t>, Value*> reads;
  for (const Place source : sources) {
    for (const uint32_t choice : choices) reads[{source.element / from.perWord | choice, source.lane}] = nullptr;
  }
  for (auto& [source, value] : reads) {
    const auto [word, fixedLane] = source;
    value = from.lanes == to.lanes ? words[word] : read(words[word], builder_.CreateOr(sourceLane, fixedLane), to);
  }

  Words converted;
  Value* ownChoice = builder_.CreateUDiv(sourceIndex, builder_.getInt32(from.perWord));
  for (const auto [index, source] : enumerate(sources)) {
    Value* word = nullptr;
    for (const uint32_t choice : choices) {
      Value* candidate = reads[{source.element / from.perWord | choice, source.lane}];
      word = word ? builder_.CreateSelect(builder_.CreateICmpEQ(ownChoice, builder_.getInt32(choice)), candidate, word)
                  : candidate;
    }
    if (haveSameWords(from, to)) {
      converted.push_back(word);
    } else {
      Value* inWord = builder_.CreateAnd(builder_.CreateOr(sourceIndex, source.element), from.perWord - 1);
      pack(builder_, converted, unpack(builder_, word, inWord, from.perWord), index, to.perWord);
    }
  }
  return converted;
}

// Where a lane's elements are in memory, where they lie in runs that are a stride apart.
class TileBuilder::Addresses {
 public:
  Addresses(TileBuilder& tiles, const Operand& operand, const Layout& layout, ArrayRef<Memory> memory)
      : builder_(tiles.builder_),
        layout_(layout),
        memory_(memory),
        type_(builder_.getIntNTy(bitsOf(operand.element))),
        linesAreRuns_((operand.role == Role::B) == memory.front().isColumnMajor),
        alignment_(bitsOf(operand.element) / 8) {
    // NVIDIA's GPUs need less than CUDA asks for: a word, and for factors in shared memory a run of 16 bytes.
    if (operand.role != Role::Accumulator) alignment_ = Align(memory.front().isShared ? 16 : sizeof(uint32_t));
    for (const Position bit : layout.lanes) alignment_ = commonAlignment(alignment_, bytesInRun(bit));
    Value* lane = tiles.laneIn(layout);
    const auto ofLane = [&](auto part) { return scatterBits(builder_, lane, map_to_vector(layout.lanes, part)); };
    Value* run = ofLane([&](Position bit) { return runOf(bit); });
    Value* inRun = ofLane([&](Position bit) { return indexInRun(bit); });
    for (const Memory& one : memory)
      starts_.push_back(advance(one.start, builder_.CreateNUWAdd(builder_.CreateNUWMul(run, one.stride), inRun)));
  }

  // How many elements one access moves: a word of them if they are neighbours in memory.
  [[nodiscard]] unsigned elementsInAccess() const {
    return all_of(seq(layout_.perWord), [&](unsigned index) { return indexInRun(layout_.positionOf(index)) == index; })
               ? layout_.perWord
               : 1;
  }
  [[nodiscard]] Type* accessType() const { return builder_.getIntNTy(type_->getBitWidth() * elementsInAccess()); }
  [[nodiscard]] Align alignmentOf(unsigned element) const {
    return commonAlignment(alignment_, bytesInRun(layout_.positionOf(element)));
  }

  [[nodiscard]] Value* of(unsigned element) const {
    const Position position = layout_.positionOf(element);
    const size_t warp = position / kSecondWarp;
    Value* run =
        advance(starts_[warp], builder_.CreateNUWMul(memory_[warp].stride, builder_.getInt32(runOf(position))));
    return advance(run, builder_.getInt32(indexInRun(position)));
  }

 private:
  [[nodiscard]] uint32_t runOf(Position position) const {
    return linesAreRuns_ ? position & kAllLines : (position & kAllAlong) / along(0);
  }
  [[nodiscard]] uint32_t indexInRun(Position position) const {
    return linesAreRuns_ ? (position & kAllAlong) / along(0) : position & kAllLines;
  }
  [[nodiscard]] uint64_t bytesInRun(Position position) const {
    return uint64_t{indexInRun(position)} * type_->getBitWidth() / 8;
  }
  Value* advance(Value* start, Value* elements) const {
    return builder_.CreateInBoundsGEP(type_, start, builder_.CreateZExt(elements, builder_.getInt64Ty()));
  }

  IRBuilderBase& builder_;
  const Layout& layout_;
  const ArrayRef<Memory> memory_;
  IntegerType* type_;
  const bool linesAreRuns_;
  Align alignment_;
  SmallVector<Value*, 2> starts_;
};

Words TileBuilder::load(const Operand& operand, const Layout& layout, ArrayRef<Memory> memory) {
  const Addresses addresses(*this, operand, layout, memory);
  Words words;
  for (unsigned index = 0; index < layout.words() * layout.perWord; index += addresses.elementsInAccess()) {
    LoadInst* load =
        builder_.CreateAlignedLoad(addresses.accessType(), addresses.of(index), addresses.alignmentOf(index));
    load->setMetadata(kTileAccess, MDNode::get(builder_.getContext(), {}));
    pack(builder_, words, builder_.CreateZExt(load, builder_.getInt32Ty()), index, layout.perWord);
  }
  return words;
}

void TileBuilder::store(const Words& words, const Operand& operand, const Layout& layout, ArrayRef<Memory> memory) {
  const Addresses addresses(*this, operand, layout, memory);
  for (unsigned index = 0; index < layout.words() * layout.perWord; ++index) {
    Value* element =
        unpack(builder_, words[index / layout.perWord], builder_.getInt32(index % layout.perWord), layout.perWord);
    builder_
        .CreateAlignedStore(builder_.CreateTrunc(element, builder_.getIntNTy(bitsOf(operand.element))),
                            addresses.of(index), addresses.alignmentOf(index))
        ->setMetadata(kTileAccess, MDNode::get(builder_.getContext(), {}));
  }
}

Value* TileBuilder::toNumber(Value* bits, Element element) {
  constexpr uint32_t kTf32Bits = 0xFFFFE000;
  switch (element) {
    case Element::F16: return callLibrary("__cocl_half_widen", builder_.CreateTrunc(bits, builder_.getInt16Ty()));
    case Element::Bf16: return builder_.CreateBitCast(builder_.CreateShl(bits, 16), builder_.getFloatTy());
    case Element::Tf32: return builder_.CreateBitCast(builder_.CreateAnd(bits, kTf32Bits), builder_.getFloatTy());
    case Element::F32: return builder_.CreateBitCast(bits, builder_.getFloatTy());
    case Element::S8:
      return builder_.CreateSExt(builder_.CreateTrunc(bits, builder_.getInt8Ty()), builder_.getInt32Ty());
    default: return bits;
  }
}

Value* TileBuilder::fromNumber(Value* number, Element element) {
  if (element == Element::F16)
    return builder_.CreateZExt(callLibrary("__cocl_half_narrow", number), builder_.getInt32Ty());
  return builder_.CreateBitCast(number, builder_.getInt32Ty());
}

Words TileBuilder::multiply(const Product& product, const Words& a, const Words& b, const Words& c) {
  Words sums = map_to_vector<8>(c, [&](Value* word) { return toNumber(word, product.c.element); });
  sums =
      unit_ && isOnUnit(product.a) ? multiplyOnUnit(*unit_, product, a, b, sums) : multiplyAlone(product, a, b, sums);
  return map_to_vector<8>(sums, [&](Value* sum) { return fromNumber(sum, product.d.element); });
}

// It goes along k in the outer loop, so that a factor is widened once, and few are live at a time.
Words TileBuilder::multiplyAlone(const Product& product, const Words& a, const Words& b, Words sums) {
  const Layout layoutA = loneLayout(product.a);
  const Layout layoutB = loneLayout(product.b);
  const Layout layoutC = loneLayout(product.c);
  const bool takesWords = bitsOf(product.a.element) == 8 && product.a.element == product.b.element;
  IRBuilderBase::FastMathFlagGuard guard(builder_);
  builder_.getFastMathFlags().setAllowContract();
  for (unsigned k = 0; k < static_cast<unsigned>(product.a.shape.k); k += takesWords ? layoutA.perWord : 1) {
    std::map<std::pair<Role, Position>, Value*> factors;
    const auto factor = [&](const Operand& operand, const Layout& layout, const Words& words, Position ofLine) {
      Value*& known = factors[{operand.role, ofLine}];
      if (known) return known;
      const uint32_t index = placeOf(ofLine | (k * along(0)), layout).element;
      known = words[index / layout.perWord];
      if (takesWords) return known;
      return known = toNumber(unpack(builder_, known, builder_.getInt32(index % layout.perWord), layout.perWord),
                              operand.element);
    };
    for (auto [index, sum] : enumerate(sums)) {
      const Position position = layoutC.positionOf(index);
      Value* left = factor(product.a, layoutA, a, position & kAllLines);
      Value* right = factor(product.b, layoutB, b, position / along(0));
      if (takesWords) {
        sum = callLibrary(product.a.element == Element::S8 ? "__cocl_dp4a_signed" : "__cocl_dp4a_unsigned",
                          {left, right, sum});
      } else {
        sum = sum->getType()->isFloatTy() ? builder_.CreateFAdd(builder_.CreateFMul(left, right), sum)
                                          : builder_.CreateAdd(builder_.CreateMul(left, right), sum);
      }
    }
  }
  return sums;
}

Words TileBuilder::multiplyOnUnit(const Unit& unit, const Product& product, const Words& a, const Words& b,
                                  Words sums) {
  const Layout layoutC = unit.layoutOf(product.c);
  for (unsigned first = 0; first < sums.size(); first += unit.accumulator.words()) {
    const Position position = layoutC.positionOf(first);
    Words record;
    const auto append = [&](ArrayRef<Value*> words) {
      for (const size_t index : seq<size_t>(kUnitWords))
        record.push_back(index < words.size() ? builder_.CreateBitCast(words[index], builder_.getInt32Ty())
                                              : builder_.getInt32(0));
    };
    const auto appendFactor = [&](const Operand& operand, const Words& words, Position ofLine) {
      const Layout layout = unit.layoutOf(operand);
      const uint32_t start = placeOf(ofLine | (position & kSecondWarp), layout).element / layout.perWord;
      append(ArrayRef(words).slice(start, unit.instructionLayout(operand.role).words()));
    };
    append(ArrayRef(sums).slice(first, unit.accumulator.words()));
    appendFactor(product.a, a, position & kAllLines);
    appendFactor(product.b, b, (position & kAllAlong) / along(0));
    record = callAcrossLanes(product.a.element == Element::F16 ? "multiply_halves" : "multiply_bfloat16", record);
    for (const unsigned index : seq(unit.accumulator.words()))
      sums[first + index] = builder_.CreateBitCast(record[index], builder_.getFloatTy());
  }
  return sums;
}

// See library/sync/sub_group.h. Returns the record as the function leaves it.
Words TileBuilder::callAcrossLanes(StringRef name, ArrayRef<Value*> record) {
  Type* word = builder_.getInt32Ty();
  AllocaInst* variable =
      createEntryAlloca(*builder_.GetInsertBlock()->getParent(), ArrayType::get(word, record.size()));
  const auto field = [&](size_t index) { return builder_.CreateConstInBoundsGEP1_32(word, variable, index); };
  for (const auto [index, value] : enumerate(record)) builder_.CreateStore(value, field(index));
  callLibrary((kAcrossLanesPrefix + name).str(), variable);
  return map_to_vector<8>(seq(record.size()),
                          [&](size_t index) -> Value* { return builder_.CreateLoad(word, field(index)); });
}

Value* TileBuilder::callLibrary(StringRef name, ArrayRef<Value*> arguments) {
  Function*& function = imported_[name];
  if (!function) function = library_.import(moduleOf(builder_), name);
  return builder_.CreateCall(function, arguments);
}

}  // namespace cocl::matrix
