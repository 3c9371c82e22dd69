// cuDNN's recurrent networks against a model on the host, whose gradients come from automatic differentiation.
// flags: -lcudnn
// layer: small-gpu
#include <list>
#include <string>

#include "cudnn_rnn_model.h"

cudnnHandle_t dnn;
cudnnDropoutDescriptor_t dropout;
constexpr auto kPackedSteps = CUDNN_RNN_DATA_LAYOUT_SEQ_MAJOR_PACKED,
               kPaddedSteps = CUDNN_RNN_DATA_LAYOUT_SEQ_MAJOR_UNPACKED,
               kPaddedSequences = CUDNN_RNN_DATA_LAYOUT_BATCH_MAJOR_UNPACKED;

Values scaled_pattern(int count, double scale) {
  Values values = pattern({count});
  for (double& value : values) value *= scale;
  return values;
}

// A network's descriptors, and the operands of its three passes.
struct Network : Model {
  explicit Network(const Model& model) : Model(model) {
    OK(cudnnCreateRNNDescriptor(&desc));
    OK(cudnnSetRNNDescriptor_v8(desc, CUDNN_RNN_ALGO_STANDARD, cell, bias_mode, direction(), input_mode(), type,
                                storage.precise().type, type == CUDNN_DATA_FLOAT ? CUDNN_FMA_MATH : CUDNN_DEFAULT_MATH,
                                inputs, hidden, projection, layers, dropout, CUDNN_RNN_PADDED_IO_ENABLED));
    if (clip > 0) OK(cudnnRNNSetClip_v8(desc, CUDNN_RNN_CLIP_MINMAX, CUDNN_PROPAGATE_NAN, -clip, clip / 2));
    double filling = 0;
    OK(cudaMemcpy(&filling, Tensor(storage, {1, 1, 1}, kFilling).data, element_bytes(), cudaMemcpyDeviceToHost));
    OK(cudnnCreateRNNDataDescriptor(&x_desc));
    OK(cudnnCreateRNNDataDescriptor(&y_desc));
    OK(cudnnSetRNNDataDescriptor(x_desc, type, layout, steps, batch(), inputs, lengths.data(), nullptr));
    OK(cudnnSetRNNDataDescriptor(y_desc, type, layout, steps, batch(), outputs(), lengths.data(), &filling));
    OK(cudnnGetRNNWeightSpaceSize(dnn, desc, &weight_bytes));
    OK(cudnnGetRNNTempSpaceSizes(dnn, desc, CUDNN_FWD_MODE_TRAINING, x_desc, &workspace_bytes, &reserve_bytes));
  }

  ~Network() {
    OK(cudnnDestroyRNNDescriptor(desc));
    OK(cudnnDestroyRNNDataDescriptor(x_desc));
    OK(cudnnDestroyRNNDataDescriptor(y_desc));
    OK(cudaFree(device_lengths));
  }

  cudnnDirectionMode_t direction() const { return directions == 2 ? CUDNN_BIDIRECTIONAL : CUDNN_UNIDIRECTIONAL; }
  cudnnRNNInputMode_t input_mode() const { return skips_input ? CUDNN_SKIP_INPUT : CUDNN_LINEAR_INPUT; }
  size_t element_bytes() const { return type == CUDNN_DATA_DOUBLE ? 8 : type == CUDNN_DATA_FLOAT ? 4 : 2; }
  void* state(const Tensor& tensor) const { return has_states ? tensor.data : nullptr; }

  cudnnStatus_t forward(cudnnForwardMode_t mode, const Memory& workspace, const Memory& reserve) const {
    return cudnnRNNForward(dnn, desc, mode, device_lengths, x_desc, x.data, y_desc, y.data, hx.desc, state(hx),
                           state(hy), cx.desc, state(cx), state(cy), weight_bytes, w.data, workspace.bytes,
                           workspace.data, reserve.bytes, reserve.data);
  }
  cudnnStatus_t backward_data(const Memory& workspace, const Memory& reserve) const {
    return cudnnRNNBackwardData_v8(dnn, desc, device_lengths, y_desc, y.data, dy.data, x_desc, dx.data, hx.desc,
                                   state(hx), state(dhy), state(dhx), cx.desc, state(cx), state(dcy), state(dcx),
                                   weight_bytes, w.data, workspace.bytes, workspace.data, reserve.bytes, reserve.data);
  }
  cudnnStatus_t backward_weights(const Memory& workspace, const Memory& reserve,
                                 cudnnWgradMode_t mode = CUDNN_WGRAD_MODE_ADD) const {
    return cudnnRNNBackwardWeights_v8(dnn, desc, mode, device_lengths, x_desc, x.data, hx.desc, state(hx), y_desc,
                                      y.data, weight_bytes, dw.data, workspace.bytes, workspace.data, reserve.bytes,
                                      reserve.data);
  }

