# Checks for what the launcher and the tests need. Each failure is one line that says what to install.

need() {
  if ! command -v "$1" >/dev/null; then
    echo "handloom: $1 was not found; install $2" >&2
    exit 1
  fi
}

need_build_tools() {
  local javac=${JAVA_HOME:+$JAVA_HOME/bin/}javac
  need "$javac" "a JDK, 25 or later"
  if [[ $("$javac" -version 2>&1) =~ javac\ ([0-9]+) ]] && ((BASH_REMATCH[1] < 25)); then
    echo "handloom: this JDK is too old; install a JDK, 25 or later" >&2
    exit 1
  fi
  need mvn "Maven, 3.10 or later"
  need npm "Node.js, whose npm fetches the MediaPipe weights"
}

# Takes pairs of a library's file name and its Debian package.
need_libraries() {
  local known missing=()
  # Where there is no ldconfig to ask, as on macOS, the libraries come with the system.
  known=$(PATH=$PATH:/sbin:/usr/sbin ldconfig -p 2>/dev/null) || return 0
  while (($#)); do
    [[ $known == *"$1"* ]] || missing+=("$2")
    shift 2
  done
  if ((${#missing[@]})); then
    echo "handloom: system libraries are missing; install (Debian's names) ${missing[*]}" >&2
    exit 1
  fi
}

need_window_libraries() {
  need_libraries libgtk-3.so.0 libgtk-3-0 libXtst.so.6 libxtst6 libGL.so.1 libgl1 libXxf86vm.so.1 libxxf86vm1
}
