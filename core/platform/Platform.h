#pragma once

#include <QString>

#include <functional>

namespace snowdesk::platform {

// Calls `handle`, on a thread of its own, at the first Ctrl+C, SIGTERM or hang-up. The program then has a
// minute to end, and a second Ctrl+C or SIGTERM ends it at once. A closed pipe only fails the write.
void onInterrupt(std::function<void()> handle);

// A file that one holder at a time can lock, until the holder is destroyed or its process dies.
class LockableFile {
public:
    explicit LockableFile(const QString& path);
    ~LockableFile();
    Q_DISABLE_COPY_MOVE(LockableFile)

    // False only while another has it. Where nothing can be locked, as on a read-only disk, nobody waits.
    bool tryLock() const;

private:
    int m_descriptor;
};

// Lets the window go before this thread, and before those that it starts.
void lowerThreadPriority();

// What the user types is not shown. Empty when the input is not a terminal.
QString askSecretAtTerminal(const QString& prompt);

// Whether a keychain, notifications and the desktop's settings can be asked for.
bool hasDesktopServices();

} // namespace snowdesk::platform
