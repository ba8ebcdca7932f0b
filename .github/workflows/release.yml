name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    uses: ./.github/workflows/test.yml

  build:
    strategy:
      matrix:
        include:
          - os: ubuntu-24.04
            options: ""
          - os: windows-latest
            options: --skip workbench
          - os: macos-latest
            options: --skip workbench --target x86_64-apple-darwin
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup toolchain install 1.95.0 --profile minimal && rustup default 1.95.0
      - if: runner.os == 'macOS'
        run: rustup target add x86_64-apple-darwin
      - run: pip install "$(grep ^maturin tools/requirements.txt)"
      - run: python tools/dist.py --tag "$GITHUB_REF_NAME" ${{ matrix.options }}
      - uses: actions/upload-artifact@v4
        with:
          name: dist-${{ matrix.os }}
          path: dist/

  release:
    needs: [test, build]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          pattern: dist-*
          path: builds
      - name: Gather the platforms' files under one list of checksums
        run: |
          mkdir dist
          for build in builds/*; do
            (cd "$build" && sha256sum --check SHA256SUMS)
            cp "$build"/* dist
          done
          cd dist
          rm SHA256SUMS
          sha256sum -- * >../SHA256SUMS
          mv ../SHA256SUMS .
      - name: Attach them to a release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          changelog=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/blob/$GITHUB_REF_NAME/CHANGELOG.md
          gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --title "wych ${GITHUB_REF_NAME#v}" \
            --notes "The [changelog]($changelog) says what has changed, and how to upgrade."

  page:
    needs: release
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.publish.outputs.page_url }}
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: dist-ubuntu-24.04
          path: dist
      - run: mkdir site && cp dist/wych.html site/index.html && cp dist/THIRD-PARTY-NOTICES.txt site
      - uses: actions/upload-pages-artifact@v4
        with:
          path: site
      - id: publish
        uses: actions/deploy-pages@v4
