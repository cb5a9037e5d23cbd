# The package lists and shell functions that the other scripts and .ci/run share. They print only to
# standard error, so that the output of the command that a script runs can be piped.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

library_packages=(
    fonts-dejavu-core
    libcli11-dev libdraco-dev libfmt-dev libglm-dev libhwy-dev libimgui-dev libjpeg-dev
    libmeshoptimizer-dev libpng-dev libsdl2-dev libstb-dev libtomlplusplus-dev libutf8proc-dev
    libxxhash-dev libzip-dev nlohmann-json3-dev glslang-dev glslang-tools spirv-headers spirv-tools zlib1g-dev
)
required_packages=(cmake g++ make ninja-build pkg-config "${library_packages[@]}")
assimp_packages=(libassimp-dev)
jit_packages=(llvm-19-dev)
opengl_packages=(libepoxy-dev libegl1 libegl-mesa0 libgl1-mesa-dri libopengl0)
bunny_packages=(glmark2-data)  # This holds the Stanford bunny, which `litness bench` draws.
# Some Wayland compositors leave it to a program to draw its own title bar. SDL needs this to do so.
wayland_packages=(libdecor-0-plugin-1-cairo)
test_packages=(glmark2-x11 libbenchmark-dev libgmock-dev libgtest-dev locales weston x11-apps xdotool xvfb)
# The sanitizers need the package llvm-22 to print the names of functions in their reports.
clang_packages=(clang-22 libclang-rt-22-dev libomp-22-dev llvm-22)

say() { echo "litness: $*" >&2; }

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Runs apt-get, and shows its output only if it fails. If another program holds one of apt's locks,
# as automatic updates do soon after booting, this waits for it. apt's own option for that,
# DPkg::Lock::Timeout, does not cover the lock that `apt-get update` takes.
quiet_apt() {
    local output is_waiting=
    until output=$(as_root env LC_ALL=C DEBIAN_FRONTEND=noninteractive apt-get -q "$@" 2>&1 </dev/null); do
        if [[ $output != *"Could not get lock"* ]]; then
            echo "$output" >&2
            return 1
        fi
        [[ $is_waiting ]] || say "waiting for another program to finish with apt"
        is_waiting=yes
        sleep 2
    done
}

# Installs those of the named packages that are missing. On a system without apt it does nothing,
# and CMake later reports any library that it cannot find.
install_packages() {
    command -v apt-get >/dev/null || return 0
    local package missing=()
    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    say "installing ${missing[*]}"
    if [[ -z ${lists_are_fresh-} ]]; then
        quiet_apt update || true  # If one package source is unreachable, the others may be enough.
        lists_are_fresh=yes
    fi
    quiet_apt install -y --no-install-recommends "${missing[@]}"
}

list_packages_and_fail() {
    say "$1; install these Debian packages, or your system's equivalents, and try again:"
    say "  to build:   ${required_packages[*]}"
    say "  optional:   ${assimp_packages[*]} ${jit_packages[*]} ${opengl_packages[*]} ${bunny_packages[*]}"
    say "  for tests:  ${test_packages[*]}"
    if grep -qs '^ID=ubuntu' /etc/os-release; then
        say "Ubuntu has many of them in its universe component: sudo add-apt-repository universe"
    fi
    exit 2
}

# Ninja keeps every core busy, where Make waits for one library before it starts the next. CMake
# reads this variable only for a new build folder, so a folder that has Makefiles keeps them.
prefer_ninja() {
    if command -v ninja >/dev/null; then
        export CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja}
    fi
}
prefer_ninja

# Installs what the program needs, and any packages given as arguments. Then it configures build/.
set_up() {
    install_packages "${required_packages[@]}" "$@" || list_packages_and_fail "apt failed"
    install_packages "${assimp_packages[@]}" || say "going on without Assimp"
    install_packages "${jit_packages[@]}" || say "going on without LLVM"
    install_packages "${opengl_packages[@]}" || say "going on without OpenGL"
    install_packages "${bunny_packages[@]}" || say "going on without the benchmark's bunny"
    prefer_ninja  # It may have been installed just now.
    # CMake runs every time, so that it finds a library that was installed since the last build.
    cmake -S "$root" -B "$root/build" >/dev/null || list_packages_and_fail "CMake failed"
}

# Reads the output of Ninja or Make. Their progress lines, which begin like "[3/40]" or "[ 7%]",
# become one line that is rewritten in place on a terminal, or one line for each step in a log.
# Warnings and errors are passed on in full. A build that has nothing to do prints nothing.
show_progress() {
    local line erase=
    local step='^\[ *([0-9]+/[0-9]+|[0-9]+%)\] '
    local chatter='^(ninja: no work to do|-- |\[.*\] Built target )'
    while IFS= read -r line; do
        if [[ $line =~ $chatter ]]; then
            continue
        elif [[ ! $line =~ $step ]]; then
            printf '%s%s\n' "$erase" "$line"
            erase=
        elif [[ -t 2 ]]; then
            erase=$'\r\e[K'
            printf '%slitness: building [%s]' "$erase" "${BASH_REMATCH[1]}"
        else
            say "building [${BASH_REMATCH[1]}]"
        fi
    done >&2
    printf '%s' "$erase" >&2
}

# Builds in build/. The arguments are passed to `cmake --build`.
build() {
    [[ -x $root/build/litness ]] || say "building; the first time takes a few minutes"
    NINJA_STATUS='[%f/%t] ' cmake --build "$root/build" --parallel "$(getconf _NPROCESSORS_ONLN)" "$@" 2>&1 |
        show_progress
    return "${PIPESTATUS[0]}"
}
