// printf. The device reads the format only to learn the size of each item, and copies strings into the record, since
// they may lie in memory that is gone when the host prints.
#include "translator/library/system/print.h"

#include "translator/library/system/faults.h"
#include "translator/library/system/records.h"

namespace cocl {
namespace {

constexpr uint32_t kItemBytes = 8;

// Without a destination it only measures. It never writes beyond `limit`, even if a string has grown since then.
struct RecordWriter {
  char* destination = nullptr;
  uint32_t limit = 0;
  uint32_t bytes = sizeof(services::Record);

  DEVICE void addNumber(uint64_t number) {
    if (bytes < limit) *reinterpret_cast<uint64_t*>(destination + bytes) = number;
    bytes += kItemBytes;
  }

  DEVICE void addString(const char* text) {
    for (bool more = true; more; ++text, ++bytes) {
      more = *text != '\0';
      if (bytes < limit) destination[bytes] = *text;
    }
    bytes = (bytes + kItemBytes - 1) / kItemBytes * kItemBytes;
  }
};

struct ItemReader {
  const char* items;
  uint32_t offset = 0;
  int count = 0;

  template <class T>
  DEVICE T next() {
    offset = (offset + sizeof(T) - 1) / sizeof(T) * sizeof(T);
    const T item = *reinterpret_cast<const T*>(items + offset);
    offset += sizeof(T);
    ++count;
    return item;
  }
};

template <char... Set>
DEVICE bool isOneOf(char character) {
  return ((character == Set) || ...);
}

// `format` points just after a %. Returns the end of the conversion.
DEVICE const char* addConversion(const char* format, ItemReader& reader, RecordWriter& writer) {
  bool wide = false;
  for (; (*format >= '0' && *format <= '9') ||
         isOneOf<'-', '+', ' ', '#', '.', '*', 'h', 'l', 'L', 'j', 'z', 't'>(*format);
       ++format) {
    if (*format == '*') writer.addNumber(reader.next<uint32_t>());
    wide |= isOneOf<'l', 'j', 'z', 't'>(*format);
  }
  if (*format == '\0') return format;
  if (*format == 's') {
    const char* text = reader.next<const char*>();
    writer.addString(text ? text : "(null)");
  } else if (*format != '%') {
    writer.addNumber(wide || isOneOf<'p', 'f', 'F', 'e', 'E', 'g', 'G', 'a', 'A'>(*format) ? reader.next<uint64_t>()
                                                                                           : reader.next<uint32_t>());
  }
  return format + 1;
}

}  // namespace

DEVICE __attribute__((noinline)) int print(services::RecordKind kind, const char* format, const void* items) {
  if (!format) return -1;
  RecordWriter writer;
#pragma nounroll
  while (true) {
    ItemReader reader{static_cast<const char*>(items)};
    writer.addString(format);
    for (const char* rest = format; *rest != '\0';)
      rest = *rest == '%' ? addConversion(rest + 1, reader, writer) : rest + 1;
    if (writer.destination) return reader.count;

    services::Record* record = reserveRecord(*__cocl_services, kind, writer.bytes);
    if (!record) return reader.count;
    writer = {.destination = reinterpret_cast<char*>(record), .limit = writer.bytes};
  }
}

EXPORT int vprintf(const char* format, const void* items) { return print(services::kPrintToStdout, format, items); }

}  // namespace cocl
