// A source file as tokens, with edits that keep every line at its number.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

namespace cocl::driver {

class Source;

// A token of a Source, or the null token, which converts to false, has no text and has only null neighbours.
// next() and previous() stay inside a preprocessor directive if they start in one, and otherwise skip directives.
class Token {
 public:
  Token() = default;
  Token(Source* source, size_t index) : source_(source), index_(index) {}

  explicit operator bool() const { return source_ != nullptr; }
  bool operator==(const Token&) const = default;
  bool operator==(std::string_view spelling) const { return text() == spelling; }
  [[nodiscard]] bool isAnyOf(std::initializer_list<std::string_view> spellings) const;
  [[nodiscard]] bool isName() const;
  [[nodiscard]] bool isString() const { return text().ends_with('"'); }
  [[nodiscard]] bool isInDirective() const;
  [[nodiscard]] bool startsLine() const;
  // All the tokens of its file.
  [[nodiscard]] std::vector<Token> file() const;

  [[nodiscard]] std::string_view text() const;
  // From this token to the end of `last`.
  [[nodiscard]] std::string textThrough(Token last) const;
  // The same on one line, without comments.
  [[nodiscard]] std::string spellingThrough(Token last) const;

  [[nodiscard]] Token next() const { return step(1); }
  [[nodiscard]] Token previous() const { return step(-1); }
  // The token before this one in the file, in a directive or not.
  [[nodiscard]] Token previousInFile() const;
  // For one of ()[]{}, the bracket that it pairs with. Any other token is its own partner.
  [[nodiscard]] Token partner() const;
  // The next and the previous token at the same depth of brackets.
  [[nodiscard]] Token nextSibling() const { return (isAnyOf({"(", "[", "{"}) ? partner() : *this).next(); }
  [[nodiscard]] Token previousSibling() const { return (isAnyOf({")", "]", "}"}) ? partner() : *this).previous(); }

  void replace(const std::string& replacement) const { replaceThrough(*this, replacement); }
  void replaceThrough(Token last, const std::string& replacement) const;
  void insertBefore(const std::string& insertion) const;
  void insertAfter(const std::string& insertion) const;

 private:
  [[nodiscard]] Token step(int direction) const;

  Source* source_ = nullptr;
  size_t index_ = 0;
};

class Source {
 public:
  // Every line end becomes a line feed.
  explicit Source(std::string_view text);
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;

  // The token at or after a location. Lines and columns count from 1.
  Token at(size_t line, size_t column);
  std::vector<Token> tokens();

  // A line as the user wrote it, and a column in it.
  struct Origin {
    std::string_view line;
    size_t column;
  };
  // Where a location was before the edits. Nothing if its line has not been edited.
  [[nodiscard]] std::optional<Origin> originOf(size_t line, size_t column) const;

  [[nodiscard]] const std::string& text() const { return text_; }
  // Applies the pending edits, and returns whether they changed anything. If two overlap, the one that starts first
  // wins, or the longer one if they start together. Every Token becomes invalid.
  bool commit();

 private:
  friend class Token;

  struct Span {
    size_t begin;
    size_t end;
    size_t directive;  // identifies the preprocessor directive that holds the token; 0 outside any
  };

  void tokenize();
  void edit(size_t begin, size_t end, std::string replacement, bool inDirective);

  std::string original_;
  std::string text_;
  std::vector<size_t> origins_;  // each character's offset in the original; empty until the first edit
  std::vector<Span> spans_;
  std::set<std::tuple<size_t, size_t, std::string>> edits_;
};

}  // namespace cocl::driver
