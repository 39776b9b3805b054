# shellcheck shell=bash
# What ./dev needs on a machine, and how it gets it. Messages go to standard error.

BUILD_PACKAGES=(g++ cmake ninja-build pkg-config libhwy-dev libsimdjson-dev libicu-dev libarchive-dev
  libisal-dev libxxhash-dev libzstd-dev libfmt-dev libboost-dev libabsl-dev tzdata)
TEST_PACKAGES=(ccache libgtest-dev libgmock-dev make groff-base zsh fish)
# Ubuntu ships Chromium only as a snap. Without a browser, the tests that need one are skipped.
if grep -qsx ID=debian /etc/os-release; then TEST_PACKAGES+=(chromium); fi
PYTHON_PACKAGES=(python3-dev default-jre-headless)
CLANG_PACKAGES=(clang libclang-rt-dev lld)
# Older releases of clang-tidy search system headers too, and take three times as long.
LINT_PACKAGES=(clang-22 clang-tidy-22 shellcheck)
BIOME=biome=2.4.10 # From conda-forge. Pinned, since each release warns a little differently.
PACKAGE_PACKAGES=(dpkg-dev file)
LATEST_PACKAGES=(gcc gxx libhwy simdjson icu libarchive isa-l xxhash zstd fmt libboost-devel libabseil gtest gmock)

# What is slow to make and the same for every checkout. It is safe to delete.
cache=${XDG_CACHE_HOME:-$HOME/.cache}/plaudit

# locked PATH COMMAND...: runs COMMAND once no other ./dev holds that file or folder.
locked() {
  {
    flock 9
    "${@:2}" 9<&-
  } 9<"$1"
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

need_packages() {
  command -v apt-get >/dev/null || return 0 # Elsewhere the README lists what to install.
  local package missing=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status} ' "$package" 2>/dev/null) =~ (^| )installed ]] || missing+=("$package")
  done
  ((${#missing[@]} == 0)) || locked "${BASH_SOURCE[0]}" install_packages "${missing[@]}"
}

install_packages() {
  echo "Installing $*" >&2
  as_root apt-get update -qq >&2 </dev/null
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >&2 </dev/null
}

need_peer_libraries() {
  need_packages libstreamvbyte-dev
  [[ $(uname -m) != x86_64 ]] || need_packages libhyperscan-dev
}

# from_conda_forge FOLDER PACKAGE...: a conda environment there, brought up to date.
from_conda_forge() {
  local conda
  conda=$(command -v micromamba || command -v mamba || command -v conda) || {
    echo "This needs micromamba, mamba or conda on PATH." >&2
    exit 2
  }
  local action=create
  [[ ! -d $1/conda-meta ]] || action=update
  "$conda" "$action" --yes --quiet --prefix "$1" --override-channels --channel conda-forge "${@:2}" >&2
}

# Sets $biome to the linter of JavaScript.
need_biome() {
  local folder=$cache/${BIOME/=/-}
  biome=$folder/bin/biome
  [[ -x $biome ]] || from_conda_forge "$folder" "$BIOME"
}

# need_python GROUP...: sets $venv to a virtual environment that has each requirements/GROUP.txt.
# Other requirements or another Python get a new one, and one that lay unused for a month goes.
need_python() {
  need_packages python3-venv
  venv=$cache/venv-$({ python3 -VV && cat "$root"/requirements/*.txt; } | sha256sum | cut -c1-12)
  mkdir -p "$venv"
  touch "$venv"
  find "$cache" -maxdepth 1 -name 'venv-*' -mtime +30 -exec rm -rf {} +
  local group
  for group in "$@"; do
    [[ -e $venv/has-$group ]] || locked "$venv" install_python "$group"
  done
}

install_python() {
  [[ -x $venv/bin/pip ]] || python3 -m venv "$venv"
  echo "Installing $(grep -v '^#' "$root/requirements/$1.txt" | paste -s -d ' ') into $venv" >&2
  "$venv/bin/pip" install --quiet --disable-pip-version-check -r "$root/requirements/$1.txt" >&2
  touch "$venv/has-$1"
}
