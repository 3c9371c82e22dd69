// The function is written in OpenCL C, since the passes would split its vectors. A word of a fragment has eight lines
// of four lanes; see library/tensor/fragment.h. Each vector of sums is one row of a tile of 8 x 8 results, in the order
// in which the lanes hold them: the even columns, then the odd ones. Each sum adds its products in the order of k, as
// library/tensor/multiply.cu does. The products are exact, so it does not matter that they may be fused.
#include "translator/matrix/warp_product.h"

#include "translator/ir/builtins.h"

namespace cocl::matrix {
namespace {

// A kernel may have several products.
constexpr StringLiteral kLines = R"(#ifndef COCL_LINES
#define COCL_LINES
typedef uint4 __attribute__((may_alias)) cocl_line;
typedef uint8 __attribute__((may_alias)) cocl_two_lines;
#endif
)";
constexpr StringLiteral kConversions = R"(#ifndef COCL_HALVES
#define COCL_HALVES
float8 cocl_widen_halves(uint8 words) {
  ushort8 halves = convert_ushort8(words);
  return vload_half8(0, (private half*)&halves);
}
uint8 cocl_narrow_halves(float8 values) {
  ushort8 halves;
  vstore_half8_rte(values, 0, (private half*)&halves);
  return values == values ? convert_uint8(halves) : (uint8)0x7fffu;
}
#endif
)";

// It takes the words of the lanes apart into factors, and multiplies a tile at a time.
constexpr const char* kBody = R"(  const int rows = {0}, columns = {1}, tiles = {2}, per_word = {3};
  {4}8 left[{0} * {2} * {3} * 4], right[{1} * {2} * {3} * 4], sums[{0} * {1} * 8];
  #pragma unroll 1
  for (int word = 0; word < rows * tiles; ++word) {{
    #pragma unroll
    for (int part = 0; part < 4; ++part) {{
      uint8 w = a[word][part];
      #pragma unroll
      for (int e = 0; e < per_word; ++e) left[(word * per_word + e) * 4 + part] = {5};
    }
  }
  #pragma unroll 1
  for (int word = 0; word < columns * tiles; ++word) {{
    uint16 even = (uint16)(b[word][0].lo, b[word][1].lo, b[word][2].lo, b[word][3].lo);
    uint16 odd = (uint16)(b[word][0].hi, b[word][1].hi, b[word][2].hi, b[word][3].hi);
    uint8 members[4] = {{(uint8)(even.s048c, odd.s048c), (uint8)(even.s159d, odd.s159d),
                        (uint8)(even.s26ae, odd.s26ae), (uint8)(even.s37bf, odd.s37bf)};
    #pragma unroll
    for (int member = 0; member < 4; ++member) {{
      uint8 w = members[member];
      #pragma unroll
      for (int e = 0; e < per_word; ++e) right[(word * 4 + member) * per_word + e] = {6};
    }
  }
  #pragma unroll 1
  for (int tile = 0; tile < rows * columns; ++tile) {{
    {4}8 sum[8];
    #pragma unroll
    for (int row = 0; row < 8; ++row) sum[row] = {7};
    #pragma unroll 1
    for (int step = 0; step < tiles * 4; ++step) {{
      private const {4}* x = (private const {4}*)(left + (step / 4 * rows + tile % rows) * per_word * 4) + step % 4;
      private const {4}8* y = right + (tile / rows * tiles * 4 + step) * per_word;
      #pragma unroll
      for (int e = 0; e < per_word; ++e) {{
        #pragma unroll
        for (int row = 0; row < 8; ++row) sum[row] = x[e * 32 + row * 4] * y[e] + sum[row];
      }
    }
    #pragma unroll
    for (int row = 0; row < 8; ++row) sums[tile * 8 + row] = sum[row];
  }
  #pragma unroll 1
  for (int tile = 0; tile < rows * columns; ++tile) {{
    #pragma unroll
    for (int row = 0; row < 8; ++row) {{
      {8}
    }
  }
}
)";

// Element `e` of each word in `w`.
StringRef factorOf(Element element) {
  switch (element) {
    case Element::U8: return "w >> 8 * e & 255u";
    case Element::S8: return "as_uint8(as_int8(w << (24 - 8 * e)) >> 24)";
    case Element::F16: return "cocl_widen_halves(w >> 16 * e)";
    case Element::Bf16: return "as_float8(w >> 16 * e << 16)";
    default: return "as_float8(w & 0xffffe000u)";
  }
}

std::string firstSumOf(Element element, StringRef number) {
  if (element == Element::F16) return "cocl_widen_halves((uint8)(c[tile][row], c[tile][row] >> 16))";
  return formatv("as_{0}8((uint8)(c[2 * tile][row], c[2 * tile + 1][row]))", number);
}

StringRef storeOf(Element element) {
  if (element == Element::F16)
    return "uint8 w = cocl_narrow_halves(sums[tile * 8 + row]); d[tile][row] = w.lo | w.hi << 16;";
  return "uint8 w = as_uint8(sums[tile * 8 + row]); d[2 * tile][row] = w.lo; d[2 * tile + 1][row] = w.hi;";
}

}  // namespace

Function& declareWarpProduct(Module& module, const Product& product) {
  const Shape shape = product.a.shape;
  const auto code = [](const Operand& operand) { return static_cast<int>(operand.element); };
  const std::string name = formatv("cocl_multiply_m{0}n{1}k{2}_{3}_{4}_{5}_{6}", shape.m, shape.n, shape.k,
                                   code(product.a), code(product.b), code(product.c), code(product.d));
  std::vector<std::string> parameters;
  std::vector<std::string> arguments;
  std::string tables;
  for (const auto& [letter, operand] : zip(StringRef("abcd"), std::array{product.a, product.b, product.c, product.d})) {
    const StringRef type = operand.role == Role::Accumulator ? "private cocl_line*" : "private cocl_two_lines*";
    std::vector<std::string> words;
    for (const unsigned word : seq(cudaLayout(operand).words())) {
      parameters.push_back(formatv("private char* {0}{1}", letter, word));
      words.push_back(formatv("({0}){1}{2}", type, letter, word));
      arguments.push_back("$" + utostr(arguments.size()));
    }
    tables += formatv("  {0} {1}[] = {{{2}};\n", type, letter, join(words, ", "));
  }

  LLVMContext& context = module.getContext();
  const SmallVector<Type*> types(arguments.size(), PointerType::get(context, 0));
  Function& function = declareUnlisted(module, FunctionType::get(Type::getVoidTy(context), types, false),
                                       name + "(" + join(arguments, ", ") + ")");
  const StringRef number = product.d.element == Element::S32 ? "uint" : "float";
  const unsigned perWord = product.a.perWord();
  defineInOpenClC(
      function,
      kLines.str() + (product.a.element == Element::F16 ? kConversions.str() : "") +
          formatv("__attribute__((noinline)) void {0}({1}) {{\n{2}", name, join(parameters, ", "), tables).str() +
          formatv(kBody, shape.m / 8, shape.n / 8, shape.k / perWord / 4, perWord, number, factorOf(product.a.element),
                  factorOf(product.b.element), firstSumOf(product.c.element, number), storeOf(product.d.element))
              .str());
  return function;
}

}  // namespace cocl::matrix
