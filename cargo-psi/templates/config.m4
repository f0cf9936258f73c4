dnl Lets `phpize && ./configure && make && make install`, which PIE runs, build this extension with cargo.

PHP_ARG_ENABLE([@name@],
  [whether to enable @name@],
  [AS_HELP_STRING([--enable-@name@], [Enable @name@])],
  [yes])

if test "$PHP_@NAME@" != "no"; then
  AC_PATH_PROG([CARGO], [cargo], [no], [$PATH:$HOME/.cargo/bin])
  if test "$CARGO" = "no"; then
    AC_MSG_ERROR([building @name@ from source needs Rust's cargo: see https://rustup.rs])
  fi
  AC_PATH_PROG([CARGO_PHP_CONFIG], [$PHP_CONFIG], [$PHP_CONFIG])
  AS_CASE([$host_os], [darwin*], [CARGO_SUFFIX=dylib], [CARGO_SUFFIX=so])

  PHP_SUBST([CARGO])
  PHP_SUBST([CARGO_PHP_CONFIG])
  PHP_SUBST([CARGO_SUFFIX])
  PHP_ADD_BUILD_DIR([modules])
  PHP_ADD_MAKEFILE_FRAGMENT([$abs_srcdir/Makefile.frag], [$abs_srcdir], [.])
fi
