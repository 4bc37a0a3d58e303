# Programs for users to run.
add_subdirectory(clpp-info)
