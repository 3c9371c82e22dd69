#include "translator/driver/frontend/dialect/source.h"

#include <algorithm>
#include <cctype>
#include <numeric>
#include <utility>

#include "translator/driver/support/text.h"

namespace cocl::driver {
namespace {

bool isWordCharacter(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) || c == '_' || c == '$' || (c & 0x80) != 0;
}

// The length of the text up to and including the first `terminator` from `start` on, or else all of it.
size_t lengthThrough(std::string_view text, std::string_view terminator, size_t start) {
  const size_t at = text.find(terminator, start);
  return at == std::string_view::npos ? text.size() : at + terminator.size();
}

size_t offsetOfLine(std::string_view text, size_t line) {
  size_t offset = 0;
  for (size_t i = 1; i < line; ++i) offset = lengthThrough(text, "\n", offset);
  return offset;
}

std::string_view lineAt(std::string_view text, size_t offset) {
  return text.substr(offset, text.find('\n', offset) - offset);
}

// Clang ends a line at CR, LF or both.
std::string withLineFeeds(std::string_view text) {
  std::string result;
  result.reserve(text.size());
  for (size_t i = 0; i < text.size(); ++i) {
    if (!text.substr(i).starts_with("\r\n")) result += text[i] == '\r' ? '\n' : text[i];
  }
  return result;
}

// The length of the line continuation that the text starts with; 0 if there is none. Spaces may follow its backslash.
size_t continuationLength(std::string_view text) {
  if (!text.starts_with('\\')) return 0;
  const size_t end = text.find_first_not_of(" \t", 1);
  return end != std::string_view::npos && text[end] == '\n' ? end + 1 : 0;
}

size_t lineLength(std::string_view text) {
  size_t length = 0;
  while (length < text.size() && text[length] != '\n')
    length += std::max<size_t>(continuationLength(text.substr(length)), 1);
  return length;
}

// The length of the comment, line continuation or blank that the text starts with; 0 if there is none.
size_t blankLength(std::string_view text) {
  if (text.starts_with("/*")) return lengthThrough(text, "*/", 2);
  if (text.starts_with("//")) return lineLength(text);
  if (const size_t length = continuationLength(text)) return length;
  return std::isspace(static_cast<unsigned char>(text[0])) ? 1 : 0;
}

size_t quotedLength(std::string_view text) {
  size_t length = 1;
  while (length < text.size() && text[length] != text[0] && text[length] != '\n')
    length += text[length] == '\\' ? std::max<size_t>(continuationLength(text.substr(length)), 2) : 1;
  return length < text.size() && text[length] == text[0] ? length + 1 : std::min(length, text.size());
}

// Operators are split into single characters, except for :: and ->.
size_t tokenLength(std::string_view text) {
  if (text[0] == '"' || text[0] == '\'') return quotedLength(text);
  if (!isWordCharacter(text[0])) return text.starts_with("::") || text.starts_with("->") ? 2 : 1;
  const bool isNumber = std::isdigit(static_cast<unsigned char>(text[0])) != 0;
  const auto continues = [&](char c) { return isWordCharacter(c) || (isNumber && (c == '.' || c == '\'')); };
  const size_t length = std::ranges::find_if_not(text, continues) - text.begin();
  const bool isRawString = length <= 3 && text.substr(length - 1).starts_with("R\"");
  if (!isRawString) return length;
  const std::string_view delimiter = text.substr(length + 1, text.find('(') - length - 1);
  return lengthThrough(text, ")" + std::string(delimiter) + "\"", length);
}

}  // namespace

bool Token::isAnyOf(std::initializer_list<std::string_view> spellings) const {
  return std::ranges::find(spellings, text()) != spellings.end();
}

bool Token::isName() const {
  return source_ && isWordCharacter(text()[0]) && !std::isdigit(static_cast<unsigned char>(text()[0])) && !isString();
}

bool Token::isInDirective() const { return source_ && source_->spans_[index_].directive != 0; }

bool Token::startsLine() const {
  const Token before = previousInFile();
  return source_ && (!before || std::string_view(before.text().end(), text().begin()).find('\n') != std::string::npos);
}

std::vector<Token> Token::file() const { return source_ ? source_->tokens() : std::vector<Token>(); }

std::string_view Token::text() const {
  if (!source_) return {};
  const Source::Span& span = source_->spans_[index_];
  return std::string_view(source_->text_).substr(span.begin, span.end - span.begin);
}

std::string Token::textThrough(Token last) const { return {text().begin(), last.text().end()}; }

std::string Token::spellingThrough(Token last) const {
  std::string spelling(text());
  for (Token token = *this; token && token != last; token = token.next()) {
    if (token.text().data() + token.text().size() != token.next().text().data()) spelling += ' ';
    spelling += token.next().text();
  }
  return spelling;
}

