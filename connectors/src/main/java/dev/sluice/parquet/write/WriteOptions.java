package dev.sluice.parquet.write;

import dev.sluice.error.SluiceException;
import dev.sluice.function.Casts;
import dev.sluice.output.OutputLayout;
import dev.sluice.parquet.codec.Codec;
import dev.sluice.spi.CopyCall;
import dev.sluice.spi.CopyOptions;
import dev.sluice.type.TypeId;
import dev.sluice.type.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.parquet.format.KeyValue;

/** What a COPY asks of the Parquet writer, checked: the files' columns, and how they are compressed. */
public final class WriteOptions {
    private static final String COMPRESSION = "compression";
    private static final String CODEC = "codec";
    private static final String COMPRESSION_LEVEL = "compression_level";
    private static final String ROW_GROUP_SIZE = "row_group_size";

    private static final String CHUNK_SIZE = "chunk_size";
    private static final String ROW_GROUP_SIZE_BYTES = "row_group_size_bytes";
    private static final String DICTIONARY_SIZE_LIMIT = "dictionary_size_limit";
    private static final String DICTIONARY_PAGE_SIZE_LIMIT = "string_dictionary_page_size_limit";
    private static final String FIELD_IDS = "field_ids";
    private static final String KV_METADATA = "kv_metadata";
    private static final String PARQUET_VERSION = "parquet_version";
    private static final String WRITE_BLOOM_FILTER = "write_bloom_filter";

    /** The options that are read here. Others are the caller's to read or to refuse. */
    public static final Set<String> NAMES = Set.of(
            COMPRESSION,
            CODEC,
            COMPRESSION_LEVEL,
            ROW_GROUP_SIZE,
            CHUNK_SIZE,
            ROW_GROUP_SIZE_BYTES,
            OutputLayout.ROW_GROUPS_PER_FILE,
            DICTIONARY_SIZE_LIMIT,
            DICTIONARY_PAGE_SIZE_LIMIT,
            FIELD_IDS,
            KV_METADATA,
            PARQUET_VERSION,
            WRITE_BLOOM_FILTER);

    /** Keeps row groups of wide rows within what readers expect to hold in memory. */
    public static final long DEFAULT_ROW_GROUP_BYTES = 128 << 20;

    /** So many entries still have ids of the 28 bits that {@link HybridEncoder} takes. */
    private static final int MAX_DICTIONARY_BYTES = 1 << 30;

    public static final int DEFAULT_ROW_GROUP_ROWS = 122_880;

    private static final int MAX_ROW_GROUP_ROWS = 1 << 30;
    /** Encoded columns gain about a hundredth from zstd's own default of 3, which takes nearly twice as long. */
    private static final int DEFAULT_ZSTD_LEVEL = 1;

    private static final int MIN_ZSTD_LEVEL = -131_072;
    private static final int MAX_ZSTD_LEVEL = 22;

    private final Codec codec;
    private final int compressionLevel;
    private final int rowGroupRows;
    private final OutputLayout layout;
    private final long rowGroupBytes;
    private final int rowGroupsInFile;
    private final int dictionaryEntries;
    private final int dictionaryStringBytes;
    private final int version;
    private final List<KeyValue> metadata;
    private final FileSchema schema;

