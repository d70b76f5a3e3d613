// A dialog that stays open and shows an error while its input is invalid.
#pragma once

#include <QDialog>

#include "core/support/message.h"

class QLabel;

namespace passlens {

class ValidatingDialog : public QDialog {
  Q_OBJECT

 public:
  void accept() override;

 protected:
  /// `acceptButtonText` replaces the label of the OK button.
  ValidatingDialog(QWidget* parent, const Message& acceptButtonText);

  void addContent(QWidget* widget);

  void showEvent(QShowEvent* event) override;

 private:
  /// Throws an `Error` if the input is invalid.
  virtual void validateInput() const = 0;

  QLabel* warningLabel_;
};

}  // namespace passlens