  // `added` is the factor with which the weights' gradients keep their first values.
  void expect(const std::string& name, cudnnStatus_t status, bool trained, double added = 1) const {
    Taped::forget_all();
    const auto given = [&](const Tensor& tensor) { return has_states ? tensor.values : Values(tensor.count()); };
    const TapedValues first_h = taped(given(hx)), first_c = taped(given(cx));
    Evaluation host{*this,           taped(w.values),
                    taped(x.values), taped(layout == kPackedSteps ? y.values : Values(y.count(), kFilling)),
                    first_h,         first_c};
    host.run();
    const bool has_cells = has_states && cell == CUDNN_LSTM;
    (dot(host.y, dy.values) + dot(host.h, given(dhy)) + (has_cells ? dot(host.c, dcy.values) : 0)).differentiate();
    y.expect((name + ": y").c_str(), status, values_of(host.y));
    if (has_states) hy.expect((name + ": hy").c_str(), status, values_of(host.h));
    if (has_cells) cy.expect((name + ": cy").c_str(), status, values_of(host.c));
    if (!trained) return;
    dx.expect((name + ": dx").c_str(), status, gradients_of(host.x));
    if (has_states) dhx.expect((name + ": dhx").c_str(), status, gradients_of(first_h));
    if (has_cells) dcx.expect((name + ": dcx").c_str(), status, gradients_of(first_c));
    dw.expect((name + ": dw").c_str(), status, gradients_of(host.w), 1, added);
  }

  Storage storage{type};
  Shape x_shape{steps * batch(), inputs, 1}, y_shape{steps * batch(), outputs(), 1}, w_shape{weight_count(), 1, 1};
  Shape h_shape{passes(), batch(), projection}, c_shape{passes(), batch(), hidden};
  Tensor w{storage, w_shape, scaled_pattern(weight_count(), 0.25)}, dw{storage, w_shape};
  Tensor x{storage, x_shape}, dx{storage, x_shape, 0.0}, y{storage, y_shape};
  Tensor dy{storage, y_shape, scaled_pattern(count_of(y_shape), 0.25)};
  Tensor hx{storage, h_shape}, hy{storage, h_shape}, dhx{storage, h_shape}, dhy{storage, h_shape};
  Tensor cx{storage, c_shape}, cy{storage, c_shape}, dcx{storage, c_shape}, dcy{storage, c_shape};
  int* device_lengths = to_device(lengths);
  cudnnRNNDescriptor_t desc = nullptr;
  cudnnRNNDataDescriptor_t x_desc = nullptr, y_desc = nullptr;
  size_t weight_bytes = 0, workspace_bytes = 0, reserve_bytes = 0;
};

void check_weight_layout(const Network& net) {
  CHECK(net.weight_bytes == net.weight_count() * net.element_bytes());
  const Tensor matrix_like({}, {1, 1, 1}), bias_like({}, {1, 1, 1});
  const auto is_at = [&](const Tensor& like, void* address, int offset, int rows, int columns) {
    cudnnDataType_t type;
    int rank = 0;
    Shape sizes(3), strides(3);
    if (columns == 0) return address == nullptr;
    OK(cudnnGetTensorNdDescriptor(like.desc, 3, &type, &rank, sizes.data(), strides.data()));
    return address == static_cast<char*>(net.w.data) + offset * net.element_bytes() && sizes == Shape{1, rows, columns};
  };
  for (int pass = 0; pass < net.passes(); ++pass) {
    for (int i = 0; i < net.matrices(); ++i) {
      void *matrix = nullptr, *bias = nullptr;
      OK(cudnnGetRNNWeightParams(dnn, net.desc, pass, net.weight_bytes, net.w.data, i, matrix_like.desc, &matrix,
                                 bias_like.desc, &bias));
      CHECK(is_at(matrix_like, matrix, net.matrix_offset(pass, i), net.rows_of(i), net.columns_of(pass, i)));
      CHECK(is_at(bias_like, bias, net.bias_offset(pass, i), net.hidden, net.has_bias(i) ? 1 : 0));
    }
  }
}

cudnnStatus_t train(const Network& net, const Memory& workspace, const Memory& reserve) {
  if (const cudnnStatus_t status = net.forward(CUDNN_FWD_MODE_TRAINING, workspace, reserve)) return status;
  if (const cudnnStatus_t status = net.backward_data(workspace, reserve)) return status;
  return net.backward_weights(workspace, reserve);
}

