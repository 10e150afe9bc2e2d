# Sourced in a checkout, with `root` set. Builds the jars and installs them in a folder that Maven leaves alone: an AOT
# cache is valid only for the very jars that it was trained on.

app=$root/target/app

is_app_current() {
    [[ -e $app/built ]] &&
        [[ -z $(find "$root"/{pom.xml,bin/lib,jobs} "$root"/{codegen,engine,connectors,runner}/{pom.xml,src/main} \
            -newer "$app/built" -print -quit) ]]
}

is_spark_current() {
    [[ -e $app/modules/sluice-spark.jar ]] &&
        [[ -z $(find "$root"/spark/{pom.xml,src/main,src/driver} -newer "$app/modules/sluice-spark.jar" -print -quit) ]]
}

# Jobs that start together wait for one build. The lock lasts until the subshell ends.
await_other_builds() {
    mkdir -p "$root/target"
    if command -v flock >/dev/null; then
        exec 9>"$root/target/app.lock"
        flock 9
    fi
}

# Has Maven package the module $1 and those that it needs. What it prints goes to the file $2.
package() {
    command -v mvn >/dev/null || build_failed "Maven (mvn) is not on the PATH"
    cd "$root"
    mvn --batch-mode -Dquick -Dmaven.test.skip=true --projects "$1" --also-make package </dev/null >"$2" 2>&1 ||
        build_failed "$(grep -m 20 '^\[ERROR' "$2")"
}

build_spark() (
    await_other_builds
    ! is_spark_current || exit 0
    echo "sluice: building the Spark module" >&2
    package spark "$root/target/build.log"
    mkdir -p "$app/modules"
    cp "$root/spark/target/sluice-spark.jar" "$app/modules/building"
    mv "$app/modules/building" "$app/modules/sluice-spark.jar"
)

build_app() (
    await_other_builds
    ! is_app_current || exit 0
    echo "sluice: building, which takes a minute the first time" >&2
    local log=$root/target/build.log
    touch "$root/target/building"
    package runner "$log"
    rm -rf "$app"
    install_jars "$app" </dev/null >>"$log" 2>&1 || build_failed "see $log"
    mv "$root/target/building" "$app/built"
)

build_failed() {
    echo "sluice: the build failed: $1" >&2
    exit 70
}

# Fills the folder $1 from what Maven has packaged: lib/, native/, and the class path's order in `jars`.
install_jars() {
    local jars jar
    mkdir -p "$1/lib"
    IFS=: read -r -a jars <<<"$(<"$root/runner/target/runtime-classpath")"
    for jar in "$root"/runner/target/sluice-runner-*.jar "${jars[@]}"; do
        cp "$jar" "$1/lib/" || return
        echo "${jar##*/}"
    done >"$1/jars"
    "$JAVA_HOME/bin/java" -cp "$1/lib/*" dev.sluice.training.Installer "$1/native" "$1"/lib/{picocli,zstd-jni}-*.jar
}
