#pragma once

#include "state/offer_view.h"

#include <QWidget>

class QCompleter;
class QLineEdit;
class QPushButton;
class QStringListModel;

namespace muster {

class Note;

/// Completes fields, operators and values, checks as the user types, and keeps a history.
class FilterBar : public QWidget {
public:
    FilterBar(Workspace& workspace, OfferView& view);

    void startTyping();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void suggest();
    void complete(const QString& suggestion);
    void remember();
    void showVerdict();
    void underline(const QueryError* fault);

    OfferView& m_view;
    QLineEdit* m_edit;
    QAction* m_faultIcon;
    QPushButton* m_makeConstraint;
    QPushButton* m_showAll;
    Note* m_fault;
    Note* m_hint;
    QStringListModel* m_suggestions;
    QCompleter* m_completer;
    qsizetype m_wordStart = 0;
};

} // namespace muster
