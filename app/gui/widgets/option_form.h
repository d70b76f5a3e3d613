// A form with a field for each option of one or more passes.
#pragma once

#include <functional>
#include <map>

#include <QWidget>

#include "passes/framework/pass_options.h"

namespace passlens {

class OptionForm : public QWidget {
 public:
  OptionForm();

  /// Replaces the fields with those of `options`. Options with the same key share one field.
  void setOptions(std::span<const PassOptionSpec> options);
  /// Returns the values that differ from their defaults.
  [[nodiscard]] OptionMap getOptionValues() const;

 private:
  /// The default value and a getter, by key.
  std::map<std::string, std::pair<QString, std::function<QString()>>> fields_;
};

}  // namespace passlens
