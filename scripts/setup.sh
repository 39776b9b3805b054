# shellcheck shell=bash
# What ./dev needs on a machine, and how it gets it. Messages go to standard error.

BUILD_PACKAGES=(g++ cmake ninja-build pkg-config libhwy-dev libsimdjson-dev libicu-dev libarchive-dev
  libisal-dev libxxhash-dev libzstd-dev libfmt-dev libboost-dev)
TEST_PACKAGES=(libgtest-dev libgmock-dev make groff-base zsh fish)
# Ubuntu ships Chromium only as a snap. Without a browser, the tests that need one are skipped.
if grep -qsx ID=debian /etc/os-release; then TEST_PACKAGES+=(chromium); fi
PYTHON_PACKAGES=(python3-dev default-jre-headless)
CLANG_PACKAGES=(clang libclang-rt-dev)
LINT_PACKAGES=(clang-tidy-22) # Older ones search system headers too, and take three times as long.
PACKAGE_PACKAGES=(dpkg-dev file)
LATEST_PACKAGES=(gcc gxx libhwy simdjson icu libarchive isa-l xxhash zstd fmt libboost-devel gtest gmock)

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

need_packages() {
  command -v apt-get >/dev/null || return 0 # Elsewhere the README lists what to install.
  local package missing=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status} ' "$package" 2>/dev/null) =~ (^| )installed ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing ${missing[*]}" >&2
  as_root apt-get update -qq >&2 </dev/null
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 </dev/null
}

need_peer_libraries() {
  need_packages libstreamvbyte-dev
  [[ $(uname -m) != x86_64 ]] || need_packages libhyperscan-dev
}

# need_latest_libraries FOLDER: a conda environment there, brought up to date.
need_latest_libraries() {
  local conda
  conda=$(command -v micromamba || command -v mamba || command -v conda) || {
    echo "This needs micromamba, mamba or conda on PATH." >&2
    exit 2
  }
  local action=create
  [[ ! -d $1/conda-meta ]] || action=update
  "$conda" "$action" --yes --quiet --prefix "$1" --override-channels --channel conda-forge "${LATEST_PACKAGES[@]}" >&2
}

# need_python GROUP...: installs requirements/GROUP.txt into the virtual environment, if it changed.
need_python() {
  if [[ ! -x $venv/bin/pip ]]; then
    need_packages python3-venv
    python3 -m venv "$venv"
  fi
  local group
  for group in "$@"; do
    cmp -s "$root/requirements/$group.txt" "$venv/$group.txt" && continue
    echo "Installing $(grep -v '^#' "$root/requirements/$group.txt" | paste -s -d ' ') into $venv" >&2
    "$venv/bin/pip" install --quiet --disable-pip-version-check -r "$root/requirements/$group.txt" >&2
    cp "$root/requirements/$group.txt" "$venv/$group.txt"
  done
}
