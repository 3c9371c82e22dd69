// cuDNN's CTC loss against a sum over every path.
// flags: -lcudnn
// oclgrind:
#include "cudnn_tensors.h"
#include "tape.h"

cudnnHandle_t dnn;
cudnnCTCLossDescriptor_t desc;

#ifdef __COCL__
constexpr bool kIsCocl = true;
#else
constexpr bool kIsCocl = false;
#endif

struct Batch {
  Shape shape;  // Steps, samples and the alphabet, whose first letter is the blank.
  std::vector<std::vector<int>> samples;
  std::vector<int> steps;

  std::vector<int> labels() const {
    std::vector<int> all;
    for (const auto& sample : samples) all.insert(all.end(), sample.begin(), sample.end());
    return all;
  }
  std::vector<int> lengths() const {
    std::vector<int> all;
    all.reserve(samples.size());
    for (const auto& sample : samples) all.push_back(sample.size());
    return all;
  }
};

TapedValues softmax(const TapedValues& x, int alphabet) {
  TapedValues probabilities;
  for (size_t first = 0; first < x.size(); first += alphabet) {
    Taped total;
    for (int i = 0; i < alphabet; ++i) total = total + exp(x[first + i]);
    for (int i = 0; i < alphabet; ++i) probabilities.push_back(exp(x[first + i]) / total);
  }
  return probabilities;
}

// Over the paths that go on from `step`, having spelt `spelt` labels and emitted `previous`.
Taped sum_paths(const Batch& batch, const TapedValues& probabilities, int n, int step = 0, size_t spelt = 0,
                int previous = 0) {
  const std::vector<int>& labels = batch.samples[n];
  if (labels.size() - spelt > static_cast<size_t>(batch.steps[n] - step)) return 0;
  if (step == batch.steps[n]) return 1;
  Taped sum;
  for (int letter = 0; letter < batch.shape[2]; ++letter) {
    const bool spells = letter != 0 && letter != previous;
    if (spells && (spelt == labels.size() || letter != labels[spelt])) continue;
    sum = sum + probabilities[index_of({step, n, letter}, batch.shape)] *
                    sum_paths(batch, probabilities, n, step + 1, spelt + spells, letter);
  }
  return sum;
}

cudnnStatus_t with_host_labels(const Batch& batch, const Tensor& x, const Tensor& costs, const Tensor& dx) {
  const std::vector<int> labels = batch.labels(), lengths = batch.lengths();
  size_t bytes = 0;
  if (const cudnnStatus_t status =
          cudnnGetCTCLossWorkspaceSize(dnn, x.desc, dx.desc, labels.data(), lengths.data(), batch.steps.data(),
                                       CUDNN_CTC_LOSS_ALGO_DETERMINISTIC, desc, &bytes))
    return status;
  return cudnnCTCLoss(dnn, x.desc, x.data, labels.data(), lengths.data(), batch.steps.data(), costs.data, dx.desc,
                      dx.data, CUDNN_CTC_LOSS_ALGO_DETERMINISTIC, desc, Memory(bytes).data, bytes);
}

cudnnStatus_t with_device_labels(const Batch& batch, const Tensor& x, const Tensor& costs, const Tensor& dx) {
  const auto algo = CUDNN_CTC_LOSS_ALGO_DETERMINISTIC;
  size_t bytes = 0;
  cudnnStatus_t status = cudnnGetCTCLossWorkspaceSize_v8(dnn, algo, desc, x.desc, dx.desc, &bytes);
  if (status != CUDNN_STATUS_SUCCESS) return status;
  const Memory workspace(bytes);
  int *labels = to_device(batch.labels()), *lengths = to_device(batch.lengths()), *steps = to_device(batch.steps);
  through_graph(dnn, [&] {
    status = cudnnCTCLoss_v8(dnn, algo, desc, x.desc, x.data, labels, lengths, steps, costs.data, dx.desc, dx.data,
                             bytes, workspace.data);
  });
  for (int* array : {labels, lengths, steps}) OK(cudaFree(array));
  return status;
}

