name: Apple platforms
on: [push, pull_request]
permissions:
  contents: read
jobs:
  test:
    runs-on: macos-26
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - name: Choose the newest Xcode
        run: sudo xcode-select -s "$(find /Applications -maxdepth 1 -name 'Xcode_*.app' | sort -V | tail -n 1)"
      - run: brew install cmark-gfm
      - run: make apple
