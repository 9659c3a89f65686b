# Functions for the bash scripts that install tools into .tools/. They work in the root of the checkout.

fail() {
    echo "error: $1" >&2
    exit 1
}

# The version may be `*`, for any.
install_from_conda_forge() {
    local package=$1 version=$2
    if ! compgen -G ".tools/$package/conda-meta/$package-$version-*.json" > /dev/null; then
        command -v micromamba > /dev/null || fail "put micromamba on PATH, with which this installs $package"
        micromamba create --yes --quiet --prefix "$PWD/.tools/$package" --override-channels --channel conda-forge \
            "$package=$version"
    fi
}
