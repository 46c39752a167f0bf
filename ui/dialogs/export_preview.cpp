#include "dialogs/export_preview.h"

#include "widgets/parts.h"
#include "widgets/tokens.h"

#include <QComboBox>
#include <QFontDatabase>
#include <QImage>
#include <QPainter>
#include <QPlainTextEdit>
#include <QRegularExpression>
#include <QSignalBlocker>
#include <QSvgRenderer>
#include <QTextBrowser>
#include <QUrl>

namespace muster {
namespace {

constexpr std::size_t mostBytes = 60'000;

QImage drawn(const QString& svg)
{
    constexpr int sharpness = 2;
    QSvgRenderer renderer(svg.toUtf8());
    QImage image(renderer.defaultSize() * sharpness, QImage::Format_RGB32);
    image.fill(Qt::white);
    QPainter painter(&image);
    renderer.render(&painter);
    painter.end();
    image.setDevicePixelRatio(sharpness);
    return image;
}

} // namespace

ExportPreview::ExportPreview()
    : m_names(comboBox("preview-file", tr("File"))), m_text(named(new QPlainTextEdit, "preview", tr("Preview"))),
      m_page(named(new QTextBrowser, "preview-page", tr("Preview")))
{
    m_names->setFixedWidth(scaled(320));
    m_text->setReadOnly(true);
    m_text->setLineWrapMode(QPlainTextEdit::NoWrap);
    m_text->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    m_page->setOpenLinks(false);
    m_page->document()->setDocumentMargin(scaled(space::padding));
    QVBoxLayout* layout = column(this);
    layout->addWidget(m_names);
    layout->addWidget(m_text, 1);
    layout->addWidget(m_page, 1);
    connect(m_names, &QComboBox::currentIndexChanged, this, &ExportPreview::showFile);
}

void ExportPreview::showNothing(const QString& why)
{
    showFiles({ExportedFile()});
    m_text->setPlaceholderText(why);
}

void ExportPreview::showFiles(std::vector<ExportedFile> files)
{
    m_files = std::move(files);
    const QSignalBlocker quiet(m_names);
    m_names->clear();
    for (const ExportedFile& file : m_files) m_names->addItem(qs(file.name));
    // The tables only go with what is launched.
    const auto first =
        std::ranges::find_if(m_files, [](const ExportedFile& file) { return !file.name.ends_with(".csv"); });
    if (first != m_files.end()) m_names->setCurrentIndex(static_cast<int>(first - m_files.begin()));
    m_names->setVisible(m_files.size() > 1);
    m_page->hide();
    m_text->show();
    showFile();
}

const ExportedFile& ExportPreview::shownFile() const { return m_files[std::max(0, m_names->currentIndex())]; }

void ExportPreview::showFile()
{
    const std::string& bytes = shownFile().bytes;
    m_text->setPlainText(
        qs(bytes.substr(0, mostBytes)) +
        (bytes.size() > mostBytes ? tr("\n\u2026 the preview ends here; Copy and Save give all of it") : QString()));
}

void ExportPreview::showPage(const std::string& html)
{
    // Rich text knows neither of these. All outside text in the page is escaped, so these tags are our own.
    static const QRegularExpression folded(qs("<details>.*</details>"), QRegularExpression::DotMatchesEverythingOption);
    static const QRegularExpression chart(qs("<svg .*?</svg>"));
    QString markup = qs(html).remove(folded);
    m_page->clear();
    int number = 0;
    for (QRegularExpressionMatch found = chart.match(markup); found.hasMatch(); found = chart.match(markup)) {
        const QString name = qs("chart:%1").arg(++number);
        m_page->document()->addResource(QTextDocument::ImageResource, QUrl(name), drawn(found.captured()));
        markup.replace(found.capturedStart(), found.capturedLength(), qs("<img src=\"%1\">").arg(name));
    }
    m_page->setHtml(markup);
    m_names->hide();
    m_text->hide();
    m_page->show();
}

} // namespace muster
