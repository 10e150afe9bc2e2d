# Sourced, with `app` set to the folder of the jars. The JVM's options and its training run, for the checkout, the archive and the image.

# The same for training and for running, or the JVM would reject the cache.
jvm_options=(
    --enable-native-access=ALL-UNNAMED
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
    # Otherwise the cache holds machine code for the CPU that trained it, and the JVM crashes on a lesser one (JDK-8388703).
    -XX:+UnlockDiagnosticVMOptions -XX:-AOTAdapterCaching
    # Saved profiles make the JVM compile all that was hot in training, which costs a job more than it gains.
    -XX:-AOTRecordTraining -XX:-AOTReplayTraining
    -XX:+UseTransparentHugePages -XX:-UsePerfData
    # The JVM's own warnings would follow the summary on stdout.
    -Xlog:disable -Xlog:all=error:stderr -XX:+DisplayVMOutputToStderr
)

# On any other platform the codecs and SQLite unpack their libraries into the temporary folder.
native=$app/native/${OSTYPE%%[0-9]*}-${HOSTTYPE/arm64/aarch64}
[[ ! -d $native ]] || jvm_options+=(-Djava.library.path="$native" -Dorg.xerial.snappy.use.systemlib=true -Dorg.sqlite.{lib.path,tmpdir}="$native")

# The JVM loads all that the cache holds of the class path as it starts, so the catalogs' drivers stay off it.
classpath= drivers=
while read -r jar; do
    case $jar in
    sqlite-jdbc-* | postgresql-*) drivers+=${drivers:+:}$app/lib/$jar ;;
    *) classpath+=${classpath:+:}$app/lib/$jar ;;
    esac
done <"$app/jars"
jvm_options+=(-Dsluice.drivers="$drivers")

# The machine must have this much for training to be tried.
TRAINING_MEMORY=$((1000 * 1000 * 1000))

# Runs jobs on a local folder and on a loopback stand-in for S3, over HTTP and TLS, and saves what the JVM learnt as
# sluice.aot in the empty folder $1.
train() {
    local scratch=$1 keys=$1/keys.p12
    "$JAVA_HOME/bin/keytool" -genkeypair -keyalg RSA -dname CN=localhost -ext san=ip:127.0.0.1 -keystore "$keys" \
        -storepass training || return
    env -i LC_ALL=C.UTF-8 HOME="$scratch" AWS_EC2_METADATA_DISABLED=true AWS_REGION=us-east-1 \
        AWS_ACCESS_KEY_ID=training AWS_SECRET_ACCESS_KEY=training SLUICE_TEMP_DIR="$scratch" \
        "$JAVA_HOME/bin/java" "${jvm_options[@]}" -Xmx512m -XX:AOTCacheOutput="$scratch/sluice.aot" \
        -Djavax.net.ssl.{key,trust}Store="$keys" -Djavax.net.ssl.{key,trust}StorePassword=training \
        -cp "$classpath" dev.sluice.training.Training "$scratch"
}
