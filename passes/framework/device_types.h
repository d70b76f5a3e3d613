// Constructs and infers the device types that passes assign to values.
#pragma once

#include "core/ir/device_format.h"
#include "core/rewrite/rewriter.h"

namespace passlens {

/// Returns the device type of a `host` value stored as `dtype` in `format`. `reshapeType` is ignored unless it names
/// every axis of the shape.
DeviceType makeDeviceType(const Type& host, DType dtype, Format format, std::string_view reshapeType = {});

/// Returns the device type with the dtype of `host` in DefaultFormat.
DeviceType makeDefaultDeviceType(const Type& host);

/// Returns the device type in which `value` is stored. The dtype is empty for a constant, and for a weight whose
/// storage no kernel has determined yet.
DeviceType inferStorageType(const Rewriter& graph, NodeId value);

/// Sets all inputs and outputs of `kernel`, a kernel for `call`, to `format`, and recomputes their device shapes.
void setKernelFormats(const Rewriter& graph, NodeId call, KernelSignature& kernel, const Format& format);

/// Returns true if the host can convert a weight or constant to `format` while loading it.
inline bool canConvertOnLoad(const Format& format) { return format.isBlocked() && format != Format::FractalZnLstm; }

}  // namespace passlens
