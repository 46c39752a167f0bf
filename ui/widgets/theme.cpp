#include "widgets/theme.h"

#include "widgets/style.h"

#include <QApplication>
#include <QToolTip>
#include <QWidget>

namespace muster {
namespace {

constexpr const char* lookProperty = "look";

QPalette paletteOf(const Colours& ours)
{
    QPalette palette(ours.button, ours.panel);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText,
                            QPalette::HighlightedText}) {
        palette.setColor(role, ours.text);
        palette.setColor(QPalette::Disabled, role, ours.disabled);
    }
    palette.setColor(QPalette::Base, ours.surface);
    palette.setColor(QPalette::ToolTipBase, ours.surface);
    palette.setColor(QPalette::AlternateBase, ours.header);
    palette.setColor(QPalette::PlaceholderText, ours.secondary);
    palette.setColor(QPalette::Highlight, ours.selection);
    palette.setColor(QPalette::Mid, ours.divider);
    palette.setColor(QPalette::Link, ours.link);
    // Messages of error take this role, so they follow a change of theme.
    palette.setColor(QPalette::BrightText, ours.error);
    return palette;
}

} // namespace

void applyTheme(ThemeChoice choice)
{
    static const bool systemIsDark = &colours() == &coloursFor(true);
    if (!dynamic_cast<Style*>(QApplication::style())) {
        QApplication::setStyle(new Style);
        QApplication::setFont(fontOf(Type::Body));
        for (const char* kind : {"QPushButton", "QToolButton", "QTabBar"})
            QApplication::setFont(fontOf(Type::Medium), kind);
        QFont header = fontOf(Type::Caption);
        header.setWeight(QFont::Medium);
        QApplication::setFont(header, "QHeaderView");
        QToolTip::setFont(fontOf(Type::Caption));
    }
    const Colours& ours = coloursFor(choice == ThemeChoice::System ? systemIsDark : choice == ThemeChoice::Dark);
    QPalette palette = paletteOf(ours);
    QApplication::setPalette(palette);
    QToolTip::setPalette(palette);
    // A row's tint is too faint for a few selected letters.
    palette.setColor(QPalette::Highlight, mixed(ours.surface, ours.primary, 0.3F));
    for (const char* kind : {"QLineEdit", "QTextEdit", "QPlainTextEdit"}) QApplication::setPalette(palette, kind);
}

void setLook(QWidget* button, Look look)
{
    button->setProperty(lookProperty, static_cast<int>(look));
    if (look == Look::Small || look == Look::Link || look == Look::Quiet || look == Look::Chip) {
        QFont font = fontOf(Type::Caption);
        font.setWeight(look == Look::Quiet ? QFont::Normal : QFont::Medium);
        button->setFont(font);
    }
    button->updateGeometry();
    button->update();
}

Look lookOf(const QWidget* button)
{
    return button ? static_cast<Look>(button->property(lookProperty).toInt()) : Look::Plain;
}

} // namespace muster
