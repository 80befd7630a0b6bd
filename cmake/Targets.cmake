# What every target of ours is compiled with.
add_library(assay_options INTERFACE)
target_include_directories(assay_options INTERFACE ${PROJECT_SOURCE_DIR}/src)
# Designated initialisers leave out the members that keep their defaults.
target_compile_options(assay_options INTERFACE
  -Wall -Wextra -Wpedantic -Wnon-virtual-dtor -Wno-missing-field-initializers $<$<BOOL:${ASSAY_WERROR}>:-Werror>)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC 12 misreports `"literal" + std::string` (GCC bug 105329), and anonymous types in a unity build.
  target_compile_options(assay_options INTERFACE -Wno-restrict -Wno-subobject-linkage)
endif()
if(ASSAY_SANITIZE)
  target_compile_options(assay_options INTERFACE
    -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  target_link_options(assay_options INTERFACE -fsanitize=address,undefined)
endif()
if(ASSAY_FUZZ)
  target_compile_options(assay_options INTERFACE -fsanitize=fuzzer-no-link)
endif()

# assay_library(NAME [PUBLIC target...] [PRIVATE target...]) makes the current folder the library assay_NAME.
function(assay_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "PUBLIC;PRIVATE")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(assay_${name} STATIC ${sources})
  target_link_libraries(assay_${name} PUBLIC assay_options ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  if(CMAKE_UNITY_BUILD AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # A whole folder uses up GCC's budget for inlining one file, and then even `substr` is a call.
    target_compile_options(assay_${name} PRIVATE --param=inline-unit-growth=200)
  endif()
endfunction()

# assay_tests(NAME target...) makes the current folder the Catch2 program test_NAME, with a CTest test a case.
function(assay_tests name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp)
  add_executable(test_${name} ${sources})
  target_link_libraries(test_${name} PRIVATE assay_test_support ${ARGN})
  catch_discover_tests(test_${name} TEST_PREFIX "${name}: " PROPERTIES TIMEOUT 600)
endfunction()
