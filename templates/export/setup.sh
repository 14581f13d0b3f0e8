#!/usr/bin/env bash
# Installs what marking needs, apart from the system's Python, which Gradescope itself uses.
set -euo pipefail
cd "$(dirname "$0")"
if [ -d source ]; then cd source; fi

if ! python3 -m venv venv; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y python3 python3-venv
    python3 -m venv --clear venv
fi
venv/bin/python -m pip install --quiet --no-cache-dir --requirement requirements.txt

# Fail now, and not at the first upload.
venv/bin/python -c "import quizgen.compose, quizgen.export.autograder"
