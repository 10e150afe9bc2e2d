package dev.sluice.each;

import dev.sluice.error.SluiceException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** One of {@code count} processes that share a list of values. The first has index 0. */
public record Shard(int index, int count) {
    public static final Shard WHOLE = new Shard(0, 1);

    private static final String AUTO = "auto";
    private static final String KUBERNETES_INDEX = "JOB_COMPLETION_INDEX";
    private static final String AWS_BATCH_INDEX = "AWS_BATCH_JOB_ARRAY_INDEX";
    private static final String NUMBER = "\\d{1,9}";

    public Shard {
        if (count < 1 || count > Each.MAX_VALUES) {
            throw SluiceException.usage("The number of shards must be from 1 to " + Each.MAX_VALUES + ", not " + count);
        }
        if (index < 0 || index >= count) {
            throw SluiceException.usage(
                    "There is no shard " + index + " of " + count + ": they count from 0 to " + (count - 1));
        }
    }

    /** Takes {@code I/N}, or {@code auto/N} for the index that an orchestrator has put in the environment. */
    public static Shard parse(String text, Map<String, String> environment) {
        String[] parts = text.strip().split("\\s*/\\s*", -1);
        boolean isAuto = parts[0].equalsIgnoreCase(AUTO);
        if (parts.length != 2 || !(isAuto || parts[0].matches(NUMBER)) || !parts[1].matches(NUMBER)) {
            throw SluiceException.usage("--shard takes I/N or auto/N, such as 0/4, not '" + text + "'");
        }
        int count = Integer.parseInt(parts[1]);
        return new Shard(isAuto ? indexIn(environment, count) : Integer.parseInt(parts[0]), count);
    }

    private static int indexIn(Map<String, String> environment, int count) {
        String kubernetes = environment.getOrDefault(KUBERNETES_INDEX, "");
        String batch = environment.getOrDefault(AWS_BATCH_INDEX, "");
        if (kubernetes.isEmpty() && batch.isEmpty()) {
            throw SluiceException.usage("--shard auto needs " + KUBERNETES_INDEX + " from a Kubernetes Indexed Job or "
                    + AWS_BATCH_INDEX
                    + " from an AWS Batch array job, and neither is set. Elsewhere give the index: --shard 0/" + count);
        }
        if (!kubernetes.isEmpty() && !batch.isEmpty() && !kubernetes.equals(batch)) {
            throw SluiceException.usage(KUBERNETES_INDEX + " is " + kubernetes + ", but " + AWS_BATCH_INDEX + " is "
                    + batch + ". Give the index that you mean: --shard I/" + count);
        }
        String index = kubernetes.isEmpty() ? batch : kubernetes;
        if (!index.matches(NUMBER) || Integer.parseInt(index) >= count) {
            throw SluiceException.usage((kubernetes.isEmpty() ? AWS_BATCH_INDEX : KUBERNETES_INDEX) + " is '" + index
                    + "', which is no index of " + count + " shards. The N of --shard auto/N must be the job's "
                    + (kubernetes.isEmpty() ? "array size" : "completions"));
        }
        return Integer.parseInt(index);
    }

    /** Every {@code count}th value. Data tends to grow along a range, so blocks would be uneven. */
    List<String> of(List<String> values) {
        return IntStream.iterate(index, i -> i < values.size(), i -> i + count)
                .mapToObj(values::get)
                .toList();
    }

    @Override
    public String toString() {
        return index + "/" + count;
    }
}
