cocl_add_library(dnn
  LINK_NAMES cudnn cudnn_ops_infer cudnn_ops_train cudnn_cnn_infer cudnn_cnn_train cudnn_adv_infer cudnn_adv_train
  SOURCES unsupported.cpp callback.cpp normalization.cpp tensor_transform.cpp uploaded.cu divisive_norm.cu im2col.cu
          rnn.cpp rnn_descriptors.cpp rnn_network.cpp rnn_passes.cpp rnn_batch.cu rnn_cells.cu
          ctc_loss.cu spatial_transformer.cu
          status.cpp handle.cpp tensor.cpp descriptors.cpp walk.cpp windows.cpp convolution.cpp algorithms.cpp
          tensor_ops.cu reduction.cu activation.cu softmax.cu batch_norm.cu pooling.cu response_norm.cu dropout.cu
          direct_convolution.cu implicit/passes.cpp implicit/view.cpp implicit/packing.cu implicit/matrices.cpp
          implicit/bfloat16.cu implicit/double.cu
          implicit/float.cu implicit/half.cu implicit/tf32.cu
  LIBRARIES cocl_blas)
toolkit_soname(cocl_dnn libcudnn.so.8)
