# A user's project. With IRKIT_URL it fetches irkit, and otherwise it finds an installed one.
cmake_minimum_required(VERSION 3.25)
project(consumer C)

if(IRKIT_URL)
  include(FetchContent)
  FetchContent_Declare(irkit GIT_REPOSITORY "${IRKIT_URL}" GIT_TAG main)
  FetchContent_MakeAvailable(irkit)
else()
  find_package(irkit 0.1 REQUIRED)
endif()

foreach(library irkit static)
  add_executable(with_${library} convert.c)
  target_link_libraries(with_${library} PRIVATE irkit::${library})
endforeach()

add_executable(quantize quantize.c)
target_link_libraries(quantize PRIVATE irkit::irkit m)
