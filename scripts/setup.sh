# What the scripts and .ci/run share. It prints only to standard error, so that a command's own
# output can be piped.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

library_packages=(
    fonts-dejavu-core
    libassimp-dev libcli11-dev libdraco-dev libfmt-dev libglm-dev libhwy-dev libimgui-dev libjpeg-dev
    libmeshoptimizer-dev libpng-dev libsdl2-dev libstb-dev libtomlplusplus-dev nlohmann-json3-dev
    glslang-dev glslang-tools spirv-headers spirv-tools zlib1g-dev
)
required_packages=(cmake g++ make pkg-config "${library_packages[@]}")
jit_packages=(llvm-19-dev)
opengl_packages=(libepoxy-dev libegl1 libegl-mesa0 libgl1-mesa-dri libopengl0)
bunny_packages=(glmark2-data)
test_packages=(libbenchmark-dev libgmock-dev libgtest-dev locales x11-apps xdotool xvfb)
clang_packages=(clang-22 libclang-rt-22-dev libomp-22-dev llvm-22)  # The last names functions in reports.

say() { echo "litness: $*" >&2; }

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Installs those of the named packages that are missing. Where there is no apt, CMake finds out.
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
        as_root apt-get update -qq >&2 || true  # One dead source need not stop the others.
        lists_are_fresh=yes
    fi
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 </dev/null
}

list_packages_and_fail() {
    say "$1; install these Debian 12 packages, or your system's equivalents, and try again:"
    say "  to build:   ${required_packages[*]}"
    say "  optional:   ${jit_packages[*]} ${opengl_packages[*]} ${bunny_packages[*]}"
    say "  for tests:  ${test_packages[*]}"
    exit 2
}

# Takes further packages to install.
set_up() {
    install_packages "${required_packages[@]}" "$@" || list_packages_and_fail "apt failed"
    install_packages "${jit_packages[@]}" || say "going on without LLVM"
    install_packages "${opengl_packages[@]}" || say "going on without OpenGL"
    install_packages "${bunny_packages[@]}" || say "going on without the benchmark's bunny"
    # Every time, so that a library that has arrived since is found. Notices go to standard error.
    cmake -S "$root" -B "$root/build" >/dev/null || list_packages_and_fail "CMake failed"
}

build() {
    [[ -x $root/build/litness ]] || say "building; the first time takes a few minutes"
    cmake --build "$root/build" --parallel "$(getconf _NPROCESSORS_ONLN)" "$@" >/dev/null
}
