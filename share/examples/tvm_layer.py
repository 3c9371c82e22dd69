"""A dense layer with a tanh, which TVM compiles through CUDA source and through PTX.

pip install apache-tvm 'cuda-bindings<13'
cocl --run-with-toolkit python tvm_layer.py
"""

import numpy as np  # type: ignore
import tvm  # type: ignore
from tvm import te

SIZE = 128

inputs = te.placeholder((SIZE, SIZE), name="inputs")
weights = te.placeholder((SIZE, SIZE), name="weights")
k = te.reduce_axis((0, SIZE), name="k")
product = te.compute((SIZE, SIZE), lambda i, j: te.sum(inputs[i, k] * weights[k, j], axis=k), name="product")
outputs = te.compute((SIZE, SIZE), lambda i, j: te.tanh(product[i, j]), name="outputs")

# A block for each row, and a thread for each of its elements.
schedule = tvm.s_tir.Schedule(te.create_prim_func([inputs, weights, outputs]))
for name in ("product", "outputs"):
    row, column, *_ = schedule.get_loops(schedule.get_sblock(name))
    schedule.bind(row, "blockIdx.x")
    schedule.bind(column, "threadIdx.x")

device = tvm.cuda()
assert device.exist, "TVM finds no device. Run this under `cocl --run-with-toolkit`."
x, w = np.random.default_rng(0).uniform(-0.5, 0.5, (2, SIZE, SIZE)).astype("float32")
for target in ({"kind": "cuda", "arch": "sm_80"}, {"kind": "nvptx", "mcpu": "sm_80"}):
    layer = tvm.compile(schedule.mod, target=tvm.target.Target(target, host="llvm"))
    y = tvm.runtime.empty((SIZE, SIZE), "float32", device)
    layer(tvm.runtime.tensor(x, device), tvm.runtime.tensor(w, device), y)
    np.testing.assert_allclose(y.numpy(), np.tanh(x @ w), atol=1e-4)
    print(f"{target['kind']}: matches NumPy")
