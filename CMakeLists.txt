# For FetchContent and add_subdirectory: builds the optimised library with Cargo, and defines bolide::bolide.
cmake_minimum_required(VERSION 3.16...3.30)
project(bolide LANGUAGES NONE)

option(BOLIDE_STATIC "Make bolide::bolide the static library" OFF)
set(BOLIDE_RUST_TARGET "" CACHE STRING "Rust's target, such as aarch64-unknown-linux-gnu. By default it is the toolchain's")
find_program(BOLIDE_CARGO cargo HINTS "$ENV{CARGO_HOME}/bin" "$ENV{HOME}/.cargo/bin" "$ENV{USERPROFILE}/.cargo/bin"
             NO_CMAKE_FIND_ROOT_PATH)
if(NOT BOLIDE_CARGO)
  message(FATAL_ERROR "Building Bolide needs Rust's cargo. Install Rust, or use a built SDK with find_package(bolide).")
endif()

include(cmake/bolide-toolchain.cmake)
set(targets "${BOLIDE_RUST_TARGET}")
if(NOT targets)
  bolide_rust_targets(targets)
endif()

set(static libbolide.a)
set(shared libbolide.so)
set(import "")
set(kinds "cdylib,staticlib")
if(WIN32)
  set(shared bolide.dll)
  set(import libbolide.dll.a)
  if(targets MATCHES "msvc")
    set(static bolide.lib)
    set(import bolide.dll.lib)
  endif()
elseif(IOS OR EMSCRIPTEN OR (CMAKE_CROSSCOMPILING AND BOLIDE_STATIC))
  set(shared "")
  set(kinds "staticlib")
elseif(APPLE)
  set(shared libbolide.dylib)
endif()

# Cargo knows when there is nothing to do. It applies LTO only if the rlib is left out.
set(builds "${CMAKE_CURRENT_BINARY_DIR}/cargo")
set(cargo "${CMAKE_COMMAND}" -E env ${variables}
          "${BOLIDE_CARGO}" rustc --release --locked --package bolide --lib --crate-type ${kinds} --target-dir "${builds}")
set(commands COMMAND ${cargo})
set(folder "${builds}/release")
if(targets)
  message(STATUS "Bolide is built for ${targets}")
  set(commands "")
  foreach(target IN LISTS targets)
    list(APPEND commands COMMAND ${cargo} --target ${target} -- ${link_options})
    set(folder "${builds}/${target}/release")
  endforeach()
endif()

list(LENGTH targets count)
if(count GREATER 1)
  find_program(BOLIDE_LIPO NAMES lipo llvm-lipo NO_CMAKE_FIND_ROOT_PATH)
  if(NOT BOLIDE_LIPO)
    message(FATAL_ERROR "Building Bolide for several CPUs needs lipo. Set BOLIDE_LIPO to its path.")
  endif()
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/universal")
  file(MAKE_DIRECTORY "${folder}")
  foreach(name ${static} ${shared})
    list(TRANSFORM targets APPEND "/release/${name}" OUTPUT_VARIABLE slices)
    list(TRANSFORM slices PREPEND "${builds}/")
    # Through a copy that is made only on a change, so that the game is not linked again in each build.
    list(APPEND commands COMMAND "${BOLIDE_LIPO}" -create ${slices} -output "${builds}/${name}"
                         COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${builds}/${name}" "${folder}")
  endforeach()
endif()

foreach(file static shared import)
  list(TRANSFORM ${file} PREPEND "${folder}/")
endforeach()
add_custom_target(bolide_cargo ALL ${commands}
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
  BYPRODUCTS ${static} ${shared} ${import}
  USES_TERMINAL VERBATIM)

include(cmake/bolide-targets.cmake)
bolide_add_targets(GLOBAL "${CMAKE_CURRENT_SOURCE_DIR}/include" "${shared}" "${import}" "${static}")
foreach(name bolide shared static)
  if(TARGET bolide::${name})
    add_dependencies(bolide::${name} bolide_cargo)
  endif()
endforeach()
