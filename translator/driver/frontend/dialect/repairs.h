// The repairs. Each looks at one of clang's diagnostics, and edits the source only if it finds what it expects there.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "translator/driver/frontend/diagnostics.h"
#include "translator/driver/frontend/dialect/source.h"
#include "translator/driver/frontend/side.h"

namespace cocl::driver {

// A diagnostic whose locations have been resolved to tokens that a repair can edit.
struct SourceDiagnostic {
  struct Note {
    Message message;
    Token token;
    std::vector<Token> places;
  };

  Side side;
  Message message;
  Token token;           // where it is spelled, which may be in a macro's definition
  Token expansionToken;  // where that macro is used
  // Where it is in the file, and then in each macro from the outermost inwards. For a macro's argument, these are the
  // argument and the parameter. A repair takes the first that has the shape it expects.
  std::vector<Token> places;
  std::vector<Note> notes;
};

struct Repair {
  std::optional<DiagnosticId> trigger;  // none if the repair looks at the notes of every error
  void (*apply)(const SourceDiagnostic& diagnostic);
};

std::span<const Repair> launchRepairs();
std::span<const Repair> pragmaRepairs();
std::span<const Repair> syntaxRepairs();
std::span<const Repair> dependentNameRepairs();
std::span<const Repair> pointerRepairs();
std::span<const Repair> constantRepairs();
std::span<const Repair> executionSpaceRepairs();
// These may hide a real error, so they are tried only when no other repair applies.
std::span<const Repair> speculativeRepairs();

// A speculative repair inserts a call of this function, which compiles only if the repair was right.
inline constexpr const char* kOtherSideMarker = "__cocl_runs_on_other_side";

// Whether an err_ref_bad_target is about a variable rather than a function.
bool refersToVariable(const Message& message);
// Whether the error is a use of a host function or variable in a __host__ __device__ function.
bool isHostReferenceInHostDevice(const Message& message);
// Whether the error is such a use, and its repair replaces the use with a trap.
bool becomesTrap(const SourceDiagnostic& diagnostic);

// The first token of the declaration or statement that holds a token at its top level.
Token startOfStatement(Token token);
// Its semicolon, or none.
Token endOfStatement(Token token);
// The last token before the next case label or the end of the block.
Token lastTokenOfCase(Token token);
bool isInTemplate(Token token);
// The ( [ or { that is open at a token.
Token enclosingBracket(Token token);
// The < that pairs with a >, and the reverse.
Token openingAngle(Token token);
Token closingAngle(Token token);
// Given the f of a::b<T>::f, returns the a.
Token startOfQualifiedName(Token name);
// Whether the token follows one of . -> ::
bool isMemberName(Token token);
// The first token with that text at the top level of the declaration that holds a token.
Token findSpecifier(Token inDeclaration, std::string_view specifier);
// The last of those words in the head of the innermost function or class around a token that has any.
Token findSpecifierAround(Token token, std::initializer_list<std::string_view> specifiers);
// The { of the body of the function whose parameters end at a token; none if that is only a declaration.
Token bodyAfter(Token parenthesis);

}  // namespace cocl::driver
