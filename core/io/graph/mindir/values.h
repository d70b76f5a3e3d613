// Converts MindIR attributes, tensors and types, in the layouts of all releases.
#pragma once

#include "core/ir/stored_tensor.h"
#include "core/ir/value.h"
#include "mindir.pb.h"

namespace passlens::mindir {

namespace wire = schema::mindir;

/// Converts `tensor`, moving its bytes into the result.
StoredTensor extractTensor(wire::Tensor& tensor);
TypePtr convertType(const wire::Tensor& tensor);

Value convertValue(const wire::Attribute& attribute);
/// Returns the monad type of `attribute`, or null if it is not a monad.
TypePtr findMonadType(const wire::Attribute& attribute);

/// Returns true if `attribute` is a node's output type, which MindIR stores among the attributes.
bool isOutputType(const wire::Attribute& attribute);
TypePtr convertType(const wire::Attribute& attribute);
TypePtr convertType(const wire::Input& input);

}  // namespace passlens::mindir