    public WriteOptions(CopyCall call) {
        CopyOptions options = new CopyOptions(call);
        codec = codec(options);
        if (options.has(COMPRESSION_LEVEL) && codec != Codec.ZSTD) {
            throw SluiceException.usage("COMPRESSION_LEVEL goes only with COMPRESSION zstd");
        }
        compressionLevel = options.integer(COMPRESSION_LEVEL, MIN_ZSTD_LEVEL, MAX_ZSTD_LEVEL)
                .orElse(codec == Codec.ZSTD ? DEFAULT_ZSTD_LEVEL : Codec.DEFAULT_LEVEL);
        if (options.has(ROW_GROUP_SIZE) && options.has(CHUNK_SIZE)) {
            throw SluiceException.usage("ROW_GROUP_SIZE and CHUNK_SIZE are the same option. Give only one");
        }
        if (options.flag(WRITE_BLOOM_FILTER)) {
            throw SluiceException.usage(
                    "WRITE_BLOOM_FILTER true is not supported. Leave it out: readers do not need bloom filters");
        }
        rowGroupRows = options.integer(options.has(CHUNK_SIZE) ? CHUNK_SIZE : ROW_GROUP_SIZE, 1, MAX_ROW_GROUP_ROWS)
                .orElse(DEFAULT_ROW_GROUP_ROWS);
        rowGroupBytes = options.bytes(ROW_GROUP_SIZE_BYTES).orElse(DEFAULT_ROW_GROUP_BYTES);
        rowGroupsInFile = options.integer(OutputLayout.ROW_GROUPS_PER_FILE, 1, Integer.MAX_VALUE)
                .orElse(Integer.MAX_VALUE);
        dictionaryEntries =
                options.integer(DICTIONARY_SIZE_LIMIT, 0, Integer.MAX_VALUE).orElse(Integer.MAX_VALUE);
        dictionaryStringBytes = options.integer(DICTIONARY_PAGE_SIZE_LIMIT, 1, MAX_DICTIONARY_BYTES)
                .orElse(ChunkEncoder.PAGE_BYTES);
        version = version(options);
        metadata = options.value(KV_METADATA).map(WriteOptions::metadata).orElse(List.of());
        layout = new OutputLayout(call);
        schema = new FileSchema(
                layout.fields(), FieldIds.of(options.value(FIELD_IDS).orElse(null)));
    }

    private static Codec codec(CopyOptions options) {
        String name = options.anyText(COMPRESSION, CODEC).orElse("snappy");
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "snappy" -> Codec.SNAPPY;
            case "zstd" -> Codec.ZSTD;
            case "gzip" -> Codec.GZIP;
            case "lz4", "lz4_raw" -> Codec.LZ4_RAW;
            case "uncompressed" -> Codec.UNCOMPRESSED;
            default ->
                throw SluiceException.usage("COMPRESSION " + name
                        + " is not supported for writing Parquet. Use snappy, zstd, gzip, lz4 or uncompressed");
        };
    }

    private static int version(CopyOptions options) {
        return switch (options.text(PARQUET_VERSION).orElse("V1").toUpperCase(Locale.ROOT)) {
            case "V1" -> 1;
            case "V2" -> 2;
            default -> throw SluiceException.usage("The COPY option PARQUET_VERSION takes V1 or V2");
        };
    }

    private static List<KeyValue> metadata(Value struct) {
        if (struct.type().id() != TypeId.STRUCT) {
            throw SluiceException.usage("The COPY option KV_METADATA takes a struct, such as {source: 'orders'}");
        }
        List<KeyValue> entries = new ArrayList<>();
        for (Value value : struct.children()) {
            String key = struct.type().fields().get(entries.size()).name();
            boolean isBlob = value.type().id() == TypeId.BLOB && !value.isNull();
            if (isBlob && !Arrays.equals(Value.ofText(value.text()).bytes(), value.bytes())) {
                throw SluiceException.usage("KV_METADATA holds text, and the BLOB for \"" + key
                        + "\" is not UTF-8. Encode it, as with base64");
            }
            entries.add(new KeyValue(key).setValue(isBlob ? value.text() : Casts.text(value)));
        }
        return entries;
    }

    OutputLayout layout() {
        return layout;
    }

    FileSchema schema() {
        return schema;
    }

    /** The number in the footer. The encodings are the same, since each version has them. */
    int version() {
        return version;
    }

    List<KeyValue> metadata() {
        return metadata;
    }

    long rowGroupBytes() {
        return rowGroupBytes;
    }

    int rowGroupsInFile() {
        return rowGroupsInFile;
    }

    int dictionaryEntries() {
        return dictionaryEntries;
    }

    int dictionaryBytes(boolean ofStrings) {
        return ofStrings ? dictionaryStringBytes : ChunkEncoder.PAGE_BYTES;
    }

    Codec codec() {
        return codec;
    }

    int compressionLevel() {
        return compressionLevel;
    }

    int rowGroupRows() {
        return rowGroupRows;
    }
}
