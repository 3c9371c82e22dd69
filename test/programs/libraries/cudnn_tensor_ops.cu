// cuDNN's copies, arithmetic, reductions and dropout against naive loops.
// flags: -lcudnn
#include "cudnn_tensors.h"

cudnnHandle_t dnn;
const Shape kShape{3, 5, 7, 6};

Values broadcast(const Tensor& part) {
  Values whole(count_of(kShape));
  for (size_t i = 0; i < whole.size(); ++i) whole[i] = part[index_of(position_of(i, kShape), part.shape)];
  return whole;
}

void check_copies(Storage storage, Blending blending) {
  for (const Order order : {kNchw, kNhwc, kPadded}) {
    const Tensor x({storage.precise().type, order}, kShape);
    const Output y(storage, kShape, blending);
    y.expect("transform", cudnnTransformTensor(dnn, y.alpha, x.desc, x.data, y.beta, y.desc, y.data), x.values);
  }
  for (const Shape& shape : {Shape{1, 5, 1, 1}, Shape{1, 5, 7, 6}, Shape{1, 1, 7, 6}, kShape}) {
    const Tensor a(storage, shape);
    const Output c(storage, kShape, blending);
    c.expect("add", cudnnAddTensor(dnn, c.alpha, a.desc, a.data, c.beta, c.desc, c.data), broadcast(a));
  }
  const Tensor y(storage, kShape), value(storage, {1, 1, 1, 1}, 1.25);
  y.expect("scale", cudnnScaleTensor(dnn, y.desc, y.data, Scalar(storage, -3)), y.values, -3);
  y.expect("set", cudnnSetTensor(dnn, y.desc, y.data, Scalar(storage, 1.25)), broadcast(value));
  const Tensor garbage(storage, kShape, NAN);
  garbage.expect("clear", cudnnScaleTensor(dnn, garbage.desc, garbage.data, Scalar(storage, 0)), Values(y.count()));
  const Scalar one(storage, 1);
  CHECK(cudnnAddTensor(dnn, one, y.desc, y.data, one, value.desc, value.data) != CUDNN_STATUS_SUCCESS);
}

void check_arithmetic(Storage storage, Blending blending) {
  cudnnOpTensorDescriptor_t desc;
  OK(cudnnCreateOpTensorDescriptor(&desc));
  for (int op = CUDNN_OP_TENSOR_ADD; op <= CUDNN_OP_TENSOR_NOT; ++op) {
    OK(cudnnSetOpTensorDescriptor(desc, static_cast<cudnnOpTensorOp_t>(op), storage.precise().type,
                                  CUDNN_PROPAGATE_NAN));
    const Tensor a(storage, kShape), b(storage, {1, 5, 1, 6});
    const Output c(storage, kShape, {1, blending.beta});
    Values want = broadcast(b);
    for (int i = 0; i < a.count(); ++i) {
      const double l = 2 * a[i], r = -0.5 * want[i];
      const double results[] = {l + r, l * r, std::fmin(l, r), std::fmax(l, r), std::sqrt(l), 1 - l};
      want[i] = results[op];
    }
    c.expect("arithmetic",
             cudnnOpTensor(dnn, desc, Scalar(storage, 2), a.desc, a.data, Scalar(storage, -0.5), b.desc, b.data, c.beta,
                           c.desc, c.data),
             want);
  }
  OK(cudnnDestroyOpTensorDescriptor(desc));
}

double reduced(int op, const Values& group) {
  const bool multiplies = op == CUDNN_REDUCE_TENSOR_MUL || op == CUDNN_REDUCE_TENSOR_MUL_NO_ZEROS;
  const auto key = [&](double x) {
    return op == CUDNN_REDUCE_TENSOR_MIN ? -x : op == CUDNN_REDUCE_TENSOR_MAX ? x : std::fabs(x);
  };
  double total = multiplies ? 1 : 0;
  size_t index = 0;
  for (size_t i = 0; i < group.size(); ++i) {
    const double x = group[i];
    if (key(x) > key(group[index])) index = i;
    if (multiplies) total *= x == 0 && op == CUDNN_REDUCE_TENSOR_MUL_NO_ZEROS ? 1 : x;
    if (!multiplies) total += op == CUDNN_REDUCE_TENSOR_NORM1 ? key(x) : op == CUDNN_REDUCE_TENSOR_NORM2 ? x * x : x;
  }
  switch (op) {
    case CUDNN_REDUCE_TENSOR_MIN:
    case CUDNN_REDUCE_TENSOR_MAX: return group[index];
    case CUDNN_REDUCE_TENSOR_AMAX: return key(group[index]);
    case CUDNN_REDUCE_TENSOR_AVG: return total / group.size();
    case CUDNN_REDUCE_TENSOR_NORM2: return std::sqrt(total);
    default: return total;
  }
}

