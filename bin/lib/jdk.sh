# Sourced. Sets JAVA_HOME to a JDK 25 or newer, wherever the default Java points.

# Reads the release file, since starting java to ask would double a small job's time.
is_jdk_25() {
    local line
    [[ -x $1/bin/javac && -r $1/release ]] || return 1
    while IFS= read -r line; do
        if [[ $line =~ ^JAVA_VERSION=\"([0-9]+) ]]; then
            ((BASH_REMATCH[1] >= 25))
            return
        fi
    done <"$1/release"
    return 1
}

find_jdk() {
    local home
    for home in "${JAVA_HOME:-}" /usr/lib/jvm/* /opt/java/* "${HOME:-}"/.sdkman/candidates/java/* "${HOME:-}"/.jdks/* \
        /Library/Java/JavaVirtualMachines/*/Contents/Home /opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home; do
        if is_jdk_25 "$home"; then
            export JAVA_HOME=$home
            return
        fi
    done
    if home=$(command -v javac) && home=$(readlink -f "$home") && is_jdk_25 "${home%/bin/javac}"; then
        export JAVA_HOME=${home%/bin/javac}
        return
    fi
    echo "sluice: no JDK 25 was found. Install one, or set JAVA_HOME to it" >&2
    exit 2
}
