#pragma once

#include "state/workspace.h"

#include <QWidget>

class QCheckBox;
class QToolButton;
class QVBoxLayout;

namespace muster {

class Note;
class ShortLabel;

/// The frame that constraints and rules share: a switch, a title line, what it costs, and a body that folds.
class Card : public QWidget {
public:
    /// Shows the policy's present state, without disturbing what the user is typing.
    virtual void follow() = 0;
    void open();

protected:
    Card(Workspace& workspace, Lever::Kind kind, std::size_t index);

    void assemble(QWidget* title, QWidget* body);
    void setOpen(bool isOpen);
    void setSwitch(bool isOn);
    void setBodyUsable(bool isUsable);
    /// The price is added once it is known.
    void setSummary(const QString& summary, const QString& explanation);
    Workspace& workspace() const { return m_workspace; }
    std::size_t index() const { return m_index; }
    Note& fault() const { return *m_fault; }

private:
    void refresh();

    Workspace& m_workspace;
    Lever::Kind m_kind;
    std::size_t m_index;
    QCheckBox* m_switch;
    QToolButton* m_fold;
    ShortLabel* m_summary;
    Note* m_fault;
    QWidget* m_body = nullptr;
    QString m_summaryText;
    QString m_explanation;
    bool m_isOpen = false;
    bool m_isBodyUsable = true;
};

/// Keeps one card for each of a policy's constraints or rules.
class CardList : public QWidget {
public:
    CardList(Workspace& workspace, std::function<std::size_t()> count, std::function<Card*(std::size_t)> make,
             QToolButton* addButton);

    const std::vector<Card*>& cards() const { return m_cards; }

private:
    void follow();

    std::function<std::size_t()> m_count;
    std::function<Card*(std::size_t)> m_make;
    QVBoxLayout* m_layout;
    QToolButton* m_addButton;
    std::vector<Card*> m_cards;
};

} // namespace muster
