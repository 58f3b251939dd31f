#!/usr/bin/env bash
# Proves the package's dependencies, and then the README's two commands, in a minimal Debian 12 made by
# debootstrap. Run it as root, after packaging/package.sh.
set -euo pipefail
cd "$(dirname "$0")/.."
source packaging/packages.sh
install_missing debootstrap git

root=$(mktemp -d)
trap 'rm -rf --one-file-system "$root"' EXIT
chmod 755 "$root"
debootstrap --variant=minbase bookworm "$root" >/dev/null
cp build/snowdesk_*.deb "$root/snowdesk.deb"
git bundle create --quiet "$root/snowdesk.git" HEAD

# Runs standard input inside the root as a user. Its mounts go away with its namespace.
inside() {
    cat >"$root/script"
    unshare --mount --fork bash -ec "mount -t proc proc $root/proc; mount --rbind /dev $root/dev
        chroot $root env -i PATH=/usr/sbin:/usr/bin su - $1 -s /bin/bash -c 'bash -euo pipefail /script'" </dev/null
}

inside root <<'SCRIPT'
apt-get update -qq
DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends /snowdesk.deb >/dev/null 2>&1
useradd --create-home user
SCRIPT

inside user <<'SCRIPT'
export SNOWFLAKE_HOME=$HOME/account LANG=C.UTF-8
exec 3< <(exec snowdesk-sandbox --dir "$SNOWFLAKE_HOME")
trap "kill $!" EXIT
read -r _ <&3
cd "$SNOWFLAKE_HOME/project"
echo "BEGIN RETURN OBJECT_CONSTRUCT('response_code', 'OK', 'by', 'me'); END;" >~/body.sql
snowdesk-cli override set CONFIGURE_CONNECTOR_INTERNAL --sql ~/body.sql
snowdesk-cli assign H_CATEGORIES WH_HUBS
snowdesk-cli regenerate
snowdesk-cli push --yes | tail -n 1
snowdesk-cli plan | grep 'Nothing to do'
{ snowdesk-cli channels || true; } | grep -c flowing
# The window writes this file once it has signed in and is monitoring.
rm ~/.local/share/snowdesk/channels.sqlite*
QT_QPA_PLATFORM=offscreen timeout 5 snowdesk --demo || [[ $? == 124 ]]
test -e ~/.local/share/snowdesk/channels.sqlite
SCRIPT
echo "The package runs the main job for an ordinary user."

inside root <<'SCRIPT'
export DEBIAN_FRONTEND=noninteractive
apt-get purge -y -qq --auto-remove snowdesk >/dev/null 2>&1
apt-get install -y -qq --no-install-recommends git sudo >/dev/null 2>&1
echo 'user ALL=(ALL) NOPASSWD: ALL' >/etc/sudoers.d/user
SCRIPT

inside user <<'SCRIPT'
git clone --quiet /snowdesk.git snowdesk
cd snowdesk
packaging/run.sh >~/run.log 2>&1 || { tail -n 40 ~/run.log; exit 1; }
grep -E 'no display|snowdesk-cli [a-z]+$' ~/run.log
packaging/test.sh 2>&1 | tail -n 40
SCRIPT
echo "The README's two commands work on a fresh clone."
