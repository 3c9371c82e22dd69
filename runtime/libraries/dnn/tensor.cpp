#include "runtime/libraries/dnn/tensor.h"

#include <algorithm>
#include <climits>

using namespace cocl::dnn;

int cudnnTensorStruct::count() const {
  int product = 1;
  for (const int extent : size) product *= extent;
  return product;
}

size_t cudnnTensorStruct::bytes() const {
  size_t span = rank > 0 ? 1 : 0;
  for (int d = 0; d < rank; ++d) span += static_cast<size_t>(size[d] - 1) * stride[d];
  return span * bytesOf(type);
}

bool cudnnTensorStruct::hasGaps() const {
  // Each dimension in turn must begin where the faster ones end.
  for (int covered = 1; covered < count();) {
    int d = 0;
    while (d < rank && (size[d] == 1 || stride[d] != covered)) ++d;
    if (d == rank) return true;
    covered *= size[d];
  }
  return false;
}

namespace cocl::dnn {

size_t bytesOf(cudnnDataType_t type) {
  switch (type) {
    case CUDNN_DATA_DOUBLE:
    case CUDNN_DATA_INT64: return 8;
    case CUDNN_DATA_FLOAT:
    case CUDNN_DATA_INT32: return 4;
    case CUDNN_DATA_HALF:
    case CUDNN_DATA_BFLOAT16: return 2;
    case CUDNN_DATA_INT8:
    case CUDNN_DATA_UINT8: return 1;
    default: upTo(type, CUDNN_DATA_FAST_FLOAT_FOR_FP8); unsupported("vectorised, boolean and 8-bit float tensors");
  }
}

const Layout& layoutOf(const Layout* desc) {
  require(at(desc).rank > 0);
  return *desc;
}

const Layout& realLayoutOf(const Layout* desc) {
  const cudnnDataType_t type = layoutOf(desc).type;
  if (type > CUDNN_DATA_HALF && type != CUDNN_DATA_BFLOAT16) unsupported("operations on integer tensors");
  return *desc;
}

Tensor tensorOf(const Layout* desc, const void* address) {
  require(address != nullptr);
  return {realLayoutOf(desc), const_cast<void*>(address)};
}

Layout packed(Layout layout, cudnnTensorFormat_t format) {
  int step = 1;
  const auto place = [&](int d) {
    layout.stride[d] = step;
    step *= layout.size[d];
  };
  if (format == CUDNN_TENSOR_NHWC) place(1);
  for (int d = layout.rank - 1; d >= 0; --d)
    if (d != 1 || format != CUDNN_TENSOR_NHWC) place(d);
  return layout;
}

bool haveSameShape(const Layout& a, const Layout& b) { return std::ranges::equal(a.size, b.size); }

void requireAlike(const Layout& first, std::initializer_list<Layout> others) {
  for (const Layout& other : others) require(haveSameShape(first, other) && first.type == other.type);
}

void requireBroadcast(const Layout& part, const Layout& whole) {
  for (int d = 0; d < CUDNN_DIM_MAX; ++d) require(part.size[d] == 1 || part.size[d] == whole.size[d]);
  if (precisionOf(part.type) != precisionOf(whole.type)) unsupported("double and narrower tensors in one call");
}

void requireComputeType(cudnnDataType_t computeType, const Layout& layout) {
  if (computeType == CUDNN_DATA_DOUBLE && layout.type != computeType)
    unsupported("double arithmetic on narrower tensors");
}

double scalarFor(const Layout& layout, const void* scalar) {
  require(scalar != nullptr);
  return layout.type == CUDNN_DATA_DOUBLE ? *static_cast<const double*>(scalar) : *static_cast<const float*>(scalar);
}

}  // namespace cocl::dnn

namespace {

constexpr char kTooLarge[] = "a tensor of 2^31 elements or more";

Layout shape(cudnnDataType_t type, int rank, const int* sizes) {
  require(rank >= 2 && sizes != nullptr);
  if (rank > CUDNN_DIM_MAX) unsupported("a tensor of more than 8 dimensions");
  bytesOf(type);
  Layout layout{type, rank};
  int64_t count = 1;
  for (int d = 0; d < rank; ++d) {
    require(sizes[d] > 0);
    layout.size[d] = sizes[d];
    count *= sizes[d];
    if (count > INT_MAX) unsupported(kTooLarge);
  }
  return layout;
}

Layout formatted(cudnnTensorFormat_t format, cudnnDataType_t type, int rank, const int* sizes) {
  if (upTo(format, CUDNN_TENSOR_NCHW_VECT_C) == CUDNN_TENSOR_NCHW_VECT_C) unsupported("CUDNN_TENSOR_NCHW_VECT_C");
  return packed(shape(type, rank, sizes), format);
}

}  // namespace

cudnnStatus_t cudnnCreateTensorDescriptor(cudnnTensorDescriptor_t* desc) { return create(desc); }
cudnnStatus_t cudnnDestroyTensorDescriptor(cudnnTensorDescriptor_t desc) { return destroy(desc); }

