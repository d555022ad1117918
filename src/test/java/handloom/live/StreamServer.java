package handloom.live;

import handloom.recording.Images;
import handloom.recording.VideoWriter;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.locks.LockSupport;

/** A network camera on loopback that can stall, die and return. It keeps its port while it is dead. */
public final class StreamServer implements AutoCloseable {
    private static final int RATE = 30;

    private final ServerSocket server = new ServerSocket(0, 4, InetAddress.getLoopbackAddress());
    private final Format format;
    private final int level;
    private final Path folder;
    private volatile Mood mood = Mood.SENDING;

    /** JPEG over HTTP, as cheap cameras and phones send it, or H.264 over TCP. */
    public enum Format {
        MJPEG,
        H264
    }

    /** What it does with its connections. */
    public enum Mood {
        SENDING,
        STALLED,
        DEAD
    }

    private interface Sender {
        void sendOne() throws IOException;
    }

    public StreamServer(Format format, int level, Path folder) throws IOException {
        this.format = format;
        this.level = level;
        this.folder = folder;
        Cameras.daemon("test-server", this::accept);
    }

    public String url() {
        return (format == Format.MJPEG ? "http" : "tcp") + "://127.0.0.1:" + server.getLocalPort();
    }

    public void turn(Mood newMood) {
        mood = newMood;
    }

    private void accept() {
        try {
            while (true) {
                Socket socket = server.accept();
                Cameras.daemon("test-connection", () -> serve(socket));
            }
        } catch (IOException _) {
            mood = Mood.DEAD;
        }
    }

    private void serve(Socket socket) {
        try (socket) {
            socket.setTcpNoDelay(true);
            if (mood != Mood.DEAD) {
                if (format == Format.MJPEG) {
                    serveJpeg(socket);
                } else {
                    serveH264(socket.getOutputStream());
                }
            }
        } catch (IOException _) {
            // The client has gone.
        }
    }

    private void serveJpeg(Socket socket) throws IOException {
        BufferedReader request =
                new BufferedReader(new InputStreamReader(socket.getInputStream(), StandardCharsets.US_ASCII));
        String line = request.readLine();
        while (line != null && !line.isEmpty()) {
            line = request.readLine();
        }
        Path file = folder.resolve("served-" + socket.getPort() + ".jpg");
        Images.write(Films.picture(Films.WIDTH, level), file);
        byte[] jpeg = Files.readAllBytes(file);
        OutputStream out = socket.getOutputStream();
        out.write(ascii("HTTP/1.0 200 OK\r\nContent-Type: multipart/x-mixed-replace;boundary=cut\r\n\r\n"));
        repeat(() -> {
            out.write(ascii("--cut\r\nContent-Type: image/jpeg\r\nContent-Length: " + jpeg.length + "\r\n\r\n"));
            out.write(jpeg);
            out.write(ascii("\r\n"));
        });
    }

    private void serveH264(OutputStream out) throws IOException {
        Path file = Files.createTempFile(folder, "served-", ".mkv");
        try (VideoWriter video = new VideoWriter(file, Films.WIDTH, Films.HEIGHT, RATE, 20);
                InputStream written = Files.newInputStream(file)) {
            repeat(() -> {
                video.write(Films.picture(Films.WIDTH, level));
                video.flush();
                out.write(written.readAllBytes());
            });
        }
    }

    private void repeat(Sender sender) throws IOException {
        for (long due = System.nanoTime(); mood != Mood.DEAD; due += 1_000_000_000 / RATE) {
            LockSupport.parkNanos(due - System.nanoTime());
            if (mood == Mood.SENDING) {
                sender.sendOne();
            }
        }
    }

    private static byte[] ascii(String text) {
        return text.getBytes(StandardCharsets.US_ASCII);
    }

    @Override
    public void close() throws IOException {
        mood = Mood.DEAD;
        server.close();
    }
}
