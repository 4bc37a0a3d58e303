find_package(clpp REQUIRED COMPONENTS compiled)

add_executable(program program.cpp)
target_link_libraries(program PRIVATE counter clpp::compiled)
