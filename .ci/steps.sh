# Shared by the scripts of this folder.

# Maven's own JVM lives too briefly to gain from the optimizing compiler.
export MAVEN_OPTS="-XX:TieredStopAtLevel=1 -XX:+UseSerialGC ${MAVEN_OPTS-}"

mvn() { command mvn -B -ntp "$@"; }

step() { printf '\n=== %s (at %d s)\n' "$1" "$SECONDS"; }

fail() {
  echo "FAILED: $1" >&2
  exit 1
}
