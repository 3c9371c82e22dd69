// How records become text without NUL bytes. A number is decimal and ends with a space. A list or string is its length
// and then its elements. Raw bytes are hexadecimal. A record is its fields, as a function `fields` lists them.
#pragma once

#include <charconv>
#include <concepts>
#include <limits>
#include <type_traits>

#include "image/image.h"

namespace cocl::image {

inline constexpr std::string_view kHexDigits = "0123456789abcdef";

// Lets one function serve both reading and writing.
template <class T, class Record>
concept Is = std::same_as<std::remove_const_t<T>, Record>;

void fields(auto& io, Is<Size> auto& r) { io(r[0], r[1], r[2]); }
void fields(auto& io, Is<Argument> auto& r) { io(r.kind, r.offset, r.size); }
void fields(auto& io, Is<KernelCode> auto& r) {
  io(r.entry, r.source, r.arguments, r.traits, r.workGroup, r.block, r.sizeAttribute, r.arrayBytes, r.threadBytes,
     r.data, r.remark);
  if (r.workGroup == WorkGroup::Folded) io(r.groupItems);
}
void fields(auto& io, Is<Bitcode> auto& r) { io(r.version, r.digest, r.unpackedBytes, r.packed); }
void fields(auto& io, Is<StoredCode> auto& r) { io(r.target, r.facts, r.code); }
void fields(auto& io, Is<Parameter> auto& r) { io(r.offset, r.size); }
void fields(auto& io, Is<Kernel> auto& r) {
  io(r.name, r.address, r.parameters, r.staticSharedBytes, r.maxThreads, r.minBlocks, r.waitsForGrid, r.stored);
}
void fields(auto& io, Is<PtxSource> auto& r) { io(r.name, r.text, r.mayFuse); }
void fields(auto& io, Is<Relocation> auto& r) { io(r.offset, r.target, r.addend); }
void fields(auto& io, Is<Variable> auto& r) {
  io(r.name, r.segment, r.offset, r.size, r.managed, r.initializer, r.relocations);
}

constexpr uint64_t largest(ArgumentKind /*tag*/) { return static_cast<uint64_t>(ArgumentKind::Place); }
constexpr uint64_t largest(WorkGroup /*tag*/) { return static_cast<uint64_t>(WorkGroup::Folded); }
constexpr uint64_t largest(Segment /*tag*/) { return static_cast<uint64_t>(Segment::Constant); }
template <std::integral T>
constexpr uint64_t largest(T /*tag*/) {
  return std::numeric_limits<T>::max();
}

inline void require(bool holds, const char* otherwise) {
  if (!holds) throw FormatError(std::string("damaged module image: ") + otherwise);
}

class Writer {
 public:
  void operator()(const auto&... values) { (put(values), ...); }
  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  template <class T>
  void put(const T& value) {
    if constexpr (std::is_scalar_v<T>) {
      text_ += std::to_string(static_cast<uint64_t>(value)) + ' ';
    } else {
      fields(*this, value);
    }
  }
  void put(const std::string& value) {
    put(value.size());
    text_ += value + '\n';
  }
  void put(const std::vector<uint8_t>& bytes) {
    std::string hex;
    for (const uint8_t byte : bytes) hex += {kHexDigits[byte >> 4], kHexDigits[byte & 15]};
    put(hex);
  }
  template <class T>
  void put(const std::vector<T>& values) {
    put(values.size());
    for (const T& value : values) put(value);
  }

  std::string text_;
};

class Reader {
 public:
  explicit Reader(std::string_view text) : rest_(text) {}
  void operator()(auto&... values) { (get(values), ...); }
  [[nodiscard]] std::string_view rest() const { return rest_; }

  std::string_view take(uint64_t count) {
    require(count <= rest_.size(), "it is cut short");
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }

  std::string_view takeString() {
    const std::string_view value = take(number(rest_.size()));
    take(1);
    return value;
  }

 private:
  uint64_t number(uint64_t limit) {
    uint64_t value = 0;
    const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
    require(error == std::errc() && value <= limit, "a number is missing or out of range");
    take(end - rest_.data());
    require(take(1) == " ", "a number is malformed");
    return value;
  }
  template <class T>
  void get(T& value) {
    if constexpr (std::is_scalar_v<T>) {
      value = static_cast<T>(number(largest(T{})));
    } else {
      fields(*this, value);
    }
  }
  void get(std::string& value) { value = takeString(); }
  void get(std::vector<uint8_t>& bytes) {
    std::string hex;
    get(hex);
    require(hex.size() % 2 == 0, "an initializer is malformed");
    for (size_t at = 0; at < hex.size(); at += 2) {
      const size_t high = kHexDigits.find(hex[at]);
      const size_t low = kHexDigits.find(hex[at + 1]);
      require(high < 16 && low < 16, "an initializer is malformed");
      bytes.push_back(static_cast<uint8_t>(high << 4 | low));
    }
  }
  template <class T>
  void get(std::vector<T>& values) {
    for (uint64_t count = number(rest_.size()); count > 0; --count) get(values.emplace_back());
  }

  std::string_view rest_;
};

std::string encode(const auto&... values) {
  Writer writer;
  writer(values...);
  return writer.text();
}

// Throws FormatError unless the text holds exactly these values.
void decode(std::string_view text, auto&... values) {
  Reader reader(text);
  reader(values...);
  require(reader.rest().empty(), "it has surplus bytes");
}

}  // namespace cocl::image
