# config.m4 adds these rules to the Makefile.

CARGO_TARGET_DIR ?= $(top_builddir)/target

# `make` always asks cargo. `make install` does not, since it may run as a user who has no Rust.
all: cargo-build
build-modules: modules/@name@.so

.PHONY: cargo-build
cargo-build modules/@name@.so:
	cd "$(top_srcdir)" && PHP="$(PHP_EXECUTABLE)" PHP_CONFIG="$(CARGO_PHP_CONFIG)" \
		"$(CARGO)" build --lib --release --target-dir "$(CARGO_TARGET_DIR)"
	mkdir -p modules
	cp "$(CARGO_TARGET_DIR)/release/lib@name@.$(CARGO_SUFFIX)" modules/@name@.so
