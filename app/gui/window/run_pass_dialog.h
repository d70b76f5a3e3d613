// The dialog that selects a built-in pass and its options.
#pragma once

#include "app/gui/widgets/option_form.h"
#include "app/gui/widgets/pass_combo_box.h"
#include "app/gui/widgets/validating_dialog.h"

namespace passlens {

class RunPassDialog : public ValidatingDialog {
  Q_OBJECT

 public:
  explicit RunPassDialog(QWidget* parent);

  /// Opens the dialog for the step `stepName`. Selects `suggestedPass`, or keeps the previous selection if it is null.
  void openForStep(const std::string& stepName, const Pass* suggestedPass);

  [[nodiscard]] const Pass& getPass() const { return passComboBox_->getPass(); }
  [[nodiscard]] OptionMap getOptionValues() const { return optionForm_->getOptionValues(); }

 private:
  void validateInput() const override;

  PassComboBox* passComboBox_;
  OptionForm* optionForm_;
};

}  // namespace passlens
