cocl_add_library(dnn
  LINK_NAMES cudnn cudnn_ops_infer cudnn_ops_train cudnn_cnn_infer cudnn_cnn_train cudnn_adv_infer cudnn_adv_train
  SOURCES unsupported.cpp
          status.cpp handle.cpp tensor.cpp descriptors.cpp walk.cpp windows.cpp convolution.cpp algorithms.cpp
          tensor_ops.cu reduction.cu activation.cu softmax.cu batch_norm.cu pooling.cu response_norm.cu dropout.cu
          convolution_kernels.cu
  LIBRARIES cocl_blas)
toolkit_soname(cocl_dnn libcudnn.so.8)
