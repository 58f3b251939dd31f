#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <thread>

namespace snowdesk {

// Passes a stop request on a while later, for work that should outlast a cancel but must not hang on.
class DelayedStop {
public:
    static constexpr std::chrono::seconds delay{15};

    explicit DelayedStop(const std::stop_token& stop)
        : m_onStop(stop, [this] {
              m_timer = std::jthread([this](const std::stop_token& destroyed) { wait(destroyed); });
          })
    {
    }

    std::stop_token token() const { return m_source.get_token(); }

private:
    void wait(const std::stop_token& destroyed) const
    {
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any().wait_for(lock, destroyed, delay, [] { return false; });
        if (!destroyed.stop_requested()) {
            m_source.request_stop();
        }
    }

    std::stop_source m_source;
    std::jthread m_timer;
    std::stop_callback<std::function<void()>> m_onStop;
};

} // namespace snowdesk
