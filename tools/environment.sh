# Sourced by tools/demo and tools/check, from the root of the clone.

# environment [EXTRAS]: makes .venv, installs fusec in it with those extras, and puts it on PATH.
# It does the work again only when pyproject.toml has changed.
environment() {
    stamp=".venv/installed${1:+-$1}"
    if ! cmp -s pyproject.toml "$stamp"; then
        python=${PYTHON:-python3}
        if ! "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
            echo "fusec needs Python 3.11 or later; name one in the variable PYTHON" >&2
            exit 1
        fi
        echo "Installing fusec in .venv. This happens once."
        [ -x .venv/bin/pip ] || "$python" -m venv .venv
        # Few of the modules are ever imported, and compiling them all takes minutes.
        .venv/bin/python -m pip install --quiet --disable-pip-version-check --no-compile \
            -e ".${1:+[$1]}"
        cp pyproject.toml "$stamp"
    fi
    PATH="$PWD/.venv/bin:$PATH"
    # A module is compiled at its first import, and should not be at every later one.
    unset PYTHONDONTWRITEBYTECODE
}
