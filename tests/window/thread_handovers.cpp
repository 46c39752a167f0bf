// Debian's Qt is not instrumented, so ThreadSanitizer cannot see it pass work between threads. The
// linker routes the two calls that do so through here, where the hand-over is announced.
#ifdef __SANITIZE_THREAD__

#include <QEvent>
#include <QThreadPool>

#include <sanitizer/tsan_interface.h>

namespace {

class AnnouncedTask : public QRunnable {
public:
    explicit AnnouncedTask(QRunnable* task) : m_task(task) { __tsan_release(this); }

    void run() override
    {
        __tsan_acquire(this);
        const std::unique_ptr<QRunnable> owned(m_task->autoDelete() ? m_task : nullptr);
        m_task->run();
    }

private:
    QRunnable* m_task;
};

char queuedCalls;

[[maybe_unused]] const bool isListening = QInternal::registerCallback(QInternal::EventNotifyCallback, [](void** data) {
    if (static_cast<QEvent*>(data[1])->type() == QEvent::MetaCall) __tsan_acquire(&queuedCalls);
    return false;
});

} // namespace

void realStart(QThreadPool*, QRunnable*, int) asm("__real_" POOL_START);
void announcedStart(QThreadPool*, QRunnable*, int) asm("__wrap_" POOL_START);
bool realInvoke(QObject*, void*, Qt::ConnectionType, void*) asm("__real_" INVOKE_METHOD);
bool announcedInvoke(QObject*, void*, Qt::ConnectionType, void*) asm("__wrap_" INVOKE_METHOD);

void announcedStart(QThreadPool* pool, QRunnable* task, int priority)
{
    realStart(pool, new AnnouncedTask(task), priority);
}

bool announcedInvoke(QObject* receiver, void* call, Qt::ConnectionType type, void* result)
{
    __tsan_release(&queuedCalls);
    return realInvoke(receiver, call, type, result);
}

/// What Qt, its GLib event loop and the C library's time zone allocate, copy and free under their own locks.
extern "C" const char* __tsan_default_suppressions()
{
    return "called_from_lib:libQt6Core.so.6\ncalled_from_lib:libQt6Gui.so.6\ncalled_from_lib:libQt6Test.so.6\n"
           "called_from_lib:libglib-2.0.so.0\nrace:tzset_internal\n";
}

#endif
