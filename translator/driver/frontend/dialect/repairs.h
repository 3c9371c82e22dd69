// The repairs. Each looks at one of clang's complaints, and edits the source only if it finds what it expects there.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "translator/driver/frontend/dialect/source.h"
#include "translator/driver/frontend/side.h"

namespace cocl::driver {

struct Complaint {
  struct Note {
    std::string text;
    Token token;
  };

  Side side;
  std::string text;
  Token token;       // where it is spelled, which may be in a macro's definition
  Token outerToken;  // where that macro is used
  std::vector<Note> notes;
};

struct Repair {
  std::string_view trigger;  // part of clang's message; if empty, any will do
  void (*apply)(const Complaint& complaint);
};

std::span<const Repair> syntaxRepairs();
std::span<const Repair> executionSpaceRepairs();
// Tried only when no other repair applies; see kOtherSideMarker.
std::span<const Repair> guessingRepairs();

// A function that a repair calls to check its guess. An error that names it means that the guess was wrong.
inline constexpr std::string_view kOtherSideMarker = "__cocl_runs_on_other_side";

// Whether the complaint is of host code in a __host__ __device__ function, and its repair is a trap.
bool becomesTrap(const Complaint& complaint);

// The first token of the declaration or statement that holds a token at its top level.
Token startOfStatement(Token token);
// Its semicolon, or none.
Token endOfStatement(Token token);
// The last token before the next case label or the end of the block.
Token endOfRun(Token token);
bool isInTemplate(Token token);

}  // namespace cocl::driver
