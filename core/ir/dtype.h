// The element type of a tensor or scalar.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace passlens {

/// A numeric type from a fixed table, or any other type name that a dump prints, such as `UMonad` or `Func`.
class DType {
 public:
  /// Unscoped, so that `DType::Float16` converts to a `DType` and compares with one.
  enum Kind : uint8_t {
    Unknown,
    Bool,
    Int8,
    Int16,
    Int32,
    Int64,
    UInt8,
    UInt16,
    UInt32,
    UInt64,
    Float16,
    BFloat16,
    Float32,
    Float64,
    Complex64,
    Complex128,
  };

  /// Creates an empty dtype, which is `Unknown` and has no name.
  DType() = default;
  DType(Kind kind) : kind_(kind) {}  // NOLINT(google-explicit-constructor)

  /// Returns the dtype that a dump prints as `name`, such as `Float16` or `F16`. Any other `name` is kept as `Unknown`.
  static DType fromName(std::string_view name);
  /// Like `fromName`, but returns `std::nullopt` unless `name` is a numeric dtype. Does not allocate.
  static std::optional<DType> findByName(std::string_view name);
  /// Returns the numeric dtype that a user wrote as `Float16`, `F16` or `f16`, or `std::nullopt`.
  static std::optional<DType> parse(std::string_view text);
  /// Returns the dtype with MindSpore's type id `id`, such as `Float16` for 42, or `std::nullopt`.
  static std::optional<DType> findByTypeId(int64_t id);
  /// Returns the dtype with NumPy's name `name`, such as `Float16` for `<f2`, or `std::nullopt`.
  static std::optional<DType> findByNumpyName(std::string_view name);

  [[nodiscard]] Kind getKind() const { return kind_; }
  [[nodiscard]] bool empty() const { return kind_ == Unknown && !unknownName_; }
  [[nodiscard]] bool isNumeric() const { return kind_ != Unknown; }
  /// Also returns true for an `Unknown` dtype whose name contains `Float`, such as `Float8E4M3FN`.
  [[nodiscard]] bool isFloatingPoint() const;

  /// Returns MindSpore's name, such as `Float16`, or the printed name of an `Unknown` dtype.
  [[nodiscard]] std::string_view getName() const;
  /// Returns the compact name, such as `f16`, or the printed name of an `Unknown` dtype.
  [[nodiscard]] std::string_view getDisplayName() const;
  /// Returns the name in typed literals, such as `F16` in `F16(0.5)`. Returns an empty view if the dtype is `Unknown`.
  [[nodiscard]] std::string_view getAbbreviation() const;
  /// Returns NumPy's name, such as `<f2`, or an empty view if NumPy has no such type.
  [[nodiscard]] std::string_view getNumpyName() const;
  /// Returns the size of one element, or 0 if the dtype is `Unknown`.
  [[nodiscard]] size_t getByteSize() const;

  bool operator==(Kind kind) const { return kind_ == kind; }
  bool operator==(const DType& other) const {
    return kind_ == other.kind_ && (kind_ != Unknown || getName() == other.getName());
  }

 private:
  Kind kind_ = Unknown;
  std::shared_ptr<const std::string> unknownName_;
};

}  // namespace passlens
