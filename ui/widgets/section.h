#pragma once

#include "widgets/tokens.h"

#include <QAbstractButton>

namespace muster {

/// Words that show and hide something, with a chevron at the far end. It is checked while that is open.
class Disclosure : public QAbstractButton {
public:
    /// As a heading, Type::Strong, it has its chevron only while closed.
    Disclosure(std::string_view name, const QString& text, Type type = Type::Caption);

    /// Shows and hides it from now on, and remembers that between launches.
    void govern(QWidget* content, bool startsOpen);
    /// Grey words after the text, where there is room.
    void setRemark(const QString& remark);

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Type m_type;
    QString m_remark;
};

/// A heading that folds its content away. `corner` stands at its right end.
class Section : public QWidget {
public:
    Section(std::string_view name, const QString& title, QWidget* content, QWidget* corner = nullptr);

    Disclosure& title() const { return *m_title; }
    QWidget& content() const { return *m_content; }

private:
    Disclosure* m_title;
    QWidget* m_content;
};

} // namespace muster
