// Host references and device operands for the tests of cuSPARSE. Values are small integers, so most results are exact.
#pragma once

#define DISABLE_CUSPARSE_DEPRECATED
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cusparse.h>

#include <algorithm>
#include <complex>
#include <cstring>
#include <map>
#include <memory>
#include <random>
#include <sstream>
#include <string>
#include <tuple>

#include "../check.h"

using Number = std::complex<double>;
using Numbers = std::vector<Number>;
using Ints = std::vector<int>;

constexpr cusparseOperation_t kPlain = CUSPARSE_OPERATION_NON_TRANSPOSE, kTransposed = CUSPARSE_OPERATION_TRANSPOSE,
                              kAdjoint = CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE;
constexpr cusparseFormat_t kCsr = CUSPARSE_FORMAT_CSR, kCsc = CUSPARSE_FORMAT_CSC, kCoo = CUSPARSE_FORMAT_COO,
                           kBsr = CUSPARSE_FORMAT_BSR, kBlockedEll = CUSPARSE_FORMAT_BLOCKED_ELL,
                           kSlicedEll = CUSPARSE_FORMAT_SLICED_ELLPACK;

#ifdef __COCL__
constexpr bool kIsCocl = true;
#else
constexpr bool kIsCocl = false;
#endif

inline cusparseHandle_t handle;
inline cudaStream_t stream;
inline std::mt19937 generator(1);  // NOLINT(bugprone-random-generator-seed)

// What is being tested, for the messages of failures.
inline std::string subject;
template <class... Parts>
void testing(const Parts&... parts) {
  std::ostringstream text;
  ((text << parts << ' '), ...);
  subject = text.str();
}
#define EXPECT(condition) record_check(condition, (subject + #condition).c_str(), __FILE__, __LINE__)
#define RUN(call) expectStatus(call, CUSPARSE_STATUS_SUCCESS, __FILE__, __LINE__)
#define REFUSED(call, status) expectStatus(call, CUSPARSE_STATUS_##status, __FILE__, __LINE__)
inline void expectStatus(cusparseStatus_t got, cusparseStatus_t wanted, const char* file, int line) {
  record_check(got == wanted, (subject + cusparseGetErrorName(got)).c_str(), file, line);
}

// Returns whether the program was asked for every type.
inline bool start(int argc, char** argv) {
  OK(cusparseCreate(&handle));
  OK(cudaStreamCreate(&stream));
  OK(cusparseSetStream(handle, stream));
  return argc > 1 && std::string(argv[1]) == "all";
}

// Runs the work from a graph, and only from there.
template <class Work>
void inGraph(const Work& work) {
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t executable = nullptr;
  OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  work();
  OK(cudaStreamEndCapture(stream, &graph));
  OK(cudaGraphInstantiate(&executable, graph, 0));
  OK(cudaGraphLaunch(executable, stream));
  OK(cudaStreamSynchronize(stream));
  OK(cudaGraphExecDestroy(executable));
  OK(cudaGraphDestroy(graph));
}

inline bool isComplex(cudaDataType type) { return type == CUDA_C_32F || type == CUDA_C_64F; }
inline std::vector<cusparseOperation_t> operationsFor(cudaDataType type) {
  if (isComplex(type)) return {kPlain, kTransposed, kAdjoint};
  return {kPlain, kTransposed};
}

template <class T>
constexpr int kTypeIndex = std::is_same_v<T, float>       ? 0
                           : std::is_same_v<T, double>    ? 1
                           : std::is_same_v<T, cuComplex> ? 2
                                                          : 3;
