snowdesk_library(sandbox_keys PUBLIC core_base PRIVATE cpp-jwt::cpp-jwt OpenSSL::Crypto)