Token Token::step(int direction) const {
  if (!source_) return {};
  const std::vector<Source::Span>& spans = source_->spans_;
  for (size_t index = index_ + direction; index < spans.size(); index += direction) {
    if (spans[index].directive == spans[index_].directive) return {source_, index};
    if (isInDirective()) break;
  }
  return {};
}

Token Token::previousInFile() const { return source_ && index_ > 0 ? Token(source_, index_ - 1) : Token(); }

Token Token::partner() const {
  const int direction = isAnyOf({")", "]", "}"}) ? -1 : 1;
  int depth = 0;
  for (Token token = *this; token; token = token.step(direction)) {
    depth += static_cast<int>(token.isAnyOf({"(", "[", "{"})) - static_cast<int>(token.isAnyOf({")", "]", "}"}));
    if (depth == 0) return token;
  }
  return {};
}

void Token::replaceThrough(Token last, const std::string& replacement) const {
  if (!source_ || !last) return;
  source_->edit(source_->spans_[index_].begin, source_->spans_[last.index_].end, replacement, isInDirective());
}

void Token::insertBefore(const std::string& insertion) const {
  if (source_) source_->edit(source_->spans_[index_].begin, source_->spans_[index_].begin, insertion, isInDirective());
}

void Token::insertAfter(const std::string& insertion) const {
  if (source_) source_->edit(source_->spans_[index_].end, source_->spans_[index_].end, insertion, isInDirective());
}

Source::Source(std::string_view text) : original_(withLineFeeds(text)), text_(original_) { tokenize(); }

void Source::tokenize() {
  spans_.clear();
  size_t directive = 0;
  bool startsLine = true;
  // A byte order mark stays in the text, since clang counts it among the columns of the first line.
  for (size_t at = text_.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0; at < text_.size();) {
    const std::string_view rest = std::string_view(text_).substr(at);
    if (rest[0] == '\n') {
      directive = 0;
      startsLine = true;
    }
    if (const size_t blank = blankLength(rest)) {
      at += blank;
      continue;
    }
    if (std::exchange(startsLine, false) && rest[0] == '#') directive = at + 1;
    spans_.push_back({at, at + tokenLength(rest), directive});
    at = spans_.back().end;
  }
}

Token Source::at(size_t line, size_t column) {
  const auto span = std::ranges::upper_bound(spans_, offsetOfLine(text_, line) + column - 1, {}, &Span::end);
  return span == spans_.end() ? Token() : Token(this, span - spans_.begin());
}

std::optional<Source::Origin> Source::originOf(size_t line, size_t column) const {
  const size_t now = offsetOfLine(text_, line), before = offsetOfLine(original_, line);
  const std::string_view written = lineAt(original_, before);
  if (lineAt(text_, now) == written) return std::nullopt;
  const size_t origin = origins_[std::min(now + column - 1, origins_.size() - 1)];
  return Origin{.line = written, .column = std::clamp(origin, before, before + written.size()) - before + 1};
}

std::vector<Token> Source::tokens() {
  std::vector<Token> all;
  all.reserve(spans_.size());
  for (size_t index = 0; index < spans_.size(); ++index) all.emplace_back(this, index);
  return all;
}

void Source::edit(size_t begin, size_t end, std::string replacement, bool inDirective) {
  if (end < begin) return;
  const auto lines = std::ranges::count(std::string_view(text_).substr(begin, end - begin), '\n');
  for (auto kept = std::ranges::count(replacement, '\n'); kept < lines; ++kept)
    replacement += inDirective ? "\\\n" : "\n";
  edits_.emplace(begin, end, std::move(replacement));
}

bool Source::commit() {
  if (edits_.empty()) return false;
  if (origins_.empty()) {
    origins_.resize(text_.size() + 1);
    std::iota(origins_.begin(), origins_.end(), 0);
  }
  std::string edited;
  std::vector<size_t> origins;
  size_t done = 0;
  const auto keepUntil = [&](size_t end) {
    edited.append(text_, done, end - done);
    for (; done < end; ++done) origins.push_back(origins_[done]);
  };
  for (auto edit = edits_.begin(); edit != edits_.end(); ++edit) {
    const auto& [begin, end, replacement] = *edit;
    const auto following = std::next(edit);
    const bool isInsideLarger = begin < end && following != edits_.end() && std::get<0>(*following) == begin;
    if (begin < done || isInsideLarger) continue;
    keepUntil(begin);
    edited.append(replacement);
    origins.resize(edited.size(), origins_[begin]);
    done = end;
  }
  keepUntil(text_.size());
  origins.push_back(original_.size());
  origins_ = std::move(origins);
  edits_.clear();
  const bool changed = edited != text_;
  text_ = std::move(edited);
  tokenize();
  return changed;
}

}  // namespace cocl::driver
