package dev.sluice.parquet.decode;

import dev.sluice.error.SluiceException;
import java.io.InputStream;
import java.util.function.Supplier;
import shaded.parquet.org.apache.thrift.TBase;
import shaded.parquet.org.apache.thrift.TConfiguration;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.transport.TIOStreamTransport;

/** Reads footers and page headers with limits, so that a damaged length cannot ask for gigabytes. */
public final class Thrift {
    /** Headers carry statistics, which some writers do not truncate. */
    static final int MAX_PAGE_HEADER_BYTES = 16 << 20;

    private static final int MAX_DEPTH = 64;

    private Thrift() {}

    public static <T extends TBase<?, ?>> T read(
            T empty, InputStream from, int maxBytes, Supplier<SluiceException> damaged) {
        try {
            TIOStreamTransport transport =
                    new TIOStreamTransport(new TConfiguration(Integer.MAX_VALUE, Integer.MAX_VALUE, MAX_DEPTH), from);
            empty.read(new TCompactProtocol(transport, maxBytes, maxBytes));
            return empty;
        } catch (TException e) {
            throw damaged.get();
        }
    }
}
