// Maps host element indices to offsets in a device format, and converts tensors in both directions.
#pragma once

#include "core/ir/device_format.h"
#include "sim/tensor/tensor.h"

namespace passlens::sim {

/// The element order of a device format. Every format is separable: with the host tensor viewed as a matrix, element
/// (r, c) is at device offset `rows[r] + columns[c]`. Device elements that no host element maps to are padding.
class DeviceLayout {
 public:
  /// Throws an `Error` if `format` is unknown or is incompatible with the shape `host`.
  DeviceLayout(const Format& format, const Shape& host, const FormatParameters& parameters);
  /// Returns the layout that maps the shape `host` to the shape of `device`, inferring the block size, reshape type and
  /// group count, which dumps omit. Returns `std::nullopt` if no layout matches.
  static std::optional<DeviceLayout> fromDeviceType(const DeviceType& device, const Shape& host);

  [[nodiscard]] const Shape& getHostShape() const { return hostShape_; }
  [[nodiscard]] const Shape& getDeviceShape() const { return deviceShape_; }
  [[nodiscard]] int64_t getDeviceIndex(int64_t hostIndex) const;
  /// Returns the flat host index of each device element, or -1 for padding.
  [[nodiscard]] Integers computeHostIndices() const;

  /// Converts between dense arrays and fills device padding with zeros. Throws an `Error` unless `elementBytes` is 1,
  /// 2, 4 or 8.
  void packToDevice(const void* host, void* device, size_t elementBytes) const;
  void unpackToHost(const void* device, void* host, size_t elementBytes) const;
  [[nodiscard]] Tensor packToDevice(const Tensor& host) const;
  [[nodiscard]] Tensor unpackToHost(const Tensor& device) const;

  struct Offsets {
    Integers rows;
    Integers columns;
  };

 private:
  Shape hostShape_;
  Shape deviceShape_;
  Offsets offsets_;
};

/// Returns the block size C0 of `dtype`: 32 for 8-bit integers, otherwise 16.
int64_t getBlockSize(const DType& dtype);

}  // namespace passlens::sim
