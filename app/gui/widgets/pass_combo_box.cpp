#include "app/gui/widgets/pass_combo_box.h"

#include "app/text/formatting.h"
#include "passes/built_in_passes.h"

namespace passlens {

PassComboBox::PassComboBox() {
  for (const Pass& builtInPass : getBuiltInPassRegistry().getPasses()) addItem(sanitizeText(builtInPass.name));
  model()->sort(0);
  setPass(getBuiltInPassRegistry().getPasses().front());
  setMaxVisibleItems(24);
  setAccessibleName(formatMessage(makeMessage("Pass")));
}

const Pass& PassComboBox::getPass() const { return getBuiltInPassRegistry().getPass(currentText().toStdString()); }

void PassComboBox::setPass(const Pass& pass) { setCurrentText(sanitizeText(pass.name)); }

}  // namespace passlens
