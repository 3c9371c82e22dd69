// Repairs of launches, inline PTX, pragmas, declarations and statements.
#include <cctype>

#include "translator/driver/frontend/dialect/repairs.h"

namespace cocl::driver {
namespace {

bool startsThree(Token token, std::string_view angle) {
  return token == angle && token.next() == angle && token.next().next() == angle;
}

// k<< <grid, block>> >(x), as some editors format a launch.
void joinChevrons(const Complaint& complaint) {
  for (Token token = startOfStatement(complaint.token); token && token != ";"; token = token.nextSibling()) {
    if (!startsThree(token, "<") || token.previous() == "operator") continue;
    Token close = token;
    while (close && close != ";" && !(startsThree(close, ">") && close.next().next().next() != ">"))
      close = close.nextSibling();
    if (close != ">") return;
    token.replaceThrough(token.next().next(), "<<<");
    close.replaceThrough(close.next().next(), ">>>");
  }
}

// "mov.u32 %0, %laneid;"
void doublePercentSigns(const Complaint& complaint) {
  Token token = complaint.token;
  while (token.previous().isString()) token = token.previous();
  for (; token.isString(); token = token.next()) {
    const std::string_view text = token.text();
    std::string escaped;
    for (size_t i = 0; i < text.size(); ++i) {
      escaped += text[i];
      if (text[i] != '%') continue;
      const auto following = static_cast<unsigned char>(text[i + 1]);
      if (following == '%') ++i;
      if (following == '%' || following == '_' || std::isalpha(following)) escaped += '%';
    }
    token.replace(escaped);
  }
}

// "C"(text) splices a constant string into the PTX. The translator does that for the constraint "X".
void passStringOperand(const Complaint& complaint) {
  if (complaint.token != "\"C\"" || complaint.token.next() != "(") return;
  complaint.token.replace("\"X\"((const char*)");
  complaint.token.next().partner().insertBefore(")");
}

// nvcc ignores a #pragma unroll that it cannot use.
void removeUnrollPragma(const Complaint& complaint) {
  Token token = complaint.token;
  if (!token.isInDirective() || token.previous() == ")") token = token.previousInFile();
  if (token == ")" && token.partner().previous() == "_Pragma") {
    if (token.previous().text().find("unroll") != std::string_view::npos)
      token.partner().previous().replaceThrough(token, "");
    return;
  }
  if (!token.isInDirective()) return;
  Token first = token;
  while (first.previous()) first = first.previous();
  while (token.next()) token = token.next();
  if (first.next() == "pragma" && first.next().next().isAnyOf({"unroll", "nounroll"})) first.replaceThrough(token, "");
}

// The same, where only a macro can have put the pragma before this statement.
void removeUnrollBeforeStatement(const Complaint& complaint) {
  const Token last = complaint.token.previousInFile();
  const Token macro = last == ")" ? last.partner().previous() : last;
  if (last.isInDirective() || !macro.isName() || macro.isAnyOf({"if", "for", "while", "else"}))
    return removeUnrollPragma(complaint);
  macro.replaceThrough(last, "");
}

Token findSpecifier(Token inDeclaration, std::string_view specifier) {
  Token token = startOfStatement(inDeclaration);
  while (token && token != ";" && token != specifier) token = token.nextSibling();
  return token == specifier ? token : Token();
}

// extern __shared__ int s[32]; is a definition.
void defineExternShared(const Complaint& complaint) { findSpecifier(complaint.token, "extern").replace(""); }

// A local variable with a memory space is static.
void makeLocalStatic(const Complaint& complaint) { startOfStatement(complaint.token).insertBefore("static "); }

// nvcc runs no constructor or destructor for a __shared__ object. So
//   __shared__ T s[4];
// becomes a union that runs none either, and a reference that is a constant, so that lambdas need not capture it:
//   typedef T s_type[4]; union U { s_type value; U() {} ~U() {} }; __shared__ U u; constexpr s_type& s = u.value;
void leaveSharedUninitialized(const Complaint& complaint) {
  const Token shared = findSpecifier(complaint.token, "__shared__");
  if (!shared || !complaint.token.isName() || complaint.token.previous() == ",") return;
  // In a macro, the declaration may lack its semicolon.
  Token last = complaint.token;
  while (last.nextSibling() && !last.nextSibling().isAnyOf({";", "="})) last = last.nextSibling();
  const Token end = last.nextSibling();
  if (end == "=") return;

  std::string definitions;
  for (Token token = complaint.token; token != end; token = token.nextSibling()) {
    const bool isDeclared = token == complaint.token || (token.isName() && token.previous().isAnyOf({",", "*"}));
    if (!isDeclared) continue;
    const std::string name(token.text());
    const std::string stem = name + (token.isInDirective() ? "##_cocl_" : "_cocl_");
    const std::string type = stem + "type";
    const std::string storage = stem + "storage";
    token.replace(type);
    for (const std::string_view piece : std::initializer_list<std::string_view>{"; union ",
                                                                                storage,
                                                                                " { ",
                                                                                type,
                                                                                " value; __device__ ",
                                                                                storage,
                                                                                "() {} __device__ ~",
                                                                                storage,
                                                                                "() {} };",
                                                                                " static __shared__ ",
                                                                                storage,
                                                                                " ",
                                                                                stem,
                                                                                "object;",
                                                                                " static constexpr ",
                                                                                type,
                                                                                "& ",
                                                                                name,
                                                                                " = ",
                                                                                stem,
                                                                                "object.value"}) {
      definitions += piece;
    }
  }
  for (const char* specifier : {"static", "__device__"}) findSpecifier(complaint.token, specifier).replace("");
  shared.replace("typedef");
  last.partner().insertAfter(definitions);
}

// int a[n] = {1, 2}; The initialiser becomes a further declarator, which is allowed wherever the first one is.
void initializeVariableLengthArray(const Complaint& complaint) {
  Token name = startOfStatement(complaint.token);
  Token open;
  for (Token token = name; token && token != ";" && !open; token = token.nextSibling()) {
    if (token.isName() && token.next() == "[") name = token;
    const bool isPast = token.text().data() >= complaint.token.text().data();
    if (token == "{" && isPast) open = token;
  }
  const Token close = open.partner();
  if (!close) return;

  const std::string array(name.text());
  std::string steps = "__is_trivially_constructible(__remove_all_extents(__typeof__(" + array +
                      "))) && __builtin_memset((void*)" + array + ", 0, sizeof " + array + ")";
  Token significant = open;
  while (significant != close && significant.isAnyOf({"{", "}", ",", "0", "0.0", "0.0f", "0.f", "false"})) {
    significant = significant.next();
  }
  Token first = open.next();
  for (int index = 0; significant != close && first != close; ++index) {
    Token end = first;
    while (end != close && end != ",") end = end.nextSibling();
    steps.append(", ")
        .append(array)
        .append("[")
        .append(std::to_string(index))
        .append("] = ")
        .append(first.textThrough(end.previous()));
    first = end == close ? close : end.next();
  }
  (open.previous() == "=" ? open.previous() : open)
      .replaceThrough(close, ", *" + array + "_cocl_filled __attribute__((unused)) = ((void)(" + steps + "), nullptr)");
}

// A constant may lie outside an enumeration's range only if that has a fixed type.
void fixEnumerationType(const Complaint& complaint) {
  constexpr std::string_view kLead = "for the enumeration type '";
  for (const Complaint::Note& note : complaint.notes) {
    const size_t at = note.text.find(kLead);
    if (at == std::string::npos) continue;
    std::string name = note.text.substr(at + kLead.size());
    name.erase(name.find('\''));
    name.erase(0, name.rfind(':') + 1);
    for (Token token = note.token; token; token = token.previousInFile()) {
      if (token == name && token.previous() == "enum" && token.next() == "{")
        return token.next().insertBefore(": int ");
    }
  }
}

// case 0: int i = 1; break; case 1: ... In device code nvcc only warns of the jump past the initialiser.
void scopeCaseVariable(const Complaint& complaint) {
  for (const Complaint::Note& note : complaint.notes) {
    if (!note.text.starts_with("jump bypasses variable initialization")) continue;
    const Token first = startOfStatement(note.token);
    const Token following = endOfRun(first).next();
    if (!following) continue;
    // Distinct texts, since equal edits are made once.
    const std::string mark = " /*" + std::string(note.token.text()) + "*/ ";
    first.insertBefore("{" + mark);
    following.insertBefore("}" + mark);
  }
}

// if (pointer > 0)
void compareWithNullPointer(const Complaint& complaint) {
  const Token right = complaint.token.next() == "=" ? complaint.token.next().next() : complaint.token.next();
  for (const Token operand : {right, complaint.token.previous()}) {
    if (operand.isAnyOf({"0", "NULL"})) operand.replace("(const volatile void*)0");
  }
}

// nvcc takes as an array's size whatever it can fold, such as a product of const floats.
void foldArraySize(const Complaint& complaint) {
  Token open = complaint.outerToken;
  while (open && !open.isAnyOf({"[", ";", "{"})) open = open.previousSibling();
  if (open != "[" || !open.partner() || open.next() == "__builtin_constant_p") return;
  const std::string size = open.next().textThrough(open.partner().previous());
  open.replaceThrough(open.partner(), "[__builtin_constant_p(0) ? (" + size + ") : 0]");
}

// main() { ... }
void returnIntFromMain(const Complaint& complaint) {
  if (complaint.token == "main") complaint.token.insertBefore("int ");
}

constexpr Repair kRepairs[] = {
    {"expected expression", joinChevrons},
    {"expected '>>>'", joinChevrons},
    {"invalid % escape in inline assembly string", doublePercentSigns},
    {"invalid operand number in inline asm string", doublePercentSigns},
    {"invalid input constraint 'C' in asm", passStringOperand},
    {"must be positive", removeUnrollPragma},
    {"is too large", removeUnrollPragma},
    {" directives '#pragma ", removeUnrollPragma},
    {"loop to follow '#pragma unroll'", removeUnrollBeforeStatement},
    {"expected statement", removeUnrollPragma},
    {"expression is not an integral constant expression", removeUnrollPragma},
    {"expected an integer type", removeUnrollPragma},
    {"cannot be 'extern'", defineExternShared},
    {"no template named 'texture'", [](const Complaint& complaint) { complaint.token.insertBefore("__cocl::"); }},
    {"no template named 'surface'", [](const Complaint& complaint) { complaint.token.insertBefore("__cocl::"); }},
    {"are not allowed on non-static local variables", makeLocalStatic},
    {"initialization is not supported for __shared__ variables", leaveSharedUninitialized},
    {"no matching constructor for initialization of", leaveSharedUninitialized},
    {"cannot jump from switch statement to this case label", scopeCaseVariable},
    {"ordered comparison between pointer and zero", compareWithNullPointer},
    {"a type specifier is required", returnIntFromMain},
    {"cannot use variable-length arrays in", foldArraySize},
    {"variable-sized object may not be initialized", initializeVariableLengthArray},
    {"constant expression", fixEnumerationType},
};

}  // namespace

std::span<const Repair> syntaxRepairs() { return kRepairs; }

}  // namespace cocl::driver
