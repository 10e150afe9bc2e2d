package dev.sluice.parquet.write;

import dev.sluice.type.Intervals;
import dev.sluice.type.Layout;
import dev.sluice.type.Type;
import dev.sluice.type.TypeId;
import dev.sluice.type.Value;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;

/** A file as parquet-java reads it, checksums included. */
record ParquetJava(MessageType schema, List<BlockMetaData> rowGroups, List<Group> rows) {
    static ParquetJava read(Path path) {
        ParquetReadOptions options = ParquetReadOptions.builder(new PlainParquetConfiguration())
                .usePageChecksumVerification()
                .build();
        try (ParquetFileReader reader = ParquetFileReader.open(new LocalInputFile(path), options)) {
            MessageType schema = reader.getFileMetaData().getSchema();
            List<Group> rows = new ArrayList<>();
            for (PageReadStore pages = reader.readNextRowGroup(); pages != null; pages = reader.readNextRowGroup()) {
                RecordReader<Group> records = new ColumnIOFactory()
                        .getColumnIO(schema)
                        .getRecordReader(pages, new GroupRecordConverter(schema));
                for (long row = 0; row < pages.getRowCount(); row++) {
                    rows.add(records.read());
                }
            }
            return new ParquetJava(schema, reader.getRowGroups(), rows);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    ColumnChunkMetaData chunk(int rowGroup, int column) {
        return rowGroups.get(rowGroup).getColumns().get(column);
    }

    Value[] column(int column, Type type) {
        return rows.stream().map(row -> value(stored(row, column), type)).toArray(Value[]::new);
    }

    /** The least and greatest value of a chunk, or nothing. */
    List<Value> bounds(int rowGroup, int column, Type type) {
        Statistics<?> statistics = chunk(rowGroup, column).getStatistics();
        return statistics.hasNonNullValue()
                ? List.of(value(statistics.genericGetMin(), type), value(statistics.genericGetMax(), type))
                : List.of();
    }

    private Object stored(Group row, int column) {
        if (row.getFieldRepetitionCount(column) == 0) {
            return null;
        }
        return switch (schema.getType(column).asPrimitiveType().getPrimitiveTypeName()) {
            case BOOLEAN -> row.getBoolean(column, 0);
            case INT32 -> row.getInteger(column, 0);
            case INT64 -> row.getLong(column, 0);
            case FLOAT -> row.getFloat(column, 0);
            case DOUBLE -> row.getDouble(column, 0);
            default -> row.getBinary(column, 0);
        };
    }

    private static Value value(Object stored, Type type) {
        return switch (stored) {
            case null -> Value.ofNull(type);
            case Boolean flag -> flag ? Value.TRUE : Value.FALSE;
            case Integer word -> Value.ofWord(type, type.id() == TypeId.UINTEGER ? Integer.toUnsignedLong(word) : word);
            case Long word -> type.id() == TypeId.UBIGINT ? Value.ofWide(type, 0, word) : Value.ofWord(type, word);
            case Number number -> Value.ofDouble(type, number.doubleValue());
            case Binary bytes when type.layout() == Layout.BYTES -> Value.ofBytes(type, bytes.getBytes());
            case Binary bytes
            when type.id() == TypeId.INTERVAL -> {
                ByteBuffer parts = bytes.toByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
                yield Value.ofWide(
                        type,
                        Intervals.high(parts.getInt(), parts.getInt()),
                        Integer.toUnsignedLong(parts.getInt()) * 1000);
            }
            default -> Value.ofInteger(type, new BigInteger(((Binary) stored).getBytes()));
        };
    }
}