// A sample that is too short for its labels costs nothing. With CUDNN_PROPAGATE_NAN its gradients are not written.
void check_loss(const char* name, const Batch& batch, Storage storage, cudnnLossNormalizationMode_t normalization,
                cudnnNanPropagation_t nans = CUDNN_NOT_PROPAGATE_NAN) {
  Taped::forget_all();
  const TapedValues activations = taped(pattern(batch.shape)), probabilities = softmax(activations, batch.shape[2]);
  TapedValues losses;
  std::vector<bool> fits;
  for (int n = 0; n < batch.shape[1]; ++n) {
    const Taped likelihood = sum_paths(batch, probabilities, n);
    fits.push_back(likelihood.value > 0);
    losses.push_back(fits[n] ? 0 - log(likelihood) : 0);
  }
  dot(losses, Values(losses.size(), 1)).differentiate();

  OK(cudnnSetCTCLossDescriptor_v8(desc, storage.type, normalization, nans, 200));
  const TapedValues& inputs = normalization == CUDNN_LOSS_NORMALIZATION_NONE ? probabilities : activations;
  const Tensor x(storage, batch.shape, values_of(inputs));
  for (const auto compute : {with_host_labels, with_device_labels}) {
    // NVIDIA does not always write the zeros after a sample's end.
    Values before = pattern(batch.shape);
    for (size_t i = 0; !kIsCocl && i < before.size(); ++i)
      if (position_of(i, batch.shape)[0] >= batch.steps[position_of(i, batch.shape)[1]]) before[i] = 0;
    const Tensor costs({storage.type}, {batch.shape[1], 1, 1}), dx(storage, batch.shape, before);
    Values gradients = gradients_of(inputs);
    for (int i = 0; i < dx.count(); ++i) {
      const int step = position_of(i, batch.shape)[0], n = position_of(i, batch.shape)[1];
      if (nans == CUDNN_PROPAGATE_NAN && !fits[n]) gradients[i] = dx[i];
      // For a probability that no path uses, NVIDIA gives that probability.
      if (!kIsCocl && fits[n] && step < batch.steps[n] && gradients[i] == 0) gradients[i] = x[i];
    }
    const cudnnStatus_t status = compute(batch, x, costs, dx);
    costs.expect(name, status, values_of(losses));
    dx.expect(name, status, gradients);
  }
}

#ifdef __COCL__
void check_bad_labels() {
  const Shape shape{3, 2, 4};
  const Tensor x({}, shape), costs({}, {2, 1, 1}), dx({}, shape);
  for (const Batch& batch :
       {Batch{shape, {{1}, {4}}, {3, 3}}, Batch{shape, {{1}, {-1}}, {3, 3}}, Batch{shape, {{1}, {1}}, {3, 4}}}) {
    CHECK(is_bad_param(with_host_labels(batch, x, costs, dx)));
    OK(with_device_labels(batch, x, costs, dx));
    CHECK(costs.read()[0] > 0 && std::isnan(costs.read()[1]));
  }
}
#endif

int main(int argc, char** argv) {
  OK(cudnnCreate(&dnn));
  OK(cudnnCreateCTCLossDescriptor(&desc));
  const Batch full{{6, 4, 5}, {{1, 2, 3}, {4, 4, 1}, {2}, {3, 3, 1, 1}}, {6, 6, 6, 6}};
  const Batch ragged{{6, 4, 5}, {{1, 2, 1}, {4}, {2}, {3, 3}}, {5, 4, 1, 6}};
  const Batch short_of_steps{{4, 3, 3}, {{1}, {2, 2, 2}, {1, 2}}, {4, 4, 4}};
  const auto softmax = CUDNN_LOSS_NORMALIZATION_SOFTMAX;
  check_loss("activations", full, {}, softmax);
  check_loss("probabilities", full, {}, CUDNN_LOSS_NORMALIZATION_NONE);
  check_loss("ragged", ragged, {}, softmax);
  check_loss("too short, zeroed", short_of_steps, {}, softmax);
  check_loss("too short, skipped", short_of_steps, {}, softmax, CUDNN_PROPAGATE_NAN);
#ifdef __COCL__
  check_loss("strides", ragged, {CUDNN_DATA_FLOAT, kPadded}, softmax);
  check_loss("no labels", {{3, 2, 3}, {{}, {1}}, {3, 3}}, {}, softmax);
  check_bad_labels();
#endif
  if (wants_all(argc, argv)) {
    // More states than a block has threads.
    Batch many_labels{{171, 1, 4}, {{}}, {171}};
    for (int i = 0; i < 170; ++i) many_labels.samples[0].push_back(1 + i % 3);
    check_loss("many labels", many_labels, {CUDNN_DATA_DOUBLE}, softmax);
  }
  OK(cudnnDestroyCTCLossDescriptor(desc));
  OK(cudnnDestroy(dnn));
  return finish();
}
