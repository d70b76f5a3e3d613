#include "app/gui/widgets/option_form.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>

#include "app/gui/widgets/labels.h"
#include "app/text/formatting.h"

namespace passlens {
namespace {

constexpr int kHintWidth = 480;

}  // namespace

OptionForm::OptionForm() {
  auto* form = new QFormLayout(this);
  form->setContentsMargins({});
  form->setVerticalSpacing(3);
}

void OptionForm::setOptions(std::span<const PassOptionSpec> options) {
  auto* form = qobject_cast<QFormLayout*>(layout());
  fields_.clear();
  while (form->rowCount() > 0) form->removeRow(0);
  for (const PassOptionSpec& option : options) {
    if (fields_.contains(option.key)) continue;
    const QString defaultValue = sanitizeText(option.defaultValue);
    QWidget* field = nullptr;
    if (option.choices.empty()) {
      auto* lineEdit = new QLineEdit(defaultValue);
      fields_[option.key] = {defaultValue, [lineEdit] { return lineEdit->text().trimmed(); }};
      field = lineEdit;
    } else {
      auto* comboBox = new QComboBox;
      for (const std::string& choice : option.choices) comboBox->addItem(sanitizeText(choice));
      comboBox->setCurrentText(defaultValue);
      fields_[option.key] = {defaultValue, [comboBox] { return comboBox->currentText(); }};
      field = comboBox;
    }
    field->setObjectName(option.key.c_str());
    form->addRow(sanitizeText(option.key), field);
    QLabel* hint = makeLabel(formatMessage(option.description), "hint");
    hint->setMinimumWidth(kHintWidth);
    form->addRow(QString(), hint);
  }
}

OptionMap OptionForm::getOptionValues() const {
  OptionMap optionValues;
  for (const auto& [key, field] : fields_) {
    if (const QString text = field.second(); text != field.first) optionValues[key] = text.toStdString();
  }
  return optionValues;
}

}  // namespace passlens
