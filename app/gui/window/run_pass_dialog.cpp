#include "app/gui/window/run_pass_dialog.h"

#include "app/gui/widgets/labels.h"
#include "app/text/formatting.h"

namespace passlens {

RunPassDialog::RunPassDialog(QWidget* parent)
    : ValidatingDialog(parent, makeMessage("Run")), passComboBox_(new PassComboBox), optionForm_(new OptionForm) {
  QLabel* summaryLabel = makeLabel({}, "caption");
  for (QWidget* widget : std::initializer_list<QWidget*>{passComboBox_, summaryLabel, optionForm_}) addContent(widget);
  const auto updatePassDetails = [this, summaryLabel] {
    summaryLabel->setText(formatMessage(getPass().summary));
    optionForm_->setOptions(getPass().optionSpecs);
  };
  connect(passComboBox_, &QComboBox::currentIndexChanged, this, updatePassDetails);
  updatePassDetails();
}

void RunPassDialog::openForStep(const std::string& stepName, const Pass* suggestedPass) {
  setWindowTitle(formatMessage(makeMessage("Run a pass on the graph after %1", stepName)));
  if (suggestedPass != nullptr) passComboBox_->setPass(*suggestedPass);
  open();
}

void RunPassDialog::validateInput() const { validatePassOptions(std::array{&getPass()}, getOptionValues()); }

}  // namespace passlens
