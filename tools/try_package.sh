#!/usr/bin/env bash
# Installs the last commit as a wheel and from a git URL, each into a new environment outside the
# checkout, and uses it there. For Linux, after ./run has set up Python and the system libraries.
set -euo pipefail

root=$(git -C "$(dirname "$0")" rev-parse --show-toplevel)
commit=$(git -C "$root" rev-parse HEAD)
python=$root/.venv/bin/python
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
unset PYTHONPATH PYTHONDONTWRITEBYTECODE

fail() { echo "$*" >&2 && exit 1; }

pip() { env/bin/python -m pip --disable-pip-version-check "$@"; }

install() {
    local cpu_torch=true
    "$python" -m venv env
    pip install --quiet --no-compile --no-deps --retries 1 \
        --index-url https://download.pytorch.org/whl/cpu \
        "$(grep -o 'torch>=[0-9.]*' "$root/pyproject.toml")" 2>/dev/null || cpu_torch=false
    $cpu_torch || echo "The CPU build of PyTorch cannot be had; going on with the standard one."
    pip install --quiet --no-compile "$1"
    pip check
    if $cpu_torch && pip freeze | grep -iE '^(nvidia|cuda|triton)'; then
        fail "CUDA libraries were installed beside the CPU build."
    fi
}

dubeditor() { env/bin/dubeditor "$@"; }

try_translating() {
    echo "Where is the dog?" >en.txt
    dubeditor translate en.txt --from en --to es -o es.txt
    grep perro es.txt || fail "translate wrote: $(cat es.txt)"
}

# The window translates the scene unasked and stores it. A busy machine gets longer turns.
try_demo() {
    local seconds status
    for seconds in 20 40 80 160; do
        status=0
        QT_QPA_PLATFORM=offscreen timeout "$seconds" env/bin/dubeditor demo || status=$?
        ((status == 124)) || fail "The demo ended by itself, with status $status."
        dubeditor export home/demo.dub -o demo.txt 2>&1 |
            grep -E ' ([0-9]+) of \1 lines translated' && grep -m 1 '¿' demo.txt && return
    done
    fail "The demo was not translated."
}

try() (
    echo "Trying $1"
    mkdir trial
    cd trial
    install "$1"
    export DUBEDITOR_HOME=$PWD/home HF_HOME=$PWD/hub HF_HUB_OFFLINE=1
    try_translating
    try_demo
    rm -rf "$work/trial"
)

# Built from a copy, because setuptools would also pack what an earlier build left in build/.
git -C "$root" archive --prefix=source/ "$commit" | tar -x
"$python" -m pip wheel --quiet --no-deps ./source
wheel=$(echo "$work"/*.whl)
diff <(git -C "$root" ls-tree -r --name-only "$commit" dubeditor | sort) \
    <("$python" -m zipfile -l "$wheel" | awk 'NR > 1 && !/\.dist-info\// { print $1 }' | sort) ||
    fail "The wheel lacks the files marked < and should not hold those marked >."
du -h "$wheel"

try "$wheel"
try "git+file://$root@$commit"
echo "Both installations work."
