// Restores the operator descriptors that `ge_onnx` files flatten into attributes.
#pragma once

#include "engine.pb.h"

namespace passlens::graph_engine {

schema::engine::Model unflattenOnnxModel(const schema::engine::OnnxModel& flat);

}  // namespace passlens::graph_engine
