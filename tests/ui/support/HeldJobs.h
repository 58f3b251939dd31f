#pragma once

#include "core/base/Async.h"

#include <future>

namespace snowdesk::test {

// Keeps background jobs from starting while it lives, so that work which is over at once can be cancelled.
class HeldJobs {
public:
    HeldJobs()
    {
        jobPool().waitForDone();
        jobPool().setMaxThreadCount(1);
        jobPool().start([released = m_release.get_future().share()] { released.wait(); });
    }

    ~HeldJobs()
    {
        m_release.set_value();
        jobPool().setMaxThreadCount(m_usualThreads);
    }

    Q_DISABLE_COPY_MOVE(HeldJobs)

private:
    int m_usualThreads = jobPool().maxThreadCount();
    std::promise<void> m_release;
};

} // namespace snowdesk::test