void check_reductions(Storage storage, Blending blending, const Shape& from, const Shape& to) {
  const Tensor a(storage, from);
  std::vector<Values> groups(count_of(to));
  for (int i = 0; i < a.count(); ++i) groups[index_of(position_of(i, from), to)].push_back(a[i]);
  cudnnReduceTensorDescriptor_t desc;
  OK(cudnnCreateReduceTensorDescriptor(&desc));
  for (int op = CUDNN_REDUCE_TENSOR_ADD; op <= CUDNN_REDUCE_TENSOR_MUL_NO_ZEROS; ++op) {
    const bool selects = op >= CUDNN_REDUCE_TENSOR_MIN && op <= CUDNN_REDUCE_TENSOR_AMAX;
    OK(cudnnSetReduceTensorDescriptor(
        desc, static_cast<cudnnReduceTensorOp_t>(op), storage.precise().type, CUDNN_PROPAGATE_NAN,
        selects ? CUDNN_REDUCE_TENSOR_FLATTENED_INDICES : CUDNN_REDUCE_TENSOR_NO_INDICES, CUDNN_32BIT_INDICES));
    const Output c(storage, to, blending);
    Values want(groups.size());
    for (size_t g = 0; g < groups.size(); ++g) want[g] = reduced(op, groups[g]);
    size_t work_bytes = 0, index_bytes = 0;
    OK(cudnnGetReductionWorkspaceSize(dnn, desc, a.desc, c.desc, &work_bytes));
    OK(cudnnGetReductionIndicesSize(dnn, desc, a.desc, c.desc, &index_bytes));
    char* work = device_array<char>(work_bytes + 1);
    int* indices = device_array<int>(index_bytes / sizeof(int) + 1);
    c.expect("reduction",
             cudnnReduceTensor(dnn, desc, indices, index_bytes, work, work_bytes, c.alpha, a.desc, a.data, c.beta,
                               c.desc, c.data),
             want);
    // NVIDIA does not say which of equal extremes it picks.
    const std::vector<int> found = to_host(indices, selects ? groups.size() : 1);
    for (size_t g = 0; selects && g < groups.size(); ++g)
      CHECK(static_cast<size_t>(found[g]) < groups[g].size() && reduced(op, {groups[g][found[g]]}) == want[g]);
    OK(cudaFree(work));
    OK(cudaFree(indices));
  }
  OK(cudnnDestroyReduceTensorDescriptor(desc));
}

void check_dropout(Storage storage) {
  const Shape shape{8, 10, 20, 25};
  const Tensor x(storage, shape, 1.5), dy(storage, shape), y(storage, shape, NAN), dx(storage, shape, NAN);
  size_t state_bytes = 0, reserve_bytes = 0;
  OK(cudnnDropoutGetStatesSize(dnn, &state_bytes));
  OK(cudnnDropoutGetReserveSpaceSize(x.desc, &reserve_bytes));
  char *states = device_array<char>(state_bytes), *reserve = device_array<char>(reserve_bytes);
  cudnnDropoutDescriptor_t desc;
  OK(cudnnCreateDropoutDescriptor(&desc));
  const auto draw = [&] {
    OK(cudnnDropoutForward(dnn, desc, x.desc, x.data, y.desc, y.data, reserve, reserve_bytes));
    return y.read();
  };
  OK(cudnnSetDropoutDescriptor(desc, dnn, 0.25F, states, state_bytes, 7));
  const Values first = draw(), second = draw();
  int dropped = 0, dropped_twice = 0;
  Values want(first.size()), dx_want(first.size());
  for (size_t i = 0; i < first.size(); ++i) {
    dropped += first[i] == 0;
    dropped_twice += first[i] == 0 && second[i] == 0;
    want[i] = second[i] == 0 ? 0 : 2;
    dx_want[i] = second[i] == 0 ? 0 : dy[i] / 0.75;
  }
  CHECK_NEAR(dropped, x.count() / 4.0, 0.05);
  CHECK_NEAR(dropped_twice, x.count() / 16.0, 0.1);
  y.expect("dropout", CUDNN_STATUS_SUCCESS, want);
  dx.expect("dropout gradient",
            cudnnDropoutBackward(dnn, desc, dy.desc, dy.data, dx.desc, dx.data, reserve, reserve_bytes), dx_want);

  OK(cudnnSetDropoutDescriptor(desc, dnn, 0.25F, states, state_bytes, 7));
  CHECK(draw() == first);
  OK(cudnnRestoreDropoutDescriptor(desc, dnn, 0.25F, states, state_bytes, 7));
  CHECK(draw() == second);
  OK(cudnnSetDropoutDescriptor(desc, dnn, 0.25F, states, state_bytes, 8));
  CHECK(draw() != first);
  OK(cudnnDestroyDropoutDescriptor(desc));
}

void check_managed_memory() {
  const Tensor shape({}, kShape);
  float* managed = nullptr;
  OK(cudaMallocManaged(&managed, shape.count() * sizeof(float)));
  for (int i = 0; i < shape.count(); ++i) managed[i] = i;
  OK(cudnnScaleTensor(dnn, shape.desc, managed, Scalar({}, 2)));
  OK(cudaDeviceSynchronize());
  for (int i = 0; i < shape.count(); ++i) CHECK(managed[i] == 2 * i);
  OK(cudaFree(managed));
}

void check_all(Storage storage, Blending blending) {
  check_copies(storage, blending);
  check_arithmetic(storage, blending);
  for (const Shape& to : {Shape{3, 1, 7, 6}, Shape{1, 5, 7, 1}, Shape{1, 5, 1, 1}})
    check_reductions(storage, blending, kShape, to);
}

int main(int argc, char** argv) {
  OK(cudnnCreate(&dnn));
  check_all({}, {});
  check_all({CUDNN_DATA_BFLOAT16, kNhwc}, {0.5, -2});
  check_copies({CUDNN_DATA_DOUBLE, kPadded}, {0.5, -2});
  check_reductions({}, {}, {2, 3, 40, 50}, {1, 1, 1, 1});
  check_dropout({});
  check_managed_memory();
  if (wants_all(argc, argv)) {
    for (const cudnnDataType_t type : {CUDNN_DATA_FLOAT, CUDNN_DATA_DOUBLE, CUDNN_DATA_HALF, CUDNN_DATA_BFLOAT16}) {
      for (const Order order : {kNchw, kNhwc, kPadded})
        for (const Blending blending : {Blending{}, Blending{0.5, -2}}) check_all({type, order}, blending);
      check_dropout({type});
    }
  }
  OK(cudnnDestroy(dnn));
  return finish();
}
