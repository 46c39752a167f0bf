#pragma once

#include "state/workspace.h"

#include <QLineEdit>

namespace muster {

class Note;

/// A line whose every valid state edits the policy at once. One visit is one undo step, and
/// Ctrl+Z here is the document's undo.
class LiveEdit : public QLineEdit {
public:
    /// `apply` refuses text that it cannot use, and the reason then shows in `fault`.
    LiveEdit(Workspace& workspace, QString title, Note& fault, std::function<void(Policy&, const std::string&)> apply);

    /// Shows the policy's value, unless the user's own typing caused it.
    void follow(std::string_view value);
    /// Up and Down then add this.
    void setStep(double step) { m_step = step; }

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void commit();

    Workspace& m_workspace;
    QString m_title;
    Note& m_fault;
    std::function<void(Policy&, const std::string&)> m_apply;
    QString m_value;
    Gesture m_gesture = 0;
    double m_step = 0;
    bool m_isCommitting = false;
    bool m_hasFault = false;
};

/// A typed number in its plain spelling, where a decimal comma leaves no doubt.
std::string withDecimalPoint(const std::string& typed);

} // namespace muster
