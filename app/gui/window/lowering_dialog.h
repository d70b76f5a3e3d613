// The dialog that selects the passes of the Ascend pipeline and their options.
#pragma once

#include "app/analysis/passes/lowering.h"
#include "app/gui/widgets/option_form.h"
#include "app/gui/widgets/validating_dialog.h"

class QTreeWidget;

namespace passlens {

class LoweringDialog : public ValidatingDialog {
  Q_OBJECT

 public:
  explicit LoweringDialog(QWidget* parent);

  [[nodiscard]] PipelineOptions getPipelineOptions() const;
  void disableStage(const std::string& label);

 private:
  void validateInput() const override { std::ignore = getPipelineOptions().makePipeline(); }

  QTreeWidget* stageTree_;
  OptionForm* optionForm_;
};

}  // namespace passlens
