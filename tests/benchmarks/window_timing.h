#pragma once

#include <QCoreApplication>
#include <QTemporaryDir>
#include <QTimer>

#include <functional>

namespace muster {

/// Keeps a timed window away from the user's own settings, cache and recovery files.
class ScratchHome : public QTemporaryDir {
public:
    ScratchHome()
    {
        for (const char* name : {"XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME"})
            qputenv(name, QFile::encodeName(path()));
    }
};

inline void waitUntil(const std::function<bool()>& isDone)
{
    QTimer wake;
    wake.start(1);
    while (!isDone()) QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
}

} // namespace muster
