# Tests and packages the extension for each platform. A tag that is the crate's version gets a release with the archives.
name: psi

on:
  push:
    branches: [main, master]
    tags: ["*"]
  pull_request:

permissions:
  contents: read

env:
  # What the build needs beside PHP, Rust and Clang: the C library's development packages.
  APT_PACKAGES: "@apt@"
  APK_PACKAGES: "@apk@"
  PACKAGE_OPTIONS: "@package@"
  TOOL_SOURCE: "@tool@"

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        php: ["8.1", "8.2", "8.3", "8.4", "8.5"]
        threads: [cli, zts]
        # An archive needs at least the glibc that it was built with. Alpine has musl.
        system: [bookworm, alpine]
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    env:
      IMAGE: php:${{ matrix.php }}-${{ matrix.threads }}-${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      # Not a job's `container`, since actions do not run in Alpine on ARM64.
      - name: Test and package
        run: |
          docker run --rm --interactive --volume "$PWD:/crate" --workdir /crate \
            --env APT_PACKAGES --env APK_PACKAGES --env PACKAGE_OPTIONS --env TOOL_SOURCE "$IMAGE" sh -c 'sh -ec "$(cat)"' <<'END'
          if command -v apk; then
            apk add build-base clang-dev curl git libffi-dev pkgconf $APK_PACKAGES
            export RUSTFLAGS="-C target-feature=-crt-static"
          else
            apt-get update
            apt-get install --yes --no-install-recommends git libclang-dev libffi-dev $APT_PACKAGES
          fi
          curl --proto =https --fail --silent --show-error https://sh.rustup.rs | sh -s -- -y --profile minimal
          . "$HOME/.cargo/env"
          cargo install $TOOL_SOURCE cargo-psi
          cargo psi test
          cargo psi package $PACKAGE_OPTIONS
          END
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.php }}-${{ matrix.threads }}-${{ matrix.system }}-${{ matrix.runner }}
          path: |
            dist/*.zip
            stubs/
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
      TAG: ${{ github.ref_name }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: built
      - name: Attach the archives and the stubs
        run: |
          mkdir assets
          cp built/*/dist/php_*-"${TAG,,}"_php*.zip assets || { echo "The tag must be the crate's version, without a v."; exit 1; }
          set -- built/*/stubs
          jq --arg version "$TAG" '.version = $version' "$1/composer.json" >composer.json
          mv composer.json "$1"
          zip --junk-paths "assets/@name@-stubs-$TAG.zip" "$1"/*
          gh release view "$TAG" || gh release create "$TAG" --verify-tag --generate-notes
          gh release upload "$TAG" --clobber assets/*