cudnnStatus_t cudnnSetTensorNdDescriptor(cudnnTensorDescriptor_t desc, cudnnDataType_t type, int rank,
                                         const int sizes[], const int strides[]) {
  return guarded([&] {
    Layout layout = shape(type, rank, sizes);
    require(strides != nullptr && std::all_of(strides, strides + rank, [](int stride) { return stride > 0; }));
    std::copy_n(strides, rank, layout.stride);
    if (layout.bytes() / bytesOf(type) > INT_MAX) unsupported(kTooLarge);
    at(desc) = layout;
  });
}

cudnnStatus_t cudnnSetTensorNdDescriptorEx(cudnnTensorDescriptor_t desc, cudnnTensorFormat_t format,
                                           cudnnDataType_t type, int rank, const int sizes[]) {
  return guarded([&] { at(desc) = formatted(format, type, rank, sizes); });
}

cudnnStatus_t cudnnSetTensor4dDescriptor(cudnnTensorDescriptor_t desc, cudnnTensorFormat_t format, cudnnDataType_t type,
                                         int n, int c, int h, int w) {
  const int sizes[] = {n, c, h, w};
  return cudnnSetTensorNdDescriptorEx(desc, format, type, 4, sizes);
}

cudnnStatus_t cudnnSetTensor4dDescriptorEx(cudnnTensorDescriptor_t desc, cudnnDataType_t type, int n, int c, int h,
                                           int w, int nStride, int cStride, int hStride, int wStride) {
  const int sizes[] = {n, c, h, w}, strides[] = {nStride, cStride, hStride, wStride};
  return cudnnSetTensorNdDescriptor(desc, type, 4, sizes, strides);
}

cudnnStatus_t cudnnGetTensorNdDescriptor(cudnnTensorDescriptor_t desc, int room, cudnnDataType_t* type, int* rank,
                                         int sizes[], int strides[]) {
  return guarded([&] {
    tell(type, at(desc).type);
    tell(rank, desc->rank);
    tellSome(sizes, room, desc->size, desc->rank);
    tellSome(strides, room, desc->stride, desc->rank);
  });
}

cudnnStatus_t cudnnGetTensor4dDescriptor(cudnnTensorDescriptor_t desc, cudnnDataType_t* type, int* n, int* c, int* h,
                                         int* w, int* nStride, int* cStride, int* hStride, int* wStride) {
  return guarded([&] {
    tell(type, at(desc).type);
    tellEach({n, c, h, w}, desc->size, desc->rank);
    tellEach({nStride, cStride, hStride, wStride}, desc->stride, desc->rank);
  });
}

cudnnStatus_t cudnnGetTensorSizeInBytes(cudnnTensorDescriptor_t desc, size_t* bytes) {
  return guarded([&] { at(bytes) = at(desc).bytes(); });
}

cudnnStatus_t cudnnCreateFilterDescriptor(cudnnFilterDescriptor_t* desc) { return create(desc); }
cudnnStatus_t cudnnDestroyFilterDescriptor(cudnnFilterDescriptor_t desc) { return destroy(desc); }

cudnnStatus_t cudnnSetFilterNdDescriptor(cudnnFilterDescriptor_t desc, cudnnDataType_t type, cudnnTensorFormat_t format,
                                         int rank, const int sizes[]) {
  return guarded([&] {
    require(rank >= 3);
    at(desc) = {formatted(format, type, rank, sizes), format};
  });
}

cudnnStatus_t cudnnSetFilter4dDescriptor(cudnnFilterDescriptor_t desc, cudnnDataType_t type, cudnnTensorFormat_t format,
                                         int k, int c, int h, int w) {
  const int sizes[] = {k, c, h, w};
  return cudnnSetFilterNdDescriptor(desc, type, format, 4, sizes);
}

cudnnStatus_t cudnnGetFilterNdDescriptor(cudnnFilterDescriptor_t desc, int room, cudnnDataType_t* type,
                                         cudnnTensorFormat_t* format, int* rank, int sizes[]) {
  if (desc != nullptr) tell(format, desc->format);
  return cudnnGetTensorNdDescriptor(desc, room, type, rank, sizes, nullptr);
}

cudnnStatus_t cudnnGetFilter4dDescriptor(cudnnFilterDescriptor_t desc, cudnnDataType_t* type,
                                         cudnnTensorFormat_t* format, int* k, int* c, int* h, int* w) {
  if (desc != nullptr) tell(format, desc->format);
  return cudnnGetTensor4dDescriptor(desc, type, k, c, h, w, nullptr, nullptr, nullptr, nullptr);
}

cudnnStatus_t cudnnGetFilterSizeInBytes(cudnnFilterDescriptor_t desc, size_t* bytes) {
  return cudnnGetTensorSizeInBytes(desc, bytes);
}
