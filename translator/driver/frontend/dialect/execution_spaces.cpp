// Repairs of __host__, __device__ and __global__. To clang they tell overloads apart; nvcc merges them over all the
// declarations of a function, and only warns when a __host__ __device__ function calls a host function.
#include <algorithm>
#include <cstdint>

#include "translator/driver/frontend/dialect/repairs.h"

namespace cocl::driver {
namespace {

enum Space : uint8_t { kHost = 1, kDevice = 2, kGlobal = 4 };

unsigned spacesIn(std::string_view text) {
  const auto has = [&](std::string_view word) { return text.find(word) != std::string_view::npos; };
  return (has("__host__") ? kHost : 0) | (has("__device__") ? kDevice : 0) | (has("__global__") ? kGlobal : 0);
}

// The < that pairs with a >.
Token openingAngle(Token token) {
  for (int depth = 0; token && !token.isAnyOf({";", "{", "}"}); token = token.previousSibling()) {
    depth += static_cast<int>(token == ">") - static_cast<int>(token == "<");
    if (depth == 0) return token;
  }
  return {};
}

// Given the f of a::b<T>::f, returns the a.
Token startOfQualifiedName(Token name) {
  if (name.previous() == "~") name = name.previous();
  while (name.previous() == "::") {
    Token scope = name.previous().previous();
    if (scope == ">") scope = openingAngle(scope).previous();
    if (!scope.isName() || scope.isAnyOf({"return", "else"})) return name.previous();
    name = scope;
  }
  return name;
}

// The execution spaces written in a declaration, directly or through a macro that the same file defines.
unsigned writtenSpaces(Token name) {
  unsigned spaces = 0;
  for (Token token = startOfStatement(name); token && token != name; token = token.next()) {
    spaces |= spacesIn(token.text());
    for (Token earlier = token.isName() ? token : Token(); earlier; earlier = earlier.previousInFile()) {
      if (earlier != token.text() || earlier.previous() != "define") continue;
      for (Token body = earlier.next(); body; body = body.next()) spaces |= spacesIn(body.text());
    }
  }
  return spaces;
}

void addSpaces(Token name, unsigned spaces) {
  std::string attributes;
  if (spaces & kHost) attributes += "__host__ ";
  if (spaces & kDevice) attributes += "__device__ ";
  if (spaces & kGlobal) attributes += "__global__ ";
  if (!attributes.empty()) startOfQualifiedName(name).insertBefore(attributes);
}

// Both declarations get every space that either spells out.
void merge(Token later, unsigned laterSpaces, Token earlier, unsigned earlierSpaces) {
  if (!later || !earlier) return;
  const unsigned all = laterSpaces | earlierSpaces;
  const unsigned merged = (all & kGlobal) != 0 ? unsigned{kGlobal} : all;
  addSpaces(later, merged & ~laterSpaces);
  addSpaces(earlier, merged & ~earlierSpaces);
}

Token noteToken(const SourceDiagnostic& diagnostic, std::string_view part) {
  for (const SourceDiagnostic::Note& note : diagnostic.notes) {
    if (note.text.find(part) != std::string::npos) return note.token;
  }
  return {};
}

// Clang reports a function without any execution space as __host__, so only the source tells whether that is written.
unsigned reportedSpaces(std::string_view description, Token name) {
  const unsigned spaces = spacesIn(description);
  return spaces == kHost ? writtenSpaces(name) & kHost : spaces;
}

// The message describes the later declaration, and after `divider` the earlier one.
void mergeAsReported(const SourceDiagnostic& diagnostic, std::string_view divider) {
  const Token earlier = noteToken(diagnostic, "previous declaration");
  const std::string_view text = diagnostic.text;
  const size_t middle = std::min(text.find(divider), text.size());
  merge(diagnostic.token, reportedSpaces(text.substr(0, middle), diagnostic.token), earlier,
        reportedSpaces(text.substr(middle), earlier));
}

// "__host__ function 'f' cannot overload __host__ __device__ function 'f'"
void mergeRedeclaration(const SourceDiagnostic& diagnostic) { mergeAsReported(diagnostic, "cannot overload"); }

void mergeMemberDefinition(const SourceDiagnostic& diagnostic) {
  const Token declaration = noteToken(diagnostic, "member declaration nearly matches");
  merge(diagnostic.token, writtenSpaces(diagnostic.token), declaration, writtenSpaces(declaration));
}

bool isDefinition(Token name) {
  while (name && !name.isAnyOf({";", "{"})) name = name.nextSibling();
  return name == "{";
}

bool isDefaulted(Token name) { return !isDefinition(name) && endOfStatement(name).previous() == "default"; }

// __device__ int f(); int f() { ... } is two functions to clang, of which the device's is never defined.
void mergeOverloads(const SourceDiagnostic& diagnostic) {
  const Token earlier = noteToken(diagnostic, "previous declaration");
  // A device function may share its name with a plain one, such as the C library's, and both stay usable.
  if (writtenSpaces(earlier) == 0) return;
  if (!isDefinition(earlier) || !isDefinition(diagnostic.token)) mergeAsReported(diagnostic, "old declaration");
}

// A specialisation or explicit instantiation has the spaces of its template.
void copyTemplateSpaces(const SourceDiagnostic& diagnostic) {
  const Token pattern = noteToken(diagnostic, "target attributes do not match");
  if (!pattern) return;
  const unsigned own = writtenSpaces(diagnostic.token);
  const unsigned wanted = writtenSpaces(pattern);
  if ((own & ~wanted) != 0) return merge(diagnostic.token, own, pattern, wanted);
  addSpaces(diagnostic.token, wanted & ~own);
}

// Given the f of a.b[i]->f, returns the a.
Token startOfPostfixExpression(Token name) {
  Token start = startOfQualifiedName(name);
  while (start.previous().isAnyOf({".", "->"})) {
    start = start.previous().previous();
    while (start.isAnyOf({")", "]"})) start = start.partner().previous();
    if (!start.isName() || start.isAnyOf({"return", "if", "while", "for", "else"})) return {};
    start = startOfQualifiedName(start);
  }
  return start;
}

bool callsByName(const SourceDiagnostic& diagnostic) {
  const Token name = diagnostic.expansionToken;
  const auto reports = [&](char after) {
    return diagnostic.text.find("function '" + std::string(name.text()) + after) != std::string::npos;
  };
  return name.next() == "(" && name.next().partner() && (reports('\'') || reports('<'));
}

bool trapAtCall(const SourceDiagnostic& diagnostic) {
  const Token start = startOfPostfixExpression(diagnostic.expansionToken);
  if (!callsByName(diagnostic) || !start || start.previous() == "new") return false;
  const Token end = diagnostic.expansionToken.next().partner();
  const std::string call = start.textThrough(end);
  std::string oneLine = call;  // so that later lines keep their numbers
  if (call.find("//") == std::string::npos && call.find('\\') == std::string::npos)
    std::ranges::replace(oneLine, '\n', ' ');
  // The call moves into a host lambda that never runs, so that the kernels which the callee launches are still
  // instantiated. The last operand gives the whole expression the type of the call.
  start.replaceThrough(
      end, "(__builtin_trap(), (void)[&]() __host__ { (void)" + oneLine + "; }, ((decltype(" + call + ")(*)())0)())");
  return true;
}

// The statements after it are removed too, up to the next case label, since they may use what it declares.
void replaceStatement(Token inside, const std::string& replacement) {
  const Token first = startOfStatement(inside);
  const bool isInBlock = first.previous().isAnyOf({";", "{", "}", ":"});
  first.replaceThrough(isInBlock ? lastTokenOfCase(first) : endOfStatement(first), replacement);
}

// On the device, reaching a use of host code stops the kernel.
void trapAtHostReference(const SourceDiagnostic& diagnostic) {
  if (becomesTrap(diagnostic) && !trapAtCall(diagnostic))
    replaceStatement(diagnostic.expansionToken, "__builtin_trap();");
}

// nvcc checks a call only when it compiles the side that the caller runs on, while clang checks it on both sides. They
// disagree if the callee's execution spaces depend on __CUDA_ARCH__. On the side where the caller does not run, no code
// is generated for the call, so it is safe to make the callee __host__ __device__ there.
void widenCalleeOfOtherSide(const SourceDiagnostic& diagnostic) {
  const bool isDevice = diagnostic.side == Side::Device;
  const auto isCallFromOtherSide = [&](std::string_view text) {
    if (isDevice) return text.ends_with(" from __host__ function") || text.ends_with(" in __host__ function");
    return text.find("__host__ function ") != std::string_view::npos &&
           (text.ends_with("__global__ function") || text.ends_with(" from __device__ function") ||
            text.ends_with(" in __device__ function"));
  };
  for (const SourceDiagnostic::Note& note : diagnostic.notes) {
    const std::string& text = note.text.ends_with("declared here") ? diagnostic.text : note.text;
    if (!isCallFromOtherSide(text) || text.find("to __global__") != std::string::npos) continue;
    addSpaces(note.token, isDevice ? kHost : kHost | kDevice);
  }
}

// When an operator has the wrong execution space, clang may not say which function it rejected. The statement can be
// dropped if the enclosing function does not run on this side, so it is replaced with a call that compiles only then.
void skipOperatorOfOtherSide(const SourceDiagnostic& diagnostic) {
  const auto namesCallee = [](const SourceDiagnostic::Note& note) {
    return note.token && note.text.find("call to __") != std::string::npos;
  };
  if (std::ranges::any_of(diagnostic.notes, namesCallee)) return;
  const std::string space = diagnostic.side == Side::Device ? "__host__" : "__device__";
  const std::string call = std::string(kOtherSideMarker) + "();";
  replaceStatement(diagnostic.expansionToken, "{ " + space + " void " + call + " " + call + " __builtin_trap(); }");
}

// nvcc ignores the spaces of a function that is "= default".
void widenDefaulted(const SourceDiagnostic& diagnostic) {
  for (const SourceDiagnostic::Note& note : diagnostic.notes) {
    const bool isAboutSpaces = note.text.find("not viable: call to __") != std::string::npos ||
                               (diagnostic.text.starts_with("reference to __") && note.text.ends_with("declared here"));
    if (isAboutSpaces && isDefaulted(note.token) && writtenSpaces(note.token) != 0)
      addSpaces(note.token, (kHost | kDevice) & ~writtenSpaces(note.token));
  }
}

constexpr Repair kRepairs[] = {
    {"cannot overload __", mergeRedeclaration},
    {"does not match any declaration in", mergeMemberDefinition},
    {"[-Wnvcc-compat]", mergeOverloads},
    {"no function template matches function template specialization", copyTemplateSpaces},
    {"does not refer to a function template", copyTemplateSpaces},
    {"reference to __host__ ", trapAtHostReference},
    {"", widenCalleeOfOtherSide},

    {"", widenDefaulted},
};

constexpr Repair kSpeculativeRepairs[] = {
    {"is ambiguous (with operand type", skipOperatorOfOtherSide},
    {"to unary expression", skipOperatorOfOtherSide},
};

}  // namespace

bool becomesTrap(const SourceDiagnostic& diagnostic) {
  const std::string& text = diagnostic.text;
  if (!text.starts_with("reference to __host__ ") || !text.ends_with("in __host__ __device__ function")) return false;
  // A template's other instances may find device code under the same name, unless it is one of these.
  const bool isAlwaysHostCode = diagnostic.token.isAnyOf(
      {"abort", "exit", "fflush", "fprintf", "perror", "puts", "rand", "cerr", "cout", "stderr", "stdout"});
  return isAlwaysHostCode || !isInTemplate(diagnostic.expansionToken);
}

std::span<const Repair> executionSpaceRepairs() { return kRepairs; }

std::span<const Repair> speculativeRepairs() { return kSpeculativeRepairs; }

}  // namespace cocl::driver