void check_network(const std::string& name, const Model& model) {
  const Network inferred(model), trained(model);
  const Memory workspace(trained.workspace_bytes), reserve(trained.reserve_bytes);
  check_weight_layout(trained);
  inferred.expect(name + ", inference", inferred.forward(CUDNN_FWD_MODE_INFERENCE, workspace, reserve), false);
  trained.expect(name, train(trained, workspace, reserve), true);
}

template <class Change>
Model model_with(Change change) {
  Model model;
  change(model);
  return model;
}

void check_variants(cudnnRNNMode_t cell, cudnnDataType_t type) {
  const auto check = [&](const char* name, auto change) {
    Model model;
    model.cell = cell, model.type = type;
    change(model);
    check_network("cell " + std::to_string(cell) + ", " + name, model);
  };
  check("packed", [](Model&) {});
  check("one pass without states", [](Model& m) { m.layers = m.directions = 1, m.has_states = false; });
  check("one sequence", [](Model& m) { m.lengths = {4}, m.layers = 3, m.directions = 1; });
  check("padded steps", [](Model& m) { m.layout = kPaddedSteps, m.steps = 5, m.lengths = {2, 4, 1, 4}; });
  check("padded sequences", [](Model& m) { m.layout = kPaddedSequences, m.lengths = {3, 1, 4}; });
  check("an empty sequence", [](Model& m) { m.layout = kPaddedSteps, m.lengths = {2, 0, 4}; });
  check("skipped input", [](Model& m) { m.skips_input = true, m.inputs = m.hidden; });
  check("no bias", [](Model& m) { m.bias_mode = CUDNN_RNN_NO_BIAS; });
  check("input bias", [](Model& m) { m.bias_mode = CUDNN_RNN_SINGLE_INP_BIAS; });
  check("recurrent bias", [](Model& m) { m.bias_mode = CUDNN_RNN_SINGLE_REC_BIAS; });
  if (cell != CUDNN_LSTM) return;
  check("projection", [](Model& m) { m.projection = 2; });
  // A rounding of halves could decide whether a state is clipped.
  if (type == CUDNN_DATA_FLOAT || type == CUDNN_DATA_DOUBLE) check("clipping", [](Model& m) { m.clip = 0.625; });
}

// Two layers that pass their input on, so the output shows the mask between them, and so does the input's gradient.
void check_dropout() {
  size_t bytes = 0;
  OK(cudnnDropoutGetStatesSize(dnn, &bytes));
  const Memory states(bytes);
  OK(cudnnSetDropoutDescriptor(dropout, dnn, 0.75, states.data, bytes, 7));
  const Network net(model_with([](Model& m) {
    m.cell = CUDNN_RNN_RELU, m.bias_mode = CUDNN_RNN_NO_BIAS, m.has_states = false;
    m.directions = 1, m.inputs = m.hidden, m.lengths.assign(50, m.steps);
  }));
  std::vector<float> weights(net.weight_count()), ones(net.x.count(), 1);
  for (int pass = 0; pass < 2; ++pass)
    for (int unit = 0; unit < net.hidden; ++unit) weights[net.matrix_offset(pass, 0) + unit * (net.hidden + 1)] = 1;
  OK(cudaMemcpy(net.w.data, weights.data(), net.weight_bytes, cudaMemcpyHostToDevice));
  for (void* data : {net.x.data, net.dy.data})
    OK(cudaMemcpy(data, ones.data(), ones.size() * sizeof(float), cudaMemcpyHostToDevice));

  const Memory workspace(net.workspace_bytes), reserve(net.reserve_bytes);
  net.y.expect("inference has no dropout", net.forward(CUDNN_FWD_MODE_INFERENCE, workspace, reserve),
               Values(ones.size(), 1));
  OK(train(net, workspace, reserve));
  const Values y = net.y.read();
  const auto kept = std::count(y.begin(), y.end(), 4.0);
  CHECK(kept > 190 && kept < 310 && kept + std::count(y.begin(), y.end(), 0.0) == 1000);
  CHECK(net.dx.read() == y);
  OK(train(net, workspace, reserve));
  CHECK(net.y.read() != y);
  OK(cudnnSetDropoutDescriptor(dropout, dnn, 0, nullptr, 0, 0));
}

