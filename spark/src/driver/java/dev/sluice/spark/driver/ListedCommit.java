package dev.sluice.spark.driver;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.spark.internal.io.FileCommitProtocol;
import org.apache.spark.internal.io.FileNameSpec;
import scala.Option;
import scala.collection.immutable.Seq;

/**
 * Commits by listing the files of the tasks that succeeded. Sluice does the publishing, so nothing needs Hadoop's renames,
 * which on S3 copy each file twice, one after the other. What failed tasks leave is deleted with the folder.
 */
public final class ListedCommit extends FileCommitProtocol implements Serializable {
    private static final long serialVersionUID = 1;

    /** Spark makes the instances, so the list comes back this way. There is one write at a time. */
    private static final AtomicReference<List<String>> COMMITTED = new AtomicReference<>();

    private final String folder;
    private transient List<String> ofTask;

    public ListedCommit(String jobId, String folder) {
        this.folder = folder;
    }

    /** The paths within the folder of the last write, in the order of its tasks. */
    static List<String> take() {
        return Objects.requireNonNull(
                COMMITTED.getAndSet(null), "This Spark has not committed through Sluice's protocol");
    }

    @Override
    public void setupTask(TaskAttemptContext task) {
        ofTask = new ArrayList<>();
    }

    @Override
    public String newTaskTempFile(TaskAttemptContext task, Option<String> partition, FileNameSpec unused) {
        return newTaskTempFile(task, partition, "");
    }

    @Override
    @SuppressWarnings("deprecation") // Spark 4.0 calls this one.
    public String newTaskTempFile(TaskAttemptContext task, Option<String> partition, String unused) {
        int number = task.getTaskAttemptID().getTaskID().getId();
        String name = String.format(Locale.ROOT, "%010d-%010d-%s.parquet", number, ofTask.size(), UUID.randomUUID());
        String path = partition.isEmpty() ? name : partition.get() + "/" + name;
        ofTask.add(path);
        return folder + "/" + path;
    }

    @Override
    public TaskCommitMessage commitTask(TaskAttemptContext task) {
        return new TaskCommitMessage(ofTask.toArray(String[]::new));
    }

    @Override
    public void commitJob(JobContext job, Seq<TaskCommitMessage> tasks) {
        COMMITTED.set(asJava(tasks).stream()
                .flatMap(task -> List.of((String[]) task.obj()).stream())
                .sorted()
                .toList());
    }

    @Override
    public void setupJob(JobContext job) {}

    @Override
    public void abortJob(JobContext job) {}

    @Override
    public void abortTask(TaskAttemptContext task) {}
}
