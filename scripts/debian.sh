# Sourced by ./dev: downloads from Debian. apt gets source lists and a state of its own in the current folder, so the
# system's stay as they are.

system_php_package() { php -r 'echo "php", PHP_MAJOR_VERSION, ".", PHP_MINOR_VERSION;'; }

# Sets `apt_options`. Arguments: deb or deb-src, a suite in place of the system's if there is to be one, and more options.
use_own_apt() {
    mkdir -p sources lists/partial archives/partial
    : >status
    local list release
    release=$(source /etc/os-release && echo "$VERSION_CODENAME")
    for list in /etc/apt/sources.list /etc/apt/sources.list.d/*.{list,sources}; do
        [[ ! -f $list ]] ||
            sed -E "s/^deb /$1 /; s/^Types:.*/Types: $1/; s/\b$release\b/${2:-$release}/g" "$list" >"sources/${list//\//_}"
    done
    apt_options=(
        -o Dir::Etc::SourceList=/dev/null -o "Dir::Etc::SourceParts=$PWD/sources" -o "Dir::State::Lists=$PWD/lists"
        -o "Dir::State::Status=$PWD/status" -o "Dir::Cache=$PWD" "${@:3}"
    )
    # A third party's repository may lack what is asked for. That matters only if a package is then missing.
    apt-get "${apt_options[@]}" update -qq || true
}

download_source() {
    local version
    use_own_apt deb-src "$2"
    # Mirrors keep the release's own version, the oldest, for longer than any update.
    version=$(apt-cache "${apt_options[@]}" showsrc --only-source "$1" | sed -n 's/^Version: //p' | sort --version-sort | sed -n 1p)
    [[ $version ]] || fail "apt knows no source package $1"
    apt-get "${apt_options[@]}" source -qq --download-only "$1=$version"
}

# Unpacks these packages of an architecture, and all that they need, into a folder. None of their scripts is run.
unpack_packages() (
    local root=$1 archive link
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
    cd "$work"
    use_own_apt deb "" -o "APT::Architecture=$2" -o "APT::Architectures=$2"
    apt-get "${apt_options[@]}" install -qq --yes --download-only --no-install-recommends "${@:3}"
    mkdir -p "$root"
    for archive in archives/*.deb; do
        dpkg-deb --extract "$archive" "$root"
    done
    # They would lead to this machine's files.
    find "$root" -type l -lname '/*' -print0 | while IFS= read -rd '' link; do
        ln --symbolic --force --no-dereference "$root$(readlink "$link")" "$link"
    done
)
