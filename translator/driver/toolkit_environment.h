// The environment of --run-with-toolkit.
#pragma once

namespace cocl::driver {

// Sets the variables by which builds and the loader find a CUDA toolkit, so that they find cocl's.
void pointEnvironmentAtToolkit();

}  // namespace cocl::driver
