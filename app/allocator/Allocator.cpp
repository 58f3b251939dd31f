// glibc's allocator keeps what a large edit frees, a third of the process at 100,000 objects, and makes the
// window wait for its workers' locks. jemalloc does neither, and with this gives pages back within a moment.
extern "C" const char* const malloc_conf; // NOLINT(readability-identifier-naming): jemalloc's name
const char* const malloc_conf =
    "narenas:2,background_thread:true,max_background_threads:1,dirty_decay_ms:100,muzzy_decay_ms:0";
