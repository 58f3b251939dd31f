snowdesk_library(core_streaming MOC PUBLIC core_account Qt6::Network PRIVATE cpp-jwt::cpp-jwt OpenSSL::Crypto)
