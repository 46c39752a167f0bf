#pragma once

#include "formats/io/qt_text.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QTableView>
#include <QToolButton>

namespace muster {

/// Gives a widget the name that tests find it by and the one that screen readers say.
template <typename Widget>
Widget* named(Widget* widget, std::string_view objectName, const QString& spokenName)
{
    widget->setObjectName(qs(objectName));
    widget->setAccessibleName(spokenName);
    return widget;
}

template <typename Widget>
Widget* selfDeleting(Widget* widget, std::string_view objectName)
{
    widget->setObjectName(qs(objectName));
    widget->setAttribute(Qt::WA_DeleteOnClose);
    return widget;
}

/// Labels never read their text as markup. This one wraps, and takes no room while empty.
class Note : public QLabel {
public:
    explicit Note(QPalette::ColorRole role = QPalette::PlaceholderText, const QString& text = {});
    void say(const QString& text);
};

/// One line that is cut to fit, with the whole text as its tooltip.
class ShortLabel : public QLabel {
public:
    explicit ShortLabel(QPalette::ColorRole role = QPalette::WindowText);
    void say(const QString& text);
    const QString& whole() const { return m_whole; }

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    QString m_whole;
};

QLabel* plainLabel(const QString& text, QWidget* buddy = nullptr);
/// For a menu or button, where `&` would mark a shortcut.
QString withoutMnemonic(std::string_view text);

QPushButton* pushButton(std::string_view name, const QString& text, QObject* context,
                        const std::function<void()>& clicked);
QToolButton* flatButton(std::string_view name, const QString& text, const QString& spokenName);
/// It does not widen to its longest item, and ignores the wheel unless it has the focus.
QComboBox* comboBox(std::string_view name, const QString& spokenName);
/// Keeps the list as it is where the items are the same, so an open one is not disturbed.
void setItems(QComboBox& box, const QStringList& items);

/// It deletes itself once closed.
QMenu* popupMenu(QWidget* parent);

void configureTable(QTableView& view);
QTableView* tableView(std::string_view name, const QString& spokenName);

/// A null widget is a stretch.
QHBoxLayout* row(std::initializer_list<QWidget*> widgets);
QVBoxLayout* column(QWidget* parent, int margin = 0);

/// For a few seconds, over the foot of the window that the widget belongs to.
void showNews(QWidget* widget, const QString& message);

/// A sheet over the parent's window; it does not wait for the answer.
void showError(QWidget* parent, const QString& message);

/// Whether its window has the height for roomy rows.
bool isTall(const QWidget& part);

} // namespace muster
