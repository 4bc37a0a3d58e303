name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    container: debian:12
    steps:
      - name: Install git, so that the checkout is a repository
        run: apt-get update && apt-get install -y git ca-certificates
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$PWD"
      - name: Install ruff, which Debian 12 lacks
        uses: astral-sh/ruff-action@v3
        with:
          version: 0.16.x
          args: --version
      - run: .ci/run

  macos:
    runs-on: macos-15
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - name: Build a user's project with Apple's OpenCL 1.2 framework
        run: |
          cp examples/vec_add.cl tests/consumer/app
          for component in clpp lazy_loader; do
            cmake -S tests/consumer/app -B "build/$component" -DCOMPONENT="$component" \
              -DGIT_URL=unused -DFETCHCONTENT_SOURCE_DIR_CLPP="$PWD"
            cmake --build "build/$component"
          done
      # The tests also use what came after OpenCL 1.2.
      - name: Test on PoCL, with Khronos's headers and loader
        run: |
          brew install catch2 opencl-headers opencl-icd-loader pocl
          cmake --preset default \
            -DOpenCL_INCLUDE_DIR="$(brew --prefix opencl-headers)/include" \
            -DOpenCL_LIBRARY="$(brew --prefix opencl-icd-loader)/lib/libOpenCL.dylib"
          cmake --build --preset default --parallel 3
          OCL_ICD_VENDORS="$(brew --prefix pocl)/etc/OpenCL/vendors" ctest --preset default --parallel 3

  windows:
    runs-on: windows-2022
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      # The runner has no OpenCL driver, so the tests are built but not run.
      - name: Build the examples and the tests with MSVC
        run: |
          cmake --preset default
          cmake --build --preset default --config Debug --parallel 4
      - name: Start a user's program without OpenCL
        run: |
          cp examples/vec_add.cl tests/consumer/app
          cmake -S tests/consumer/app -B build/lazy -DCOMPONENT=lazy_loader \
            -DGIT_URL=unused -DFETCHCONTENT_SOURCE_DIR_CLPP="$(cygpath -m "$PWD")"
          cmake --build build/lazy --config Debug
          build/lazy/Debug/vec_add.exe
