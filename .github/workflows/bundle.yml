name: Bundle

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  bundle:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A Linux bundle runs on the builder's glibc and newer, so the builder is an old one.
          - { name: linux, runner: ubuntu-22.04 }
          - { name: windows, runner: windows-2025 }
          - { name: macos-arm, runner: macos-15 }
          - { name: macos-intel, runner: macos-15-intel }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"

      - name: Build
        run: python packaging/bootstrap.py bundle

      - name: Test the command line
        run: python packaging/bootstrap.py test -n0 tests/installed/test_bundle_commands.py

      - name: Test the window
        if: runner.os == 'Linux'
        run: python packaging/bootstrap.py test -n0 tests/installed/test_bundle_window.py

      - name: Open a puzzle as Explorer would
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          dist/Cellwright/cellwright-cli.exe install-desktop
          Set-Content given.txt "...`n...`n..."
          dist/Cellwright/cellwright-cli.exe convert given.txt given.cellwright
          Start-Process given.cellwright
          Start-Sleep 30
          $app = Get-Process Cellwright
          if (-not ($app.MainWindowTitle -like "given*")) { throw "The puzzle did not open" }
          $app | Stop-Process

      - name: Open a puzzle as Finder would
        if: runner.os == 'macOS'
        run: |
          printf '...\n...\n...\n' > given.txt
          dist/Cellwright.app/Contents/MacOS/cellwright convert given.txt given.cellwright
          open --env "CELLWRIGHT_HOME=$RUNNER_TEMP/home" -a "$PWD/dist/Cellwright.app" given.cellwright
          sleep 30
          grep -rq given.cellwright "$RUNNER_TEMP/home"  # it has joined the recent files

      # An artifact alone would lose links and the right to execute.
      - name: Pack
        working-directory: dist
        run: |
          case $RUNNER_OS in
            Linux) tar -czf ../Cellwright-${{ matrix.name }}.tar.gz Cellwright ;;
            macOS) ditto -c -k --keepParent Cellwright.app ../Cellwright-${{ matrix.name }}.zip ;;
            Windows) 7z a ../Cellwright-${{ matrix.name }}.zip Cellwright ;;
          esac
      - uses: actions/upload-artifact@v4
        with:
          name: Cellwright-${{ matrix.name }}
          path: Cellwright-${{ matrix.name }}.*
          if-no-files-found: error
