#pragma once

#include <QWidget>

namespace muster {

/// These start in the folder last used, and give nothing where the user cancels.
QStringList askForFiles(QWidget* parent, const QString& title, const QString& filter);
QString askForFile(QWidget* parent, const QString& title, const QString& filter);
QString askForFolder(QWidget* parent, const QString& title);
/// A name typed without an ending gets that of `suggestion`.
QString askWhereToSave(QWidget* parent, const QString& title, const QString& suggestion);

void saySaved(QWidget* parent, const QString& path);

/// Writes atomically. False, after showing why, where that fails.
bool saveOrSay(QWidget* parent, const QString& path, std::string_view bytes);

} // namespace muster
