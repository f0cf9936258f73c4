# Sourced by ./dev: the flavours of PHP and libclang that `./dev matrix` tests, and how to get each.

FLAVOURS=(system php-8.1 php-8.5 php-zts valgrind clang-22)
PSI_TOOLS=${PSI_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/psi}
[[ $PSI_TOOLS == /* ]] || PSI_TOOLS=$PWD/$PSI_TOOLS

# Fetches or builds a flavour unless it is there, and sets `flavour_variables` to what picks it for the tests.
provide_flavour() {
    local folder=$PSI_TOOLS/$1
    local its_php=("PHP=$folder/bin/php" "PHP_CONFIG=$folder/bin/php-config")
    case $1 in
        system)
            flavour_variables=(--)
            ;;
        php-8.*)
            [[ -x $folder/bin/php ]] || fetch_from_conda_forge "$folder" "php=${1#php-}"
            flavour_variables=("${its_php[@]}")
            ;;
        php-zts)
            [[ -x $folder/bin/php ]] || build_thread_safe_debug_php "$folder"
            # It is built without extensions, and so without opcache.
            flavour_variables=("${its_php[@]}" PSI_TEST_ENGINES=interpreter)
            ;;
        valgrind)
            require valgrind
            flavour_variables=(
                "PSI_TEST_WRAP=valgrind -q --error-exitcode=99 --leak-check=full --show-leak-kinds=definite --errors-for-leak-kinds=definite"
                PSI_TEST_ENGINES=interpreter USE_ZEND_ALLOC=0 USE_TRACKED_ALLOC=1 ZEND_DONT_UNLOAD_MODULES=1
            )
            ;;
        clang-22)
            [[ -e $folder/lib/libclang.so.13 ]] || fetch_from_conda_forge "$folder" libclang13=22.1
            flavour_variables=("LIBCLANG_PATH=$folder/lib")
            ;;
    esac
}

fetch_from_conda_forge() {
    have micromamba || fail "micromamba is needed to fetch $2; install it, or put that package in $1"
    say "Fetching $2 into $1"
    micromamba create --quiet --yes --prefix "$1" --channel conda-forge "$2"
}

# A debug PHP reports leaks and arginfo violations. No distribution has one, so it is built from the system's source.
build_thread_safe_debug_php() (
    have apt-get || fail "build PHP with --enable-zts --enable-debug --enable-embed --prefix=$1"
    local package
    package=php$(php -r 'echo PHP_MAJOR_VERSION, ".", PHP_MINOR_VERSION;')
    require xz-utils
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
    cd "$work"

    say "Building a thread-safe debug PHP from the source of $package into $1"
    download_source "$package"
    tar --extract --strip-components=1 --file "$package"_*.orig.tar.xz
    ./configure --quiet --disable-all --disable-cgi --disable-phpdbg --enable-zts --enable-debug --enable-embed --prefix="$1"
    make --silent --jobs="$(nproc)"
    make --silent install
)

# apt gets source lists and a state of its own in the current folder, so the system's stay as they are.
download_source() {
    mkdir -p sources lists/partial
    local list version
    for list in /etc/apt/sources.list /etc/apt/sources.list.d/*.{list,sources}; do
        [[ -f $list ]] && sed -E 's/^deb /deb-src /; s/^Types:.*/Types: deb-src/' "$list" >"sources/${list//\//_}"
    done
    local options=(
        -o Dir::Etc::SourceList=/dev/null -o "Dir::Etc::SourceParts=$PWD/sources" -o "Dir::State::Lists=$PWD/lists"
        -o "Dir::Cache=$PWD"
    )
    # A third party's repository may have no sources. That matters only if the package is then missing.
    apt-get "${options[@]}" update -qq || true
    # Mirrors keep the release's own version, the oldest, for longer than any update.
    version=$(apt-cache "${options[@]}" showsrc --only-source "$1" | sed -n 's/^Version: //p' | sort --version-sort | sed -n 1p)
    [[ $version ]] || fail "apt knows no source package $1"
    apt-get "${options[@]}" source -qq --download-only "$1=$version"
}
