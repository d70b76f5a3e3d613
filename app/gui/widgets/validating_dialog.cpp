#include "app/gui/widgets/validating_dialog.h"

#include <QDialogButtonBox>
#include <QPushButton>
#include <QVBoxLayout>

#include "app/gui/widgets/labels.h"
#include "app/text/formatting.h"

namespace passlens {

ValidatingDialog::ValidatingDialog(QWidget* parent, const Message& acceptButtonText)
    : QDialog(parent), warningLabel_(makeLabel({}, "warning")) {
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
  buttons->button(QDialogButtonBox::Ok)->setText(formatMessage(acceptButtonText));
  auto* columnLayout = new QVBoxLayout(this);
  columnLayout->setSizeConstraint(QLayout::SetFixedSize);
  columnLayout->setSpacing(12);
  columnLayout->addWidget(warningLabel_);
  columnLayout->addWidget(buttons);
  connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

void ValidatingDialog::addContent(QWidget* widget) {
  auto* columnLayout = qobject_cast<QVBoxLayout*>(layout());
  columnLayout->insertWidget(columnLayout->indexOf(warningLabel_), widget);
}

void ValidatingDialog::showEvent(QShowEvent* event) {
  warningLabel_->hide();
  QDialog::showEvent(event);
}

void ValidatingDialog::accept() {
  try {
    validateInput();
    QDialog::accept();
  } catch (const Error& error) {
    warningLabel_->setText(formatDiagnostic(error.getDiagnostic()));
    warningLabel_->show();
  }
}

}  // namespace passlens
