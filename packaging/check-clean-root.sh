#!/usr/bin/env bash
# Proves the package's dependencies, the tarball, and then the README's two commands, in a minimal Debian 12
# made by debootstrap. Run it as root, after packaging/package.sh.
set -euo pipefail
cd "$(dirname "$0")/.."
source packaging/packages.sh
install_missing debootstrap git

root=$(mktemp -d)
trap 'rm -rf --one-file-system "$root"' EXIT
chmod 755 "$root"
debootstrap --variant=minbase bookworm "$root" >/dev/null
cp build/snowdesk_*.deb "$root/snowdesk.deb"
cp build/snowdesk-*.tar.gz "$root/snowdesk.tar.gz"
cp packaging/main-job.sh "$root"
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

inside user <<<'/main-job.sh /usr/bin'
echo "The package runs the main job for an ordinary user."

# The package goes and its libraries stay, so nothing of it can stand in for a file that the tarball lacks.
inside root <<<'dpkg --purge snowdesk >/dev/null'
inside user <<'SCRIPT'
mkdir 'unpacked elsewhere'
tar -xzf /snowdesk.tar.gz -C 'unpacked elsewhere' --strip-components=1
/main-job.sh 'unpacked elsewhere/bin'
SCRIPT
echo "So does the tarball, from a folder of the user's own."

inside root <<'SCRIPT'
export DEBIAN_FRONTEND=noninteractive
apt-get autopurge -y -qq >/dev/null 2>&1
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
