#pragma once

#include <QTextBrowser>

#include <functional>
#include <string_view>

namespace muster {

/// Markup in which all outside text is escaped.
class Prose {
public:
    static QString text(std::string_view plain);
    static QString strong(std::string_view plain);
    static QString faint(std::string_view plain);
    static QString alarming(std::string_view plain);

    void paragraph(const QString& markup);

private:
    friend class ProseView;

    QString m_markup;
};

/// Shows what `write` puts down, anew on `rewrite` and when the theme changes, keeping its scroll position.
class ProseView : public QTextBrowser {
public:
    explicit ProseView(std::function<void(Prose&)> write);
    /// Several calls in one turn of the event loop write once.
    void rewrite();

protected:
    /// With a frame while it has the focus, which must not scroll with the text.
    void paintEvent(QPaintEvent* event) override;
    void scrollContentsBy(int across, int down) override;
    bool event(QEvent* event) override;

private:
    void writeNow();

    std::function<void(Prose&)> m_write;
    Prose m_prose;
    bool m_isDue = false;
};

} // namespace muster
