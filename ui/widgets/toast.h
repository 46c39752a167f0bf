#pragma once

#include <QLabel>
#include <QTimer>

namespace muster {

/// A line of news over the foot of its window, which goes by itself.
class Toast : public QLabel {
public:
    /// A window has one, made when first needed.
    static Toast& of(QWidget& window);

    void say(const QString& message);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    explicit Toast(QWidget& window);

    QTimer m_timer;
};

} // namespace muster
