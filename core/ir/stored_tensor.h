// A tensor's exact bytes, as stored in a model file or a tensor file.
#pragma once

#include <string>

#include "core/ir/type.h"

namespace passlens {

struct StoredTensor {
  DType dtype;
  Shape shape;
  std::string bytes;  ///< Dense, row-major and little-endian.
};

}  // namespace passlens
