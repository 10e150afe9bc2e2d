package dev.sluice.parquet.read;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiPredicate;

/** Cuts the wanted chunks of a file into requests: near ones are merged and large ones are split. */
final class SegmentPlanner {
    /** Several requests of this size beat one long one, and bound what a huge chunk holds in memory. */
    private static final int REMOTE_SEGMENT_BYTES = 4 << 20;

    /** Small enough to be still in the cache when it is decoded. */
    private static final int LOCAL_SEGMENT_BYTES = 1 << 20;

    /** Within a row group, reading a gap this small is always cheaper than another request. */
    private static final int FREE_GAP_BYTES = 64 * 1024;

    /** About what arrives in a third of the time that a new request takes to start. */
    private static final int MAX_GAP_BYTES = 1 << 20;

    /** Larger gaps are read only up to this multiple of the wanted bytes around them. */
    private static final int MAX_WASTE = 2;

    private static final class Range {
        final List<Chunk> chunks = new ArrayList<>();
        long start;
        long end;
        long wanted;

        Range(Chunk chunk) {
            chunks.add(chunk);
            start = chunk.start();
            end = chunk.end();
            wanted = chunk.length();
        }

        void absorb(Range next) {
            chunks.addAll(next.chunks);
            end = Math.max(end, next.end);
            wanted += next.wanted;
        }
    }

    /** A segment with how far into its row group decoding has come when it is first needed. */
    private record Need(Segment segment, double progress) {}

    private SegmentPlanner() {}

    /** Also gives each chunk its segments. */
    static List<Segment> plan(Footer footer, List<Chunk> chunks, Fetcher fetcher) {
        boolean remote = fetcher.isRemote(footer.file());
        List<Range> ranges = chunks.stream()
                .sorted(Comparator.comparingLong(Chunk::start))
                .map(Range::new)
                .toList();
        if (remote) {
            ranges = merge(merge(ranges, (left, right) -> right.start <= left.end), SegmentPlanner::isWorthMerging);
        }
        List<Need> needs = new ArrayList<>();
        for (Range range : ranges) {
            cut(range, footer, remote ? REMOTE_SEGMENT_BYTES : LOCAL_SEGMENT_BYTES, fetcher, needs);
        }
        return needs.stream()
                .sorted(Comparator.comparingDouble(Need::progress))
                .map(Need::segment)
                .toList();
    }

    private static List<Range> merge(List<Range> ranges, BiPredicate<Range, Range> together) {
        List<Range> merged = new ArrayList<>();
        for (Range range : ranges) {
            if (!merged.isEmpty() && together.test(merged.getLast(), range)) {
                merged.getLast().absorb(range);
            } else {
                merged.add(range);
            }
        }
        return merged;
    }

    /** Never across a row group that was pruned. */
    private static boolean isWorthMerging(Range left, Range right) {
        long gap = right.start - left.end;
        int groupsApart =
                right.chunks.getFirst().rowGroup() - left.chunks.getLast().rowGroup();
        long waste = right.end - left.start - left.wanted - right.wanted;
        return (groupsApart == 0 && gap <= FREE_GAP_BYTES)
                || (groupsApart <= 1 && gap <= MAX_GAP_BYTES && waste <= MAX_WASTE * (left.wanted + right.wanted));
    }

    private static void cut(Range range, Footer footer, int maxBytes, Fetcher fetcher, List<Need> needs) {
        long fetchEnd = Math.clamp(footer.tailStart(), range.start, range.end);
        long step = Math.ceilDiv(fetchEnd - range.start, Math.max(1, Math.ceilDiv(fetchEnd - range.start, maxBytes)));
        int firstChunk = 0;
        for (long start = range.start, end; start < range.end; start = end) {
            end = start < fetchEnd ? Math.min(fetchEnd, start + step) : range.end;
            Segment segment = start < fetchEnd
                    ? new Segment(footer.file().stored(), start, (int) (end - start), fetcher)
                    : new Segment(footer.tailStart(), footer.tail(), fetcher);
            while (range.chunks.get(firstChunk).end() <= start) {
                firstChunk++;
            }
            double progress = Double.POSITIVE_INFINITY;
            for (int i = firstChunk;
                    i < range.chunks.size() && range.chunks.get(i).start() < end;
                    i++) {
                Chunk chunk = range.chunks.get(i);
                if (chunk.end() > start) {
                    chunk.segments().add(segment);
                    segment.addUser();
                    progress = Math.min(
                            progress, chunk.rowGroup() + (double) Math.max(0, start - chunk.start()) / chunk.length());
                }
            }
            if (Double.isFinite(progress)) {
                needs.add(new Need(segment, progress));
            }
        }
    }
}
