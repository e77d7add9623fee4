name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 22
          cache: npm
      - name: Install Rust
        run: |
          rustup toolchain install 1.95.0 --profile minimal --component clippy,rustfmt --target wasm32-unknown-unknown
          rustup default 1.95.0
      - name: Install WebKit and librsvg
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq webkit2gtk-driver xvfb xauth librsvg2-bin
      - run: .ci/run
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist
      - uses: actions/upload-artifact@v7
        with:
          name: page
          path: dist/index.html

  wheels:
    strategy:
      matrix:
        include:
          - { os: ubuntu-24.04, target: x86_64 }
          - { os: macos-15, target: universal2-apple-darwin }
          - { os: windows-2025, target: x64 }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          rust-toolchain: 1.95.0
          manylinux: auto
          args: --release --manifest-path crates/python/Cargo.toml --out wheels
      - name: Run the README's examples on the wheel
        shell: bash
        env:
          PYTHONUTF8: "1"
        run: |
          pip install wheels/*.whl pandas
          python -m doctest crates/python/README.md
      - uses: actions/upload-artifact@v7
        with:
          name: wheel-${{ matrix.os }}
          path: wheels

  pages:
    if: github.ref == 'refs/heads/main'
    needs: test
    runs-on: ubuntu-24.04
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [test, wheels]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: page
      - uses: actions/download-artifact@v8
        with:
          pattern: wheel-*
          merge-multiple: true
      - name: Attach the page and the wheels to the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          mv index.html sparsity-lab.html
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --generate-notes
          gh release upload "$GITHUB_REF_NAME" sparsity-lab.html *.whl --clobber
