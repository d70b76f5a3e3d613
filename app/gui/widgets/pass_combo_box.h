// A combo box of the built-in passes, sorted by name.
#pragma once

#include <QComboBox>

#include "passes/framework/pass.h"

namespace passlens {

class PassComboBox : public QComboBox {
 public:
  PassComboBox();

  [[nodiscard]] const Pass& getPass() const;
  void setPass(const Pass& pass);
};

}  // namespace passlens
