package dev.sluice.parquet.read;

import dev.sluice.parquet.decode.ChunkBytes;
import java.nio.ByteBuffer;
import java.util.List;

/** A chunk's bytes, segment by segment. Each is given back as soon as the next is reached. */
final class SegmentedChunk extends ChunkBytes {
    private final Chunk chunk;
    private final boolean remote;
    private int reached;
    private int released;

    SegmentedChunk(Chunk chunk, boolean remote) {
        super(chunk.length());
        this.chunk = chunk;
        this.remote = remote;
    }

    @Override
    protected ByteBuffer nextPiece() {
        releaseUpTo(reached);
        List<Segment> segments = chunk.segments();
        if (remote && reached + 1 < segments.size()) {
            // The scan's own read-ahead can be busy with another worker's row group.
            segments.get(reached + 1).start();
        }
        return segments.get(reached++).await(chunk.start(), chunk.end());
    }

    @Override
    public void close() {
        releaseUpTo(chunk.segments().size());
    }

    private void releaseUpTo(int end) {
        while (released < end) {
            chunk.segments().get(released++).release();
        }
    }
}
