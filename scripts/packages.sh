# Sourced by ./dev: the system packages, by their names in Debian and Ubuntu.

BUILD_PACKAGES=(build-essential php-cli php-dev clang libclang-dev pkg-config)
TEST_LIBRARIES=(
    libarchive-dev libcairo2-dev libcmark-dev libcurl4-openssl-dev libexpat1-dev libffi-dev libgdbm-compat-dev
    libgit2-dev libidn-dev liblmdb-dev libopenblas-dev libsodium-dev libsqlite3-dev libxxhash-dev libyaml-dev
    libzstd-dev zlib1g-dev
)
TEST_PACKAGES=(composer git musl-tools php-fpm php-phpstan-phpdoc-parser php-sqlite3 "${TEST_LIBRARIES[@]}")

say() { echo "==> $*" >&2; }
fail() { echo "error: $*" >&2 && exit 1; }
have() { command -v "$1" >/dev/null; }

# A package that another one provides counts, as libcurl4-gnutls-dev need not give way to libcurl4-openssl-dev.
is_installed() {
    local name=${1/#libcurl4-openssl-dev/libcurl-dev}
    [[ $(dpkg-query --show --showformat='${db:Status-Status} ${Package}, ${Provides},\n' | grep '^installed') =~ \ "$name"[,\ ] ]]
}

as_root() {
    if ((EUID == 0)); then
        "$@"
    else
        have sudo || fail "there is no sudo; run this as root, and then try again: $*"
        sudo "$@"
    fi
}

# Installs the packages that are missing. Where there is no apt, it names them and goes on.
require() {
    have cargo || fail "there is no cargo; install Rust, for example with rustup"
    if ! have apt-get || ! have dpkg-query; then
        say "This is not Debian or Ubuntu. Make sure that you have your system's counterparts of: $*"
        return
    fi
    local package missing=()
    for package; do
        is_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    say "Installing ${missing[*]}"
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends "${missing[@]}"
}
