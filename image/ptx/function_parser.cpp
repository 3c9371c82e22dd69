#include "image/ptx/function_parser.h"

#include <algorithm>

#include "image/launch_facts.h"
#include "image/ptx/declarations.h"

namespace cocl::ptx {
namespace {

// Each name is looked up in every scope around it.
constexpr size_t kDeepestScope = 1024;

// These only guide NVIDIA's allocation of registers, or state a limit that a cluster of one block keeps.
constexpr std::array<std::string_view, 6> kHints = {"noreturn",       "maxnreg",      "maxnctapersm",
                                                    "maxclusterrank", "abi_preserve", "abi_preserve_control"};

// size = (integer ("," integer ("," integer)?)?)?
image::Size parseSize(Tokens& tokens) {
  image::Size size{1, 1, 1};
  if (tokens.peek().kind != Token::Kind::Integer) return size;
  for (uint32_t& extent : size) {
    extent = std::min<uint64_t>(tokens.count(), UINT16_MAX);
    if (!tokens.accept(",")) break;
  }
  return size;
}

// directive = ".pragma" pragma | word size
void parseDirective(Tokens& tokens, FunctionHeader& header) {
  const std::string_view word = tokens.take().text;
  if (word == "pragma") {
    header.forbidsUnrolling |= parsePragma(tokens);
    return;
  }
  const image::Size size = parseSize(tokens);
  const uint64_t volume = uint64_t{size[0]} * size[1] * size[2];
  if (word == "maxntid" || word == "reqntid") {
    if (volume == 0) tokens.fail("a block without threads");
    header.maxThreads = std::min<uint64_t>(volume, image::kLargestBlock);
    if (word == "reqntid") header.requiredBlock = size;
  } else if (word == "minnctapersm") {
    header.minBlocks = size[0];
  } else if (word == "explicitcluster" || word == "reqnctapercluster" || word == "blocksareclusters") {
    if (volume != 1) header.unsupportedDirective = word;
  } else if (std::ranges::count(kHints, word) == 0) {
    tokens.fail("unknown directive '." + std::string(word) + "'");
  }
}

}  // namespace

// header = (".entry" | ".func" parameters) name parameters directive*
FunctionHeader parseFunctionHeader(Tokens& tokens) {
  FunctionHeader header;
  header.isKernel = tokens.acceptDirective("entry");
  if (!header.isKernel) {
    if (!tokens.acceptDirective("func")) tokens.failExpecting("'.entry' or '.func'");
    header.signature.results = parseParameters(tokens);
  }
  header.name = tokens.name();
  header.signature.parameters = parseParameters(tokens);
  while (tokens.peek().kind == Token::Kind::DotWord) parseDirective(tokens, header);
  header.hasBody = !tokens.accept(";");
  return header;
}

void parseFunctionBody(Tokens& tokens, const StatementSink& sink) {
  if (!tokens.sees("{")) tokens.failExpecting("'{'");
  size_t depth = 0;
  do {
    if (tokens.atEnd()) tokens.failExpecting("'}'");
    if (tokens.sees("{") && ++depth > kDeepestScope) tokens.fail("scopes are nested too deeply");
    if (tokens.sees("}")) --depth;
    parseStatement(tokens, sink);
  } while (depth != 0);
}

}  // namespace cocl::ptx
