#include "widgets/section.h"

#include "state/preferences.h"
#include "widgets/parts.h"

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

    const QString key = qs(name);
    const auto setOpen = [=](bool isOpen) {
        heading->setText(qs(isOpen ? "\u25be " : "\u25b8 ") + title);
        content->setVisible(isOpen);
    };
    const QVariant wasOpen = remembered(Preference::SectionOpen, key);
    setOpen(wasOpen.isValid() ? wasOpen.toBool() : startsOpen);
    QObject::connect(heading, &QToolButton::clicked, whole, [=] {
        remember(Preference::SectionOpen, content->isHidden(), key);
        setOpen(content->isHidden());
    });
    return whole;
}

} // namespace muster
