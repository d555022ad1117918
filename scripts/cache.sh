# Java starts much sooner from the classes that it has cached in an earlier run. Without the cache it is only slower.

# What Java runs to learn the window's classes.
window_warm_up=(-Dglass.platform=Headless -Dprism.order=sw handloom.ui.WarmUp)

# CACHE JAVA ARGUMENT...: the cache gets no machine code, as it may be used on other processors. The run's own files go
# to the folder CACHE.home.
make_cache() {
  rm -rf "$1" "$1.home"
  JDK_AOT_VM_OPTIONS='-XX:+UnlockDiagnosticVMOptions -XX:-AOTAdapterCaching' "$2" -Duser.home="$1.home" \
    -XX:AOTCacheOutput="$1" "${@:3}" </dev/null || rm -f "$1"
  rm -rf "$1.home"
}