template <class T>
constexpr cudaDataType kType = std::get<kTypeIndex<T>>(std::tuple(CUDA_R_32F, CUDA_R_64F, CUDA_C_32F, CUDA_C_64F));
// The routine for the type that is called T.
#define TYPED(name) \
  std::get<kTypeIndex<T>>(std::make_tuple(cusparseS##name, cusparseD##name, cusparseC##name, cusparseZ##name))

inline int randomBelow(int limit) { return static_cast<int>(generator() % limit); }

// Never zero.
inline Numbers randomNumbers(size_t count, cudaDataType type) {
  Numbers numbers(count);
  for (Number& number : numbers)
    number = Number((1 + randomBelow(2)) * (randomBelow(2) * 2 - 1), isComplex(type) ? randomBelow(3) - 1 : 0);
  return numbers;
}

inline bool near(const Numbers& got, const Numbers& wanted, double tolerance = 0) {
  return std::equal(got.begin(), got.end(), wanted.begin(), wanted.end(),
                    [&](Number a, Number b) { return std::abs(a - b) <= tolerance * std::max(1.0, std::abs(b)); });
}

// Calls `body` with a value of the type's real parts.
template <class Body>
void withPart(cudaDataType type, const Body& body) {
  if (type == CUDA_R_64F || type == CUDA_C_64F) return body(double{});
  if (type == CUDA_R_16F) return body(__half{});
  if (type == CUDA_R_16BF) return body(__nv_bfloat16{});
  if (type == CUDA_R_8I) return body(int8_t{});
  if (type == CUDA_R_32I) return body(int32_t{});
  if (type == CUDA_R_64I) return body(int64_t{});
  body(float{});
}

inline size_t bytesOf(cudaDataType type) {
  size_t bytes = 0;
  withPart(type, [&](auto part) { bytes = sizeof part; });
  return isComplex(type) ? 2 * bytes : bytes;
}

// Numbers of any type on the device, with a copy of how they began on the host.
class Array {
 public:
  Array(cudaDataType type, const Numbers& numbers) : type_(type), count_(numbers.size()) {
    withPart(type, [&](auto part) {
      std::vector<decltype(part)> parts;
      for (const Number& number : numbers) {
        parts.push_back(static_cast<decltype(part)>(number.real()));
        if (isComplex(type)) parts.push_back(static_cast<decltype(part)>(number.imag()));
      }
      host_.resize(parts.size() * sizeof part);
      std::copy_n(reinterpret_cast<const char*>(parts.data()), host_.size(), host_.begin());
    });
    device_.reset(to_device(host_), cudaFree);
  }
  Array(const Ints& indices, int base = 0, bool wide = false)
      : Array(wide ? CUDA_R_64I : CUDA_R_32I, shifted(indices, base)) {}

  template <class T>
  operator T*() const {
    return static_cast<T*>(data());
  }
  void* data() const { return device_.get(); }
  template <class T = void>
  const T* onHost() const {
    return reinterpret_cast<const T*>(host_.data());
  }

  Numbers read() const {
    Numbers numbers(count_);
    withPart(type_, [&](auto part) {
      const int width = isComplex(type_) ? 2 : 1;
      const auto parts = to_host(static_cast<decltype(part)*>(data()), count_ * width);
      for (size_t i = 0; i < count_; ++i) {
        numbers[i] = {static_cast<double>(parts[i * width]), width == 2 ? static_cast<double>(parts[i * 2 + 1]) : 0};
      }
    });
    return numbers;
  }
  bool holds(const Numbers& wanted, double tolerance = 0) const { return near(read(), wanted, tolerance); }
  bool holds(const Ints& wanted, int base = 0) const { return holds(shifted(wanted, base)); }

 private:
  static Numbers shifted(const Ints& indices, int base) {
    Numbers numbers;
    for (const int index : indices) numbers.emplace_back(index < 0 ? index : index + base);
    return numbers;
  }

  cudaDataType type_;
  size_t count_;
  std::vector<char> host_;
  std::shared_ptr<void> device_;
};

inline Array filled(cudaDataType type, size_t count) { return {type, Numbers(count, 77)}; }
inline Array filledInts(size_t count) { return filled(CUDA_R_32I, count); }
inline Array buffer(size_t bytes) { return {CUDA_R_8I, Numbers(bytes + 1)}; }

struct Entry {
  int row;
  int column;
  Number value;
};

// A sparse matrix on the host, with its entries in the order of rows and then columns.
struct Sparse {
  int rows;
  int columns;
  std::vector<Entry> entries;

  int nnz() const { return static_cast<int>(entries.size()); }

  void sort() {
    std::stable_sort(entries.begin(), entries.end(), [](const Entry& a, const Entry& b) {
      return std::tie(a.row, a.column) < std::tie(b.row, b.column);
    });
  }

  Sparse after(cusparseOperation_t operation) const {
    if (operation == kPlain) return *this;
    Sparse result{columns, rows, {}};
    for (const Entry& entry : entries)
      result.entries.push_back({entry.column, entry.row, operation == kAdjoint ? std::conj(entry.value) : entry.value});
    result.sort();
    return result;
  }

  template <class T>
  std::vector<T> list(T Entry::* member) const {
    std::vector<T> items;
    items.reserve(entries.size());
    for (const Entry& entry : entries) items.push_back(entry.*member);
    return items;
  }

  Ints offsets() const {
    Ints starts(rows + 1);
    for (const Entry& entry : entries) ++starts[entry.row + 1];
    for (int row = 0; row < rows; ++row) starts[row + 1] += starts[row];
    return starts;
  }
};

// Entries of one position are added.
inline Sparse summed(int rows, int columns, const std::vector<Entry>& entries) {
  std::map<std::pair<int, int>, Number> sums;
  for (const Entry& entry : entries) sums[{entry.row, entry.column}] += entry.value;
  Sparse result{rows, columns, {}};
  for (const auto& [position, value] : sums) result.entries.push_back({position.first, position.second, value});
  return result;
}

// The first, the last and every fifth row are empty, and the third is full.
inline Sparse randomSparse(int rows, int columns, int perRow, cudaDataType type) {
  std::vector<Entry> entries;
  for (int row = 1; row < rows - 1; ++row) {
    const int count = row == 2 ? columns : row % 5 == 0 ? 0 : randomBelow(2 * perRow);
    for (int i = 0; i < count; ++i) entries.push_back({row, row == 2 ? i : randomBelow(columns), 0});
  }
  Sparse result = summed(rows, columns, entries);
  for (Entry& entry : result.entries) entry.value = randomNumbers(1, type)[0];
  return result;
}

// With the zeros that blocks of this size hold.
inline Sparse filledToBlocks(const Sparse& a, int height, int width) {
  std::vector<Entry> entries = a.entries;
  for (const Entry& entry : a.entries) {
    for (int i = 0; i < height * width; ++i)
      entries.push_back({entry.row / height * height + i / width, entry.column / width * width + i % width, 0});
  }
  return summed((a.rows + height - 1) / height * height, (a.columns + width - 1) / width * width, entries);
}

inline Sparse shuffledInRows(Sparse a) {
  const Ints offsets = a.offsets();
  for (int row = 0; row < a.rows; ++row)
    std::shuffle(a.entries.begin() + offsets[row], a.entries.begin() + offsets[row + 1], generator);
  return a;
}

// The arrays of a matrix in some format.
struct Layout {
  Ints offsets;  // for COO, the rows
  Ints indices;
  Numbers values;
};

inline Layout csrLayout(const Sparse& a) { return {a.offsets(), a.list(&Entry::column), a.list(&Entry::value)}; }

inline Layout bsrLayout(const Sparse& a, int height, int width, bool byColumn) {
  std::vector<Entry> touched = a.entries;
  for (Entry& entry : touched) entry = {entry.row / height, entry.column / width, 0};
  Layout layout = csrLayout(summed((a.rows + height - 1) / height, (a.columns + width - 1) / width, touched));
  layout.values.resize(layout.indices.size() * height * width);
  for (const Entry& entry : a.entries) {
    int block = layout.offsets[entry.row / height];
    while (layout.indices[block] != entry.column / width) ++block;
    const int row = entry.row % height, column = entry.column % width;
    layout.values[block * height * width + (byColumn ? column * height + row : row * width + column)] = entry.value;
  }
  return layout;
}

inline Layout blockedEllLayout(const Sparse& a, int size) {
  const Layout blocks = bsrLayout(a, size, size, false);
  const int across = a.columns / size;
  Layout layout{{}, Ints(a.rows / size * across, -1), Numbers(a.rows * a.columns)};
  for (int row = 0; row < a.rows; ++row) {
    for (int first = blocks.offsets[row / size], block = first; block < blocks.offsets[row / size + 1]; ++block) {
      layout.indices[row / size * across + block - first] = blocks.indices[block];
      std::copy_n(&blocks.values[(block * size + row % size) * size], size,
                  &layout.values[row * a.columns + (block - first) * size]);
    }
  }
  return layout;
}

inline Layout slicedEllLayout(const Sparse& a, int size) {
  const Ints starts = a.offsets();
  Layout layout{{0}, {}, {}};
  for (int first = 0; first < a.rows; first += size) {
    int longest = 0;
    for (int row = first; row < std::min(first + size, a.rows); ++row)
      longest = std::max(longest, starts[row + 1] - starts[row]);
    for (int i = 0; i < longest * size; ++i) {
      const int row = first + i % size;
      const bool present = row < a.rows && starts[row] + i / size < starts[row + 1];
      layout.indices.push_back(present ? a.entries[starts[row] + i / size].column : -1);
      layout.values.push_back(present ? a.entries[starts[row] + i / size].value : 0);
    }
    layout.offsets.push_back(static_cast<int>(layout.indices.size()));
  }
  return layout;
}

struct Storage {
  cusparseFormat_t format = kCsr;
  int base = 0;
  bool wide = false;
  int block = 2;
  bool blocksByColumn = false;

  cusparseIndexBase_t indexBase() const { return static_cast<cusparseIndexBase_t>(base); }
  cusparseIndexType_t indexType() const { return wide ? CUSPARSE_INDEX_64I : CUSPARSE_INDEX_32I; }
  cusparseDirection_t direction() const { return blocksByColumn ? CUSPARSE_DIRECTION_COLUMN : CUSPARSE_DIRECTION_ROW; }

  Layout layoutOf(const Sparse& a) const {
    if (format == kCsc) return csrLayout(a.after(kTransposed));
    if (format == kCoo) return {a.list(&Entry::row), a.list(&Entry::column), a.list(&Entry::value)};
    if (format == kBsr) return bsrLayout(a, block, block, blocksByColumn);
    if (format == kBlockedEll) return blockedEllLayout(a, block);
    return format == kSlicedEll ? slicedEllLayout(a, block) : csrLayout(a);
  }

  friend std::ostream& operator<<(std::ostream& text, const Storage& s) {
    return text << "format " << s.format << " base " << s.base << " wide " << s.wide << " by column "
                << s.blocksByColumn;
  }
};

// A sparse matrix on the device, with a descriptor of each kind.
struct DeviceSparse {
  DeviceSparse(const Sparse& a, cudaDataType type, const Storage& storage = {})
      : DeviceSparse(a, type, storage, storage.layoutOf(a)) {}

  DeviceSparse(const Sparse& a, cudaDataType type, const Storage& s, const Layout& layout)
      : offsets(layout.offsets, s.base, s.wide),
        indices(layout.indices, s.base, s.wide),
        values(type, layout.values),
        stored(static_cast<int>(layout.indices.size())),
        base(s.base) {
    const cusparseIndexType_t index = s.indexType();
    if (s.format == kCsr || s.format == kCsc) {
      RUN((s.format == kCsr ? cusparseCreateCsr : cusparseCreateCsc)(
          &generic, a.rows, a.columns, a.nnz(), offsets, indices, values, index, index, s.indexBase(), type));
    } else if (s.format == kCoo) {
      RUN(cusparseCreateCoo(&generic, a.rows, a.columns, a.nnz(), offsets, indices, values, index, s.indexBase(),
                            type));
    } else if (s.format == kBsr) {
      RUN(cusparseCreateBsr(&generic, a.rows / s.block, a.columns / s.block, stored, s.block, s.block, offsets, indices,
                            values, index, index, s.indexBase(), type,
                            s.blocksByColumn ? CUSPARSE_ORDER_COL : CUSPARSE_ORDER_ROW));
    } else if (s.format == kBlockedEll) {
      RUN(cusparseCreateBlockedEll(&generic, a.rows, a.columns, s.block, a.columns, indices, values, index,
                                   s.indexBase(), type));
    } else {
      RUN(cusparseCreateSlicedEll(&generic, a.rows, a.columns, a.nnz(), stored, s.block, offsets, indices, values,
                                  index, index, s.indexBase(), type));
    }
    RUN(cusparseCreateMatDescr(&legacy));
    RUN(cusparseSetMatIndexBase(legacy, s.indexBase()));
  }
  DeviceSparse(const DeviceSparse&) = delete;
  ~DeviceSparse() { cusparseDestroySpMat(generic), cusparseDestroyMatDescr(legacy); }

  // Gives it arrays for a result.
  void allocate(const Layout& like, cudaDataType type, const Storage& s) {
    indices = Array(Ints(like.indices.size(), 77), 0, s.wide), values = filled(type, like.values.size());
    if (s.format == kCoo) offsets = Array(Ints(like.offsets.size(), 77), 0, s.wide);
    RUN((s.format == kCoo   ? cusparseCooSetPointers
         : s.format == kCsr ? cusparseCsrSetPointers
                            : cusparseCscSetPointers)(generic, offsets, indices, values));
  }

  bool holds(const Layout& wanted) const {
    return offsets.holds(wanted.offsets, base) && indices.holds(wanted.indices, base) && values.holds(wanted.values);
  }

  Array offsets, indices, values;
  int stored;
  int base;
  cusparseSpMatDescr_t generic = nullptr;
  cusparseMatDescr_t legacy = nullptr;
};

// Random dense matrices on both sides. The host's copy is there to be changed into what a routine should give.
struct Dense {
  Dense(int height, int width, cudaDataType type, bool rowOrder = false, int padding = 0, int batches = 1)
      : rows(height),
        columns(width),
        byRow(rowOrder),
        ld((byRow ? columns : rows) + padding),
        size(ld * (byRow ? rows : columns)),
        host(randomNumbers(size * batches, type)),
        device(type, host) {
    RUN(cusparseCreateDnMat(&matrix, rows, columns, ld, device, type, byRow ? CUSPARSE_ORDER_ROW : CUSPARSE_ORDER_COL));
    if (batches > 1) RUN(cusparseDnMatSetStridedBatch(matrix, batches, size));
    RUN(cusparseCreateDnVec(&vector, rows, device, type));
  }
  Dense(const Dense&) = delete;
  ~Dense() { cusparseDestroyDnMat(matrix), cusparseDestroyDnVec(vector); }

  Number& at(int row, int column, int batch = 0) {
    return host[batch * size + (byRow ? row * ld + column : column * ld + row)];
  }
  Number after(cusparseOperation_t operation, int row, int column, int batch = 0) {
    if (operation == kPlain) return at(row, column, batch);
    return operation == kAdjoint ? std::conj(at(column, row, batch)) : at(column, row, batch);
  }
  void upload(cudaDataType type) {
    device = Array(type, host);
    RUN(cusparseDnMatSetValues(matrix, device));
    RUN(cusparseDnVecSetValues(vector, device));
  }
  bool matches(double tolerance = 0) const { return device.holds(host, tolerance); }

  int rows, columns;
  bool byRow;
  int ld, size;
  Numbers host;
  Array device;
  cusparseDnMatDescr_t matrix = nullptr;
  cusparseDnVecDescr_t vector = nullptr;
};

// On the host, c = alpha a op(b) + beta c.
inline void multiplyOnHost(Number alpha, const Sparse& a, cusparseOperation_t opB, Dense& b, Number beta, Dense& c,
                           int batch = 0) {
  for (int column = 0; column < c.columns; ++column) {
    for (int row = 0; row < c.rows; ++row) c.at(row, column, batch) = beta == 0.0 ? 0 : beta * c.at(row, column, batch);
    for (const Entry& entry : a.entries)
      c.at(entry.row, column, batch) += alpha * entry.value * b.after(opB, entry.column, column, batch);
  }
}

// A scalar argument, in the memory that the handle's pointer mode names while this lives.
struct Factor {
  Factor(cudaDataType type, Number wanted, bool isOnDevice = false)
      : value(isComplex(type) ? wanted : wanted.real()), array(type, {value}), onDevice(isOnDevice) {
    RUN(cusparseSetPointerMode(handle, onDevice ? CUSPARSE_POINTER_MODE_DEVICE : CUSPARSE_POINTER_MODE_HOST));
  }
  Factor(const Factor&) = delete;
  ~Factor() { cusparseSetPointerMode(handle, CUSPARSE_POINTER_MODE_HOST); }

  template <class T>
  operator const T*() const {
    return onDevice ? static_cast<const T*>(array.data()) : array.onHost<T>();
  }

  Number value;
  Array array;
  bool onDevice;
};