void check_bad_arguments() {
  Network net{Model()};
  const Memory workspace(net.workspace_bytes), reserve(net.reserve_bytes);
  const int unsorted[] = {1, 4, 3, 3}, too_long[] = {5, 3, 3, 1}, others[] = {4, 4, 3, 1};
  CHECK(is_bad_param(cudnnSetRNNDataDescriptor(net.y_desc, net.type, kPaddedSteps, 4, 4, 10, too_long, nullptr)));
  CHECK(is_bad_param(cudnnSetRNNDataDescriptor(net.y_desc, net.type, kPackedSteps, 4, 4, 10, unsorted, nullptr)));
  void* address = nullptr;
  CHECK(is_bad_param(cudnnGetRNNWeightParams(dnn, net.desc, 4, net.weight_bytes, net.w.data, 0, net.x.desc, &address,
                                             nullptr, nullptr)));
  CHECK(is_bad_param(net.forward(CUDNN_FWD_MODE_TRAINING, workspace, Memory(16))));
  net.weight_bytes -= 4;
  CHECK(is_bad_param(net.forward(CUDNN_FWD_MODE_TRAINING, workspace, reserve)));
  net.weight_bytes += 4;
  OK(cudnnSetRNNDataDescriptor(net.y_desc, net.type, kPackedSteps, 4, 4, 10, others, nullptr));
  CHECK(is_bad_param(net.forward(CUDNN_FWD_MODE_TRAINING, workspace, reserve)));
}

#if CUDNN_MAJOR < 9
void check_version_7(bool with_data_descriptors) {
  const Network net(model_with([&](Model& m) { m.projection = 3, m.bias_mode = CUDNN_RNN_SINGLE_REC_BIAS; }));
  cudnnRNNDescriptor_t desc = net.desc;
  OK(cudnnSetRNNDescriptor_v6(dnn, desc, net.hidden, net.layers, dropout, net.input_mode(), net.direction(), net.cell,
                              CUDNN_RNN_ALGO_STANDARD, net.type));
  OK(cudnnSetRNNProjectionLayers(dnn, desc, net.projection, 0));
  OK(cudnnSetRNNBiasMode(desc, net.bias_mode));
  std::list<Tensor> steps;
  std::vector<cudnnTensorDescriptor_t> xs, ys;
  for (int step = 0; step < net.steps; ++step) {
    xs.push_back(steps.emplace_back(net.storage, Shape{net.running(step), net.inputs, 1}).desc);
    ys.push_back(steps.emplace_back(net.storage, Shape{net.running(step), net.outputs(), 1}).desc);
  }
  cudnnFilterDescriptor_t w, part;
  size_t bytes = 0, reserve_bytes = 0;
  void *matrix = nullptr, *bias = nullptr;
  OK(cudnnCreateFilterDescriptor(&w));
  OK(cudnnCreateFilterDescriptor(&part));
  OK(cudnnSetFilterNdDescriptor(w, net.type, CUDNN_TENSOR_NCHW, 3, net.w_shape.data()));
  OK(cudnnGetRNNParamsSize(dnn, desc, xs[0], &bytes, net.type));
  OK(cudnnGetRNNLinLayerMatrixParams(dnn, desc, 3, xs[0], w, net.w.data, 8, part, &matrix));
  OK(cudnnGetRNNLinLayerBiasParams(dnn, desc, 2, xs[0], w, net.w.data, 5, part, &bias));
  const auto* weights = static_cast<float*>(net.w.data);
  CHECK(bytes == net.weight_bytes && matrix == weights + net.matrix_offset(3, 8) &&
        bias == weights + net.bias_offset(2, 5));
  OK(cudnnGetRNNWorkspaceSize(dnn, desc, net.steps, xs.data(), &bytes));
  OK(cudnnGetRNNTrainingReserveSize(dnn, desc, net.steps, xs.data(), &reserve_bytes));

  const Memory work(bytes), reserve(reserve_bytes);
  const cudnnTensorDescriptor_t h = net.hx.desc, c = net.cx.desc;
  if (with_data_descriptors) {
    OK(cudnnRNNForwardInferenceEx(dnn, desc, net.x_desc, net.x.data, h, net.hx.data, c, net.cx.data, w, net.w.data,
                                  net.y_desc, net.y.data, h, net.hy.data, c, net.cy.data, {}, {}, {}, {}, {}, {}, {},
                                  {}, work.data, bytes));
    net.expect("inference Ex", CUDNN_STATUS_SUCCESS, false);
    OK(cudnnRNNForwardTrainingEx(dnn, desc, net.x_desc, net.x.data, h, net.hx.data, c, net.cx.data, w, net.w.data,
                                 net.y_desc, net.y.data, h, net.hy.data, c, net.cy.data, {}, {}, {}, {}, {}, {}, {}, {},
                                 work.data, bytes, reserve.data, reserve_bytes));
    OK(cudnnRNNBackwardDataEx(dnn, desc, net.y_desc, net.y.data, net.y_desc, net.dy.data, {}, {}, h, net.dhy.data, c,
                              net.dcy.data, w, net.w.data, h, net.hx.data, c, net.cx.data, net.x_desc, net.dx.data, h,
                              net.dhx.data, c, net.dcx.data, {}, {}, work.data, bytes, reserve.data, reserve_bytes));
    OK(cudnnRNNBackwardWeightsEx(dnn, desc, net.x_desc, net.x.data, h, net.hx.data, net.y_desc, net.y.data, work.data,
                                 bytes, w, net.dw.data, reserve.data, reserve_bytes));
  } else {
    OK(cudnnRNNForwardInference(dnn, desc, net.steps, xs.data(), net.x.data, h, net.hx.data, c, net.cx.data, w,
                                net.w.data, ys.data(), net.y.data, h, net.hy.data, c, net.cy.data, work.data, bytes));
    net.expect("inference of version 7", CUDNN_STATUS_SUCCESS, false);
    OK(cudnnRNNForwardTraining(dnn, desc, net.steps, xs.data(), net.x.data, h, net.hx.data, c, net.cx.data, w,
                               net.w.data, ys.data(), net.y.data, h, net.hy.data, c, net.cy.data, work.data, bytes,
                               reserve.data, reserve_bytes));
    OK(cudnnRNNBackwardData(dnn, desc, net.steps, ys.data(), net.y.data, ys.data(), net.dy.data, h, net.dhy.data, c,
                            net.dcy.data, w, net.w.data, h, net.hx.data, c, net.cx.data, xs.data(), net.dx.data, h,
                            net.dhx.data, c, net.dcx.data, work.data, bytes, reserve.data, reserve_bytes));
    OK(cudnnRNNBackwardWeights(dnn, desc, net.steps, xs.data(), net.x.data, h, net.hx.data, ys.data(), net.y.data,
                               work.data, bytes, w, net.dw.data, reserve.data, reserve_bytes));
  }
  net.expect("version 7", CUDNN_STATUS_SUCCESS, true);
  OK(cudnnDestroyFilterDescriptor(w));
  OK(cudnnDestroyFilterDescriptor(part));
}
#endif

