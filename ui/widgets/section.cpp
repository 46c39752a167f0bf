#include "widgets/section.h"

#include "widgets/parts.h"

#include <QSettings>

namespace muster {

QWidget* section(std::string_view name, const QString& title, QWidget* content, bool startsOpen, bool isMinor)
{
    auto* whole = new QWidget;
    QToolButton* heading = flatButton("section-" + std::string(name), {}, title);
    QFont font = heading->font();
    font.setBold(!isMinor);
    heading->setFont(font);
    heading->setToolTip({});
    QVBoxLayout* layout = column(whole);
    layout->setSpacing(0);
    layout->addWidget(heading);
    layout->addWidget(content);

    const QString key = qs("sections/") + qs(name);
    const auto setOpen = [=](bool isOpen) {
        heading->setText(qs(isOpen ? "\u25be " : "\u25b8 ") + title);
        content->setVisible(isOpen);
    };
    setOpen(QSettings().value(key, startsOpen).toBool());
    QObject::connect(heading, &QToolButton::clicked, whole, [=] {
        QSettings().setValue(key, content->isHidden());
        setOpen(content->isHidden());
    });
    return whole;
}

} // namespace muster
