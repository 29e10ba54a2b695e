# Fuzzes the instrumented SPIRV-Tools, which takes too long to build before each merge.
name: Nightly fuzzing

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  spirv_opt:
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
          name: artifacts
          path: fuzz/artifacts
