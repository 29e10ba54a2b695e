# Hunts every night, and fails on a new finding, or if warpsmith cannot do its job.
# To use it in another repository, copy it with a warpsmith.toml, set INSTALL to
# `--git URL warpsmith`, choose the backends, and delete the job `fuzz`.
name: Nightly hunt

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

env:
  INSTALL: --path harness/cli
  CONFIG: .github/warpsmith.toml

jobs:
  build:
    # The executable then also runs on a GPU machine with this release's glibc.
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v4
      - run: rustup default stable && rustup update stable
      - run: |
          read -ra source <<<"$INSTALL"
          cargo install --locked --root "$RUNNER_TEMP/built" "${source[@]}"
      - uses: actions/upload-artifact@v4
        with:
          name: warpsmith
          path: ${{ runner.temp }}/built/bin/warpsmith
          retention-days: 7

  hunt:
    needs: build
    runs-on: ubuntu-24.04
    # Leave room beyond the `time` of the campaign.
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        backend: [nvrtc, ptxas, llvm, clang, vulkan, spirv-opt, glslang, tvm-cuda, tvm-vulkan, tvm-llvm]
        shard: [0, 1]
    env:
      BACKEND: ${{ matrix.backend }}
      SHARD: ${{ matrix.shard }}
      SHARDS: 2 # the length of the list above
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: warpsmith
          path: ${{ runner.temp }}
      - run: |
          chmod +x "$RUNNER_TEMP/warpsmith"
          echo "$RUNNER_TEMP" >>"$GITHUB_PATH"
          echo "TOOLS=$("$RUNNER_TEMP/warpsmith" toolchain list --json | cat - "$CONFIG" | cksum | tr ' ' -)" >>"$GITHUB_ENV"
      - uses: actions/cache@v4
        with:
          path: ~/.cache/warpsmith
          key: tools-${{ matrix.backend }}-${{ env.TOOLS }}
      # Without `--seeds`, every night has fresh ones. Findings are judged once, in `merge`.
      - run: >-
          warpsmith hunt --config "$CONFIG" -b "$BACKEND" --shard "$SHARD/$SHARDS"
          --out "results/$BACKEND-$SHARD" || [ $? = 1 ]
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: results-${{ matrix.backend }}-${{ matrix.shard }}
          path: results
          overwrite: true
          retention-days: 7

  # Runs if the repository has the variable WARPSMITH_GPU, with the label of a self-hosted runner.
  gpu:
    if: vars.WARPSMITH_GPU != ''
    needs: build
    runs-on: [self-hosted, "${{ vars.WARPSMITH_GPU }}"]
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: warpsmith
          path: ${{ runner.temp }}
      - run: chmod +x "$RUNNER_TEMP/warpsmith"
      - run: >-
          "$RUNNER_TEMP/warpsmith" hunt --config "$CONFIG" -b ptxas,nvrtc,llvm --device cuda
          --out results/gpu || [ $? = 1 ]
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: results-gpu
          path: results
          overwrite: true
          retention-days: 7

  merge:
    if: ${{ !cancelled() && needs.build.result == 'success' }}
    needs: [build, hunt, gpu]
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: warpsmith
          path: ${{ runner.temp }}
      - uses: actions/download-artifact@v4
        with:
          pattern: results-*
          path: results
          merge-multiple: true
      - run: |
          chmod +x "$RUNNER_TEMP/warpsmith"
          "$RUNNER_TEMP/warpsmith" report results --out report
      - if: ${{ !cancelled() && hashFiles('report/summary.md') != '' }}
        run: cat report/summary.md >>"$GITHUB_STEP_SUMMARY"
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: report
          path: report
          overwrite: true

  # Fuzzes the instrumented SPIRV-Tools, which takes too long to build before each merge.
  fuzz:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    env:
      WARPSMITH_KNOWN: ${{ github.workspace }}/reports/known.toml:${{ github.workspace }}/fuzz/known.toml
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cache/warpsmith
            fuzz/target/spirv-tools
            fuzz/corpus
          key: fuzz-${{ github.run_id }}
          restore-keys: fuzz-
      - run: cargo install cargo-fuzz --locked --debug
      - run: cargo build --release --locked
      - run: mkdir -p fuzz/corpus/spirv_opt
      - run: cargo fuzz run -s none spirv_opt fuzz/corpus/spirv_opt corpus/spirv_opt -- -max_total_time=1800
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: fuzz-artifacts
          path: fuzz/artifacts
