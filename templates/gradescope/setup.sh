#!/usr/bin/env bash
# Gradescope's harness needs the system's python3, so Fairgrade gets a Python of its own.
set -euo pipefail
cd "$(dirname "$0")"
[ -d source ] || cd ..  # this may be a copy beside source/, or the one in it
apt-get update
apt-get install -y libseccomp2 python3-venv
python3 -m venv tools
tools/bin/pip install uv
tools/bin/uv venv --python "$(cat source/python-version)" venv
tools/bin/uv pip install --compile-bytecode --python venv/bin/python -r source/requirements.txt
