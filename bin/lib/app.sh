# Sourced, with `root` set. Builds the jars and the AOT cache that bin/sluice runs, in a folder that Maven leaves alone:
# a cache is valid only for the very jars that it was trained on.

app=$root/target/app

# The same for training and for running, or the JVM would reject the cache.
jvm_options=(
    --enable-native-access=ALL-UNNAMED -Djava.library.path="$app/native" -Dorg.xerial.snappy.use.systemlib=true
    # Data lives in pooled arrays, so there is little to collect, and this collector has the cheapest barriers.
    -XX:+UseParallelGC -XX:-UseAdaptiveSizePolicy -XX:MaxTenuringThreshold=1
    # A job's time goes into loops over batches, and the optimizing compiler shares its cores. So compile loops early and
    # once, leave alone what only runs once a batch, and do not compile a loop again inside each of its callers.
    -XX:Tier4InvocationThreshold=100000 -XX:Tier4MinInvocationThreshold=20 -XX:Tier4CompileThreshold=100000
    -XX:Tier4BackEdgeThreshold=400000 -XX:InlineSmallCode=500 -XX:FreqInlineSize=120
    # The JDK keeps a native copy of each thread's largest read or write, outside the heap.
    -Djdk.nio.maxCachedBufferSize=1048576
    # Heaps above 32 GiB could not use the cache otherwise.
    -XX:-UseCompressedOops
    -XX:+UseTransparentHugePages -XX:-UsePerfData
    # The JVM's own warnings would follow the summary on stdout.
    -Xlog:disable -Xlog:all=error:stderr -XX:+DisplayVMOutputToStderr
)

is_app_current() {
    [[ -r $app/built-with && $(<"$app/built-with") == "$JAVA_HOME" && ! $JAVA_HOME/release -nt $app/built-with ]] &&
        [[ -z $(find "$root"/{pom.xml,bin/lib,jobs} "$root"/{codegen,engine,connectors,runner}/{pom.xml,src/main} \
            -newer "$app/built-with" -print -quit) ]]
}

build_app() (
    mkdir -p "$root/target"
    # Jobs that start together wait for one build.
    if command -v flock >/dev/null; then
        exec 9>"$root/target/app.lock"
        flock 9
        ! is_app_current || exit 0
    fi
    echo "sluice: building, which takes a minute the first time" >&2
    command -v mvn >/dev/null || build_failed "Maven (mvn) is not on the PATH"
    local log=$root/target/build.log
    echo "$JAVA_HOME" >"$root/target/building-with"
    cd "$root"
    mvn --batch-mode -Dquick -Dmaven.test.skip=true --projects runner --also-make package </dev/null >"$log" 2>&1 ||
        build_failed "$(grep -m 20 '^\[ERROR' "$log")"
    { install_jars && train; } </dev/null >>"$log" 2>&1 || build_failed "see $log"
    mv "$root/target/building-with" "$app/built-with"
)

build_failed() {
    echo "sluice: the build failed: $1" >&2
    exit 70
}

install_jars() {
    local jars jar classpath=
    rm -rf "$app"
    mkdir -p "$app/lib"
    IFS=: read -r -a jars <<<"$(<runner/target/runtime-classpath)"
    for jar in runner/target/sluice-runner-*.jar "${jars[@]}"; do
        cp "$jar" "$app/lib/"
        classpath+=${classpath:+:}$(pwd -P)/target/app/lib/${jar##*/}
    done
    echo "$classpath" >"$app/classpath"
    "$JAVA_HOME/bin/java" -cp "$classpath" dev.sluice.training.Installer "$app/native" "$app"/lib/{picocli,zstd-jni}-*.jar
}

# Runs jobs on a local folder and on a loopback stand-in for S3, over HTTP and TLS, and saves what the JVM learnt.
train() {
    local scratch=$app/training keys=$app/training/keys.p12
    mkdir "$scratch"
    "$JAVA_HOME/bin/keytool" -genkeypair -keyalg RSA -dname CN=localhost -ext san=ip:127.0.0.1 -keystore "$keys" \
        -storepass training || return
    env -i LC_ALL=C.UTF-8 HOME="$scratch" AWS_EC2_METADATA_DISABLED=true AWS_REGION=us-east-1 \
        AWS_ACCESS_KEY_ID=training AWS_SECRET_ACCESS_KEY=training \
        "$JAVA_HOME/bin/java" "${jvm_options[@]}" -Xmx512m -XX:AOTCacheOutput="$app/sluice.aot" \
        -Djavax.net.ssl.{key,trust}Store="$keys" -Djavax.net.ssl.{key,trust}StorePassword=training \
        -cp "$(<"$app/classpath")" dev.sluice.training.Training "$scratch" || return
    rm -r "$scratch"
}
