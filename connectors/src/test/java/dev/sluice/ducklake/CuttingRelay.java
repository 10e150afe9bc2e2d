package dev.sluice.ducklake;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Passes loopback connections on to a port, and can drop one in place of a reply. */
final class CuttingRelay implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 8, InetAddress.getLoopbackAddress());
    private volatile @Nullable String awaited;
    private volatile boolean hasCut;

    CuttingRelay(int target) throws IOException {
        Thread.startVirtualThread(() -> {
            try {
                while (true) {
                    Socket client = listener.accept();
                    Socket server = new Socket(InetAddress.getLoopbackAddress(), target);
                    Thread.startVirtualThread(() -> pass(client, server, false));
                    Thread.startVirtualThread(() -> pass(server, client, true));
                }
            } catch (IOException closed) {
                // The test is over.
            }
        });
    }

    int port() {
        return listener.getLocalPort();
    }

    /** Once, at the next reply that holds this text. */
    void cutAtReply(String text) {
        awaited = text;
    }

    boolean hasCut() {
        return hasCut;
    }

    private void pass(Socket from, Socket to, boolean isReply) {
        try (from;
                to) {
            byte[] bytes = new byte[1 << 16];
            for (int count = from.getInputStream().read(bytes);
                    count > 0;
                    count = from.getInputStream().read(bytes)) {
                String text = awaited;
                if (isReply
                        && text != null
                        && new String(bytes, 0, count, StandardCharsets.ISO_8859_1).contains(text)) {
                    awaited = null;
                    hasCut = true;
                    return;
                }
                to.getOutputStream().write(bytes, 0, count);
            }
        } catch (IOException closed) {
            // The other direction has ended.
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }
}
