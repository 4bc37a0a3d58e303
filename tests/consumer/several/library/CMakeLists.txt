find_package(clpp REQUIRED)

add_library(counter STATIC counter.cpp)
target_link_libraries(counter PUBLIC clpp::compiled)

install(TARGETS counter EXPORT counter)
install(EXPORT counter DESTINATION share/counter FILE counter-config.cmake)
