#pragma once

#include <QSplitter>

#include <functional>

namespace muster {

/// A splitter that remembers where the user left it.
class Splitter : public QSplitter {
public:
    /// `usualSizes` shares out its whole length, until the user moves it and after Reset Layout.
    Splitter(std::string_view name, Qt::Orientation direction, std::function<QList<int>(int length)> usualSizes);

    /// Every one in the window.
    static void resetAll(QWidget& window);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    void arrange();

    std::function<QList<int>(int)> m_usualSizes;
    bool m_isMoved = false;
};

/// F6 then stops here, at its focus proxy if it has one.
void markAsPane(QWidget* pane);
/// To the next pane on show, or with -1 the one before.
void focusNextPane(QWidget& window, int step);

} // namespace muster
