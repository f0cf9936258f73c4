# Sourced by ./dev: the flavours of PHP and libclang that `./dev matrix` tests, and how to get each.

source scripts/debian.sh
source scripts/arm64.sh

FLAVOURS=(system php-8.1 php-8.4 php-8.5 php-zts valgrind clang-22 arm64)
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
        php-8.4)
            [[ -x $folder/bin/php ]] || build_php "$folder" php8.4 trixie \
                --enable-{opcache,fpm,pcntl,posix,tokenizer} --with-sqlite3
            flavour_variables=("${its_php[@]}")
            ;;
        php-8.*)
            [[ -x $folder/bin/php ]] || fetch_from_conda_forge "$folder" "php=${1#php-}"
            flavour_variables=("${its_php[@]}")
            ;;
        php-zts)
            # A debug PHP reports leaks and arginfo violations, and no distribution has one.
            [[ -x $folder/bin/php ]] || build_php "$folder" "$(system_php_package)" "" --enable-{zts,debug,embed}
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
            [[ -x $folder/bin/clang-22 ]] || fetch_from_conda_forge "$folder" libclang13=22.1 clang-22=22.1
            # PHP's headers include the compiler's own, which bindgen would take from the system's older Clang.
            flavour_variables=("LIBCLANG_PATH=$folder/lib" "CLANG_PATH=$folder/bin/clang-22")
            ;;
        arm64)
            provide_arm64 "$folder"
            flavour_variables+=("${its_php[@]}")
            ;;
    esac
}

fetch_from_conda_forge() {
    have micromamba || fail "micromamba is needed to fetch $2; install it, or put that package in $1"
    say "Fetching $2 into $1"
    micromamba create --quiet --yes --prefix "$1" --channel conda-forge "${@:2}"
}

# Arguments: the folder, Debian's source package, its suite if that is not the system's, and options for configure.
build_php() (
    local folder=$1 package=$2 suite=$3 options=(--disable-{all,cgi,phpdbg} "${@:4}" "--prefix=$1")
    have apt-get || fail "build $package with: ${options[*]}"
    require xz-utils
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
    cd "$work"

    say "Building $package from its source into $folder"
    download_source "$package" "$suite"
    tar --extract --strip-components=1 --file "$package"_*.orig.tar.xz
    ./configure --quiet "${options[@]}"
    make --silent --jobs="$(nproc)"
    make --silent install
)
