// glibc's allocator keeps what workers free and makes the window wait for their locks, so at 100,000 objects
// the window passes 1 GB and blocks for over 100 ms. Fewer arenas made the blocks longer.
extern "C" const char* const malloc_conf; // NOLINT(readability-identifier-naming): jemalloc's name
const char* const malloc_conf =
    "narenas:2,background_thread:true,max_background_threads:1,dirty_decay_ms:100,muzzy_decay_ms:0";
