// The memory layout of a tensor on a device.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace passlens {

/// A device format from a fixed table, or any other format name that a dump prints.
class Format {
 public:
  /// Unscoped, so that `Format::NC1HWC0` converts to a `Format` and compares with one.
  enum Kind : uint8_t {
    Unknown,
    Default,
    ND,
    NCHW,
    NCDHW,
    NHWC,
    HWCN,
    CHWN,
    ChannelLast,
    NDHWC,
    DHWCN,
    DHWNC,
    NC1HWC0,
    NC1HWC0C04,
    NDC1HWC0,
    C1HWNCoC0,
    FractalZ,
    FractalZC04,
    FractalZ3D,
    FractalNz,
    FractalZnLstm,
    FractalZnRnn,
    NdRnnBias,
  };

  /// Creates an empty format, which is `Unknown` and has no name.
  Format() = default;
  Format(Kind kind) : kind_(kind) {}  // NOLINT(google-explicit-constructor)

  /// Returns the format that a dump prints as `name`. `FracZ` is `FractalZ`, and any other unlisted `name` is
  /// `Unknown`.
  static Format fromName(std::string_view name);

  [[nodiscard]] Kind getKind() const { return kind_; }
  [[nodiscard]] bool empty() const { return kind_ == Unknown && !printedName_; }
  /// Returns true if the format keeps the host's element order: `Default`, `ND`, `NCHW` or `NCDHW`.
  [[nodiscard]] bool isHostOrder() const;
  /// Returns true if the format splits axes into blocks, so that only kernels written for it can read it.
  [[nodiscard]] bool isBlocked() const;

  /// Returns the name as it was given to `fromName`, which may be a former name such as `FracZ`.
  [[nodiscard]] std::string_view getName() const;
  /// Returns MindSpore's current name, such as `FRACTAL_Z`, or the printed name of an `Unknown` format.
  [[nodiscard]] std::string_view getCanonicalName() const;

  bool operator==(Kind kind) const { return kind_ == kind; }
  /// Ignores the spelling of a known format.
  bool operator==(const Format& other) const {
    return kind_ == other.kind_ && (kind_ != Unknown || getName() == other.getName());
  }

 private:
  Kind kind_ = Unknown;
  std::shared_ptr<const std::string> printedName_;  ///< Null if the name is the canonical one.
};

}  // namespace passlens
