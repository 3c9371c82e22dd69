// printf. The device reads the format only to learn the size of each item, and copies strings into the record, since
// they may lie in memory that is gone when the host prints.
#include "translator/library/system/print.h"

#include "translator/library/system/faults.h"
#include "translator/library/system/records.h"

namespace cocl {
namespace {

constexpr uint32_t kItemBytes = 8;

// Without a destination, this only measures the record. It never writes beyond `limit`, even if a string has grown
// since it was measured.
struct RecordWriter {
  char* destination = nullptr;
  uint32_t limit = 0;
  uint32_t bytes = sizeof(kernel_abi::Record);

  DEVICE void addNumber(uint64_t number) {
    if (bytes < limit) *reinterpret_cast<uint64_t*>(destination + bytes) = number;
    bytes += kItemBytes;
  }

  // With a precision, the text need not end in a NUL.
  DEVICE void addString(const char* text, uint32_t longest = UINT32_MAX) {
    for (bool more = true; more; ++text, ++bytes) {
      const char character = longest-- != 0 ? *text : '\0';
      more = character != '\0';
      if (bytes < limit) destination[bytes] = character;
    }
    bytes = (bytes + kItemBytes - 1) / kItemBytes * kItemBytes;
  }
};

// Once an item is missing, all later ones are too. The host prints their conversions as they are written.
struct ItemReader {
  PrintItems items;
  uint32_t end = 0;
  int count = 0;
  bool hasRunOut = false;

  template <class T>
  DEVICE bool read(T& item) {
    const uint32_t offset = (end + sizeof(T) - 1) / sizeof(T) * sizeof(T);
    end = offset + sizeof(T);
    hasRunOut = !items.start || end > items.bytes;
    if (hasRunOut) return false;
    item = *reinterpret_cast<const T*>(static_cast<const char*>(items.start) + offset);
    ++count;
    return true;
  }

  [[nodiscard]] DEVICE bool lastWasPointer() const {
    const uint32_t bit = (end / kItemBytes) - 1;
    return (items.pointers >> (bit < 63 ? bit : 63) & 1) != 0;
  }
};

template <char... Set>
DEVICE bool isOneOf(char character) {
  return ((character == Set) || ...);
}

DEVICE bool isDigit(char character) { return character >= '0' && character <= '9'; }

// `format` points just after a %. Returns the end of the conversion. The host's formatRecord must read it alike.
DEVICE const char* addConversion(const char* format, ItemReader& reader, RecordWriter& writer) {
  constexpr uint32_t kNoPrecision = UINT32_MAX;  // any negative argument comes to the same
  uint32_t precision = kNoPrecision;
  uint32_t narrow = 0;
  for (; isDigit(*format) || isOneOf<'-', '+', ' ', '#', '.', '*'>(*format); ++format) {
    if (*format == '.') precision = 0;
    if (isDigit(*format) && precision <= INT32_MAX / 10) precision = (precision * 10) + (*format - '0');
    if (*format != '*' || !reader.read(narrow)) continue;
    writer.addNumber(narrow);
    if (precision == 0) precision = narrow;
  }
  bool isWide = false;
  for (; isOneOf<'h', 'l', 'L', 'j', 'z', 't'>(*format); ++format) isWide |= isOneOf<'l', 'j', 'z', 't'>(*format);

  if (*format == 's') {
    if (const char* text = nullptr; reader.read(text))
      writer.addString(!text ? "(null)" : reader.lastWasPointer() ? text : "(invalid)", precision);
  } else if (isOneOf<'p', 'f', 'F', 'e', 'E', 'g', 'G', 'a', 'A', 'n'>(*format) ||
             (isWide && isOneOf<'d', 'i', 'o', 'u', 'x', 'X'>(*format))) {
    if (uint64_t wide = 0; reader.read(wide)) writer.addNumber(wide);
  } else if (isOneOf<'d', 'i', 'o', 'u', 'x', 'X', 'c'>(*format)) {
    if (reader.read(narrow)) writer.addNumber(narrow);
  } else if (!isOneOf<'%', '\0'>(*format) && !reader.hasRunOut) {
    writer.addNumber(0);  // as in C, an unknown conversion takes no argument
  }
  return *format == '\0' ? format : format + 1;
}

}  // namespace

DEVICE __attribute__((noinline)) int print(kernel_abi::RecordKind kind, const char* format, PrintItems items) {
  if (!format) return -1;
  RecordWriter writer;
#pragma nounroll
  while (true) {
    ItemReader reader{items};
    writer.addString(format);
    for (const char* rest = format; *rest != '\0';)
      rest = *rest == '%' ? addConversion(rest + 1, reader, writer) : rest + 1;
    if (writer.destination) return reader.count;

    kernel_abi::Record* record = reserveRecord(*__cocl_reports, kind, writer.bytes);
    if (!record) return reader.count;
    writer = {.destination = reinterpret_cast<char*>(record), .limit = writer.bytes};
  }
}

EXPORT int vprintf(const char* format, const void* items) { return print(kernel_abi::kPrintToStdout, format, {items}); }

// See the pass describe-print-arguments.
EXPORT int __cocl_printf(const char* format, const void* items, uint32_t bytes, uint64_t pointers) {
  return print(kernel_abi::kPrintToStdout, format, {items, bytes, pointers});
}

}  // namespace cocl
