// Repairs of __host__, __device__ and __global__. To clang they tell overloads apart; nvcc merges them over all the
// declarations of a function, and only warns when a __host__ __device__ function calls a host function.
#include <algorithm>
#include <cstdint>
#include <utility>

#include "translator/driver/frontend/dialect/repairs.h"

namespace cocl::driver {
namespace {

using enum DiagnosticId;

enum Space : uint8_t { kHost = 1, kDevice = 2, kGlobal = 4 };

unsigned spacesIn(std::string_view text) {
  const auto has = [&](std::string_view word) { return text.find(word) != std::string_view::npos; };
  return (has("__host__") ? kHost : 0) | (has("__device__") ? kDevice : 0) | (has("__global__") ? kGlobal : 0);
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

Token noteToken(const SourceDiagnostic& diagnostic, DiagnosticId id) {
  for (const SourceDiagnostic::Note& note : diagnostic.notes) {
    if (note.message.id == id) return note.token;
  }
  return {};
}

// Clang reports a function without any execution space as __host__, so only the source tells whether that is written.
unsigned reportedSpaces(ExecutionSpace reported, Token name) {
  if (reported == ExecutionSpace::Device) return kDevice;
  if (reported == ExecutionSpace::Global) return kGlobal;
  return reported == ExecutionSpace::HostDevice ? kHost | kDevice : writtenSpaces(name) & kHost;
}

void mergeWithPrevious(const SourceDiagnostic& diagnostic, ExecutionSpace laterSpace, ExecutionSpace earlierSpace) {
  const Token earlier = noteToken(diagnostic, note_previous_declaration);
  merge(diagnostic.token, reportedSpaces(laterSpace, diagnostic.token), earlier, reportedSpaces(earlierSpace, earlier));
}

// Clang rejects a second declaration if either of the two is __global__ or __host__ __device__ and the other is not.
void mergeRedeclaration(const SourceDiagnostic& diagnostic) {
  mergeWithPrevious(diagnostic, diagnostic.message.space(0), diagnostic.message.space(2));
}

void mergeMemberDefinition(const SourceDiagnostic& diagnostic) {
  const Token declaration = noteToken(diagnostic, note_member_def_close_match);
  merge(diagnostic.token, writtenSpaces(diagnostic.token), declaration, writtenSpaces(declaration));
}

bool isDefinition(Token name) {
  while (name && !name.isAnyOf({";", "{"})) name = name.nextSibling();
  return name == "{";
}

bool isDefaulted(Token name) { return !isDefinition(name) && endOfStatement(name).previous() == "default"; }

// __device__ int f(); int f() { ... } is two functions to clang, of which the device's is never defined.
void mergeOverloads(const SourceDiagnostic& diagnostic) {
  const Token earlier = noteToken(diagnostic, note_previous_declaration);
  // A device function may share its name with a plain one, such as the C library's, and both stay usable.
  if (writtenSpaces(earlier) == 0) return;
  if (!isDefinition(earlier) || !isDefinition(diagnostic.token))
    mergeWithPrevious(diagnostic, diagnostic.message.space(0), diagnostic.message.space(1));
}

// A specialisation or explicit instantiation has the spaces of its template.
void copyTemplateSpaces(const SourceDiagnostic& diagnostic) {
  const Token pattern = noteToken(diagnostic, note_cuda_ovl_candidate_target_mismatch);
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
  return !refersToVariable(diagnostic.message) && name == diagnostic.message.name(2) && name.next() == "(" &&
         name.next().partner();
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

// A call that clang rejects because of the execution spaces.
struct RejectedCall {
  ExecutionSpace callee;
  ExecutionSpace caller;
};

// The call whose callee the note points at. Clang gives the spaces in the note if overload resolution rejected the
// callee, and otherwise in the error.
std::optional<RejectedCall> rejectedCall(const Message& error, const Message& note) {
  if (note.id == note_ovl_candidate_bad_target) return RejectedCall{.callee = note.space(3), .caller = note.space(4)};
  if (note.id == note_previous_decl && error.id == err_ref_bad_target && !refersToVariable(error))
    return RejectedCall{.callee = error.space(0), .caller = error.space(3)};
  return std::nullopt;
}

bool isCandidateOfWrongSpace(const Message& note) {
  return note.id == note_ovl_candidate_bad_target && note.space(3) != ExecutionSpace::Invalid;
}

bool isCallOnOtherSide(RejectedCall call, Side side) {
  using enum ExecutionSpace;
  if (side == Side::Device) return call.caller == Host && call.callee != Global;
  return call.callee == Host && (call.caller == Device || call.caller == Global);
}

// nvcc checks a call only when it compiles the side that the caller runs on, while clang checks it on both sides. They
// disagree if the callee's execution spaces depend on __CUDA_ARCH__. On the side where the caller does not run, no code
// is generated for the call, so it is safe to make the callee __host__ __device__ there.
void widenCalleeOfOtherSide(const SourceDiagnostic& diagnostic) {
  for (const SourceDiagnostic::Note& note : diagnostic.notes) {
    const std::optional<RejectedCall> call = rejectedCall(diagnostic.message, note.message);
    if (call && isCallOnOtherSide(*call, diagnostic.side))
      addSpaces(note.token, diagnostic.side == Side::Device ? kHost : kHost | kDevice);
  }
}

bool isUnevaluated(Token token) {
  for (Token open = enclosingBracket(token); open && open != "{"; open = enclosingBracket(open)) {
    if (open.previous().isAnyOf({"decltype", "sizeof", "noexcept", "typeof", "__typeof__"})) return true;
  }
  return false;
}

// nvcc does not check a call that is never made, as in decltype(f()).
void widenUnevaluatedCallee(const SourceDiagnostic& diagnostic) {
  if (std::ranges::none_of(diagnostic.places, isUnevaluated)) return;
  for (const SourceDiagnostic::Note& note : diagnostic.notes) {
    const std::optional<RejectedCall> call = rejectedCall(diagnostic.message, note.message);
    if (call && call->callee != ExecutionSpace::Global && !isCallOnOtherSide(*call, diagnostic.side))
      addSpaces(note.token, (kHost | kDevice) & ~writtenSpaces(note.token));
  }
}

// When an operator has the wrong execution space, clang may not say which function it rejected. The statement can be
// dropped if the enclosing function does not run on this side, so it is replaced with a call that compiles only then.
void skipOperatorOfOtherSide(const SourceDiagnostic& diagnostic) {
  const auto namesCallee = [](const SourceDiagnostic::Note& note) {
    return note.token && isCandidateOfWrongSpace(note.message);
  };
  if (std::ranges::any_of(diagnostic.notes, namesCallee)) return;
  const std::string space = diagnostic.side == Side::Device ? "__host__" : "__device__";
  const std::string call = std::string(kOtherSideMarker) + "();";
  replaceStatement(diagnostic.expansionToken, "{ " + space + " void " + call + " " + call + " __builtin_trap(); }");
}

// In a function for both sides, such as a constexpr one, clang prefers a __device__ template to a __host__ function
// that fits the arguments better, and may then fail inside the template. nvcc goes by the arguments alone, and so does
// clang once the __host__ function is for both sides too.
void widenPassedOverHostOverload(const SourceDiagnostic& diagnostic) {
  if (diagnostic.side != Side::Device) return;
  Token inCallee = diagnostic.expansionToken;
  for (const SourceDiagnostic::Note& call : diagnostic.notes) {
    if (call.message.id != note_function_template_spec_here) continue;
    std::vector<Token> onHost;
    bool isOnDevice = false;
    for (const Token name : std::exchange(inCallee, call.token).file()) {
      if (name != call.token.text() || name.next() != "(") continue;
      const unsigned spaces = writtenSpaces(name);
      if (spaces == kHost) onHost.push_back(name);
      isOnDevice |= spaces == kDevice;
    }
    if (!isOnDevice) continue;
    for (const Token name : onHost) addSpaces(name, kDevice);
  }
}

// nvcc ignores the spaces of a function that is "= default".
void widenDefaulted(const SourceDiagnostic& diagnostic) {
  const DiagnosticId error = diagnostic.message.id;
  const bool isBadReference = error == err_ref_bad_target || error == err_ref_bad_target_global_initializer;
  for (const SourceDiagnostic::Note& note : diagnostic.notes) {
    const bool isAboutSpaces =
        isCandidateOfWrongSpace(note.message) || (isBadReference && note.message.id == note_previous_decl);
    if (isAboutSpaces && isDefaulted(note.token) && writtenSpaces(note.token) != 0)
      addSpaces(note.token, (kHost | kDevice) & ~writtenSpaces(note.token));
  }
}

constexpr Repair kRepairs[] = {
    {err_cuda_ovl_target, mergeRedeclaration},
    {err_member_decl_does_not_match, mergeMemberDefinition},
    {err_qualified_friend_no_match, mergeMemberDefinition},
    {warn_offload_incompatible_redeclare, mergeOverloads},
    {err_function_template_spec_no_match, copyTemplateSpaces},
    {err_explicit_instantiation_not_known, copyTemplateSpaces},
    {err_ref_bad_target, trapAtHostReference},
    {std::nullopt, widenCalleeOfOtherSide},
    {std::nullopt, widenUnevaluatedCallee},
    {std::nullopt, widenDefaulted},
};

constexpr Repair kSpeculativeRepairs[] = {
    {err_ovl_ambiguous_oper_binary, skipOperatorOfOtherSide},
    {err_typecheck_unary_expr, skipOperatorOfOtherSide},
    {std::nullopt, widenPassedOverHostOverload},
};

}  // namespace

bool refersToVariable(const Message& message) { return message.number(1) != 0; }

bool isHostReferenceInHostDevice(const Message& message) {
  return message.id == err_ref_bad_target && message.space(0) == ExecutionSpace::Host &&
         message.space(3) == ExecutionSpace::HostDevice;
}

bool becomesTrap(const SourceDiagnostic& diagnostic) {
  if (!isHostReferenceInHostDevice(diagnostic.message)) return false;
  // Another instantiation of a template may find device code under the same name, so a template is edited only for
  // names that are always the host's.
  const bool isAlwaysHostCode = diagnostic.token.isAnyOf(
      {"abort", "exit", "fflush", "fprintf", "perror", "puts", "rand", "cerr", "cout", "stderr", "stdout"});
  return isAlwaysHostCode || !isInTemplate(diagnostic.expansionToken);
}

std::span<const Repair> executionSpaceRepairs() { return kRepairs; }

std::span<const Repair> speculativeRepairs() { return kSpeculativeRepairs; }

}  // namespace cocl::driver
