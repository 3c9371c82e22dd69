// A recurrent network on the host, one sequence at a time.
#pragma once

#include <algorithm>

#include "cudnn_tensors.h"
#include "tape.h"

// Of the outputs after the end of a sequence, and of the last states of an empty one.
constexpr double kFilling = 3;

struct Model {
  cudnnRNNMode_t cell = CUDNN_LSTM;
  int layers = 2, directions = 2;
  int inputs = 3, hidden = 5, projection = 5;
  cudnnRNNBiasMode_t bias_mode = CUDNN_RNN_DOUBLE_BIAS;
  bool skips_input = false;
  double clip = 0;  // 0 for none. The cell states are read within -clip and clip / 2.
  cudnnRNNDataLayout_t layout = CUDNN_RNN_DATA_LAYOUT_SEQ_MAJOR_PACKED;
  int steps = 4;
  std::vector<int> lengths{4, 3, 3, 1};
  bool has_states = true;
  cudnnDataType_t type = CUDNN_DATA_FLOAT;

  int gates() const { return cell == CUDNN_LSTM ? 4 : cell == CUDNN_GRU ? 3 : 1; }
  int passes() const { return layers * directions; }
  int batch() const { return static_cast<int>(lengths.size()); }
  int outputs() const { return directions * projection; }

  // The matrices of a pass are numbered as in cudnnGetRNNWeightParams. An absent one has no columns.
  int matrices() const { return 2 * gates() + (projection < hidden ? 1 : 0); }
  int rows_of(int matrix) const { return matrix < 2 * gates() ? hidden : projection; }
  int columns_of(int pass, int matrix) const {
    if (matrix >= gates()) return matrix < 2 * gates() ? projection : hidden;
    return pass >= directions ? outputs() : skips_input ? 0 : inputs;
  }
  bool has_bias(int matrix) const {
    const auto alone = matrix < gates() ? CUDNN_RNN_SINGLE_INP_BIAS : CUDNN_RNN_SINGLE_REC_BIAS;
    return matrix < 2 * gates() && (bias_mode == CUDNN_RNN_DOUBLE_BIAS || bias_mode == alone);
  }

  int matrix_offset(int pass, int matrix) const {
    int offset = 0;
    for (int i = 0; i < pass * matrices() + matrix; ++i)
      offset += rows_of(i % matrices()) * columns_of(i / matrices(), i % matrices());
    return offset;
  }
  int bias_offset(int pass, int matrix) const {
    int offset = matrix_offset(passes(), 0);
    for (int i = 0; i < pass * matrices() + matrix; ++i) offset += has_bias(i % matrices()) ? hidden : 0;
    return offset;
  }
  int weight_count() const { return bias_offset(passes(), 0); }

  int running(int step) const {
    return std::count_if(lengths.begin(), lengths.end(), [&](int length) { return length > step; });
  }
  int row_of(int step, int sequence) const {
    if (layout == CUDNN_RNN_DATA_LAYOUT_BATCH_MAJOR_UNPACKED) return sequence * steps + step;
    int row = sequence;
    for (int earlier = 0; earlier < step; ++earlier)
      row += layout == CUDNN_RNN_DATA_LAYOUT_SEQ_MAJOR_PACKED ? running(earlier) : batch();
    return row;
  }
};

// `h` and `c` start as the first states, and end as the last. Rows of `y` that no sequence has stay as they are.
struct Evaluation {
  const Model& model;
  TapedValues w, x, y, h, c;

  void run() {
    for (int sequence = 0; sequence < model.batch(); ++sequence) {
      std::vector<TapedValues> vectors;
      for (int step = 0; step < model.lengths[sequence]; ++step) {
        const auto first = x.begin() + model.row_of(step, sequence) * model.inputs;
        vectors.emplace_back(first, first + model.inputs);
      }
      for (int layer = 0; layer < model.layers; ++layer) vectors = through_layer(layer, sequence, vectors);
      for (size_t step = 0; step < vectors.size(); ++step)
        std::copy(vectors[step].begin(), vectors[step].end(), &y[model.row_of(step, sequence) * model.outputs()]);
    }
  }

  std::vector<TapedValues> through_layer(int layer, int sequence, const std::vector<TapedValues>& inputs) {
    std::vector<TapedValues> outputs(inputs.size());
    for (int direction = 0; direction < model.directions; ++direction) {
      const int pass = layer * model.directions + direction, state = pass * model.batch() + sequence;
      Taped* hidden = &h[state * model.projection];
      if (inputs.empty()) {
        std::fill_n(hidden, model.projection, kFilling);
        std::fill_n(&c[state * model.hidden], model.hidden, kFilling);
      }
      for (size_t count = 0; count < inputs.size(); ++count) {
        const size_t step = direction == 0 ? count : inputs.size() - 1 - count;
        take_step(pass, inputs[step].data(), hidden, &c[state * model.hidden]);
        outputs[step].insert(outputs[step].end(), hidden, hidden + model.projection);
      }
    }
    return outputs;
  }

  Taped affine(int pass, int matrix, int row, const Taped* vector) const {
    const int columns = model.columns_of(pass, matrix), first = model.matrix_offset(pass, matrix) + row * columns;
    Taped sum = columns == 0 ? vector[row] : 0;
    for (int column = 0; column < columns; ++column) sum = sum + w[first + column] * vector[column];
    return model.has_bias(matrix) ? sum + w[model.bias_offset(pass, matrix) + row] : sum;
  }

  Taped clipped(Taped state) const {
    if (model.clip == 0) return state;
    return state.value < -model.clip ? -model.clip : state.value > model.clip / 2 ? model.clip / 2 : state;
  }

  void take_step(int pass, const Taped* input, Taped* hidden, Taped* cell) const {
    TapedValues next;
    for (int unit = 0; unit < model.hidden; ++unit) {
      const auto from_state = [&](int gate) { return affine(pass, model.gates() + gate, unit, hidden); };
      const auto sum = [&](int gate) { return affine(pass, gate, unit, input) + from_state(gate); };
      const auto open = [&](int gate) { return 1 / (1 + exp(0 - sum(gate))); };
      if (model.cell == CUDNN_LSTM) {
        cell[unit] = open(1) * clipped(cell[unit]) + open(0) * tanh(sum(2));
        next.push_back(open(3) * tanh(clipped(cell[unit])));
      } else if (model.cell == CUDNN_GRU) {
        next.push_back((1 - open(1)) * tanh(affine(pass, 2, unit, input) + open(0) * from_state(2)) +
                       open(1) * hidden[unit]);
      } else {
        next.push_back(model.cell == CUDNN_RNN_TANH ? tanh(sum(0)) : sum(0).value >= 0 ? sum(0) : 0);
      }
    }
    for (int unit = 0; unit < model.projection; ++unit)
      hidden[unit] = model.projection < model.hidden ? affine(pass, 2 * model.gates(), unit, next.data()) : next[unit];
  }
};
