#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the autograder's image.
set -euo pipefail
cd "$(dirname "$0")"
chmod go-rwx .  # answers may run as another user, who must not read the kata

missing=()
for package in $(tr -d '\r' <packages.txt); do
    status=$(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null || true)
    [ "$status" = installed ] || missing+=("$package")
done
if [ ${#missing[@]} -gt 0 ]; then
    export DEBIAN_FRONTEND=noninteractive
    apt-get -q update
    apt-get -q install -y --no-install-recommends "${missing[@]}"
fi

# The system's own Python runs the answers too, so it must be one that other users can reach.
rm -rf lib
PIP_ROOT_USER_ACTION=ignore /usr/bin/python3 -m pip install --quiet --no-compile --target lib \
    --requirement requirements.txt

export POLYKATA_CACHE=$PWD/cache POLYKATA_SANDBOX=${POLYKATA_SANDBOX:-bubblewrap,landlock,user}
env -u PYTHONDONTWRITEBYTECODE PYTHONPATH=.:lib \
    /usr/bin/python3 -S -X utf8 -m polykata.gradescope prepare
