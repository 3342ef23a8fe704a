# CMake takes one word for the archiver, and zig's is two.
set(CMAKE_C_CREATE_STATIC_LIBRARY "\"${ZIG}\" ar rcs <TARGET> <OBJECTS>")