void check_graph() {
  const Network net(model_with([](Model& m) { m.layout = kPaddedSequences, m.lengths = {3, 1, 4}; }));
  const Memory workspace(net.workspace_bytes), reserve(net.reserve_bytes);
  cudnnStatus_t status = CUDNN_STATUS_SUCCESS;
  through_graph(dnn, [&] { status = train(net, workspace, reserve); });
  net.expect("graph", status, true);
#ifdef __COCL__
  net.expect("set gradients", net.backward_weights(workspace, reserve, CUDNN_WGRAD_MODE_SET), true, 0);
#endif
}

int main(int argc, char** argv) {
  OK(cudnnCreate(&dnn));
  OK(cudnnCreateDropoutDescriptor(&dropout));
  OK(cudnnSetDropoutDescriptor(dropout, dnn, 0, nullptr, 0, 0));
  for (const auto cell : {CUDNN_RNN_RELU, CUDNN_RNN_TANH, CUDNN_LSTM, CUDNN_GRU})
    check_variants(cell, CUDNN_DATA_FLOAT);
  if (wants_all(argc, argv)) {
    for (const auto type : {CUDNN_DATA_DOUBLE, CUDNN_DATA_HALF})
      for (const auto cell : {CUDNN_RNN_TANH, CUDNN_LSTM, CUDNN_GRU}) check_variants(cell, type);
    check_network("bfloat16", model_with([](Model& m) { m.type = CUDNN_DATA_BFLOAT16, m.layers = 1; }));
    check_network("long", model_with([](Model& m) { m.layers = 1, m.steps = 170, m.lengths = {170, 90}; }));
    check_network("wide", model_with([](Model& m) {
                    m.layers = 1, m.inputs = 70, m.hidden = m.projection = 33, m.lengths.assign(19, 4);
                  }));
  }
  check_dropout();
#if CUDNN_MAJOR < 9
  check_version_7(false);
  check_version_7(true);
#endif
  check_bad_arguments();
  check_graph();
  OK(cudnnDestroyDropoutDescriptor(dropout));
  OK(cudnnDestroy(dnn));
  return finish();
}
