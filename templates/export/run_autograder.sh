#!/usr/bin/env bash
# Gradescope copies this script to the folder that holds source/ and submission/.
set -euo pipefail
cd "$(dirname "$0")"
if [ -d source ]; then cd source; fi
exec venv/bin/python -X utf8 -m quizgen.export.autograder "$(dirname "$PWD")"
