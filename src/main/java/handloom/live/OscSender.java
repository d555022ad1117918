package handloom.live;

import handloom.BadInputException;
import handloom.geometry.Rotation;
import handloom.geometry.Vec3;
import handloom.hand.HandPose;
import handloom.hand.Side;
import handloom.tracking.TrackedHand;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Sends each shot's hands as two OSC 1.0 messages over UDP. The layout is in {@code docs/live.md}. */
final class OscSender implements AutoCloseable {
    private static final Pattern HOST_AND_PORT = Pattern.compile("([^\\s:/]+|\\[[^]]+]):(\\d{1,5})");

    private final InetSocketAddress target;
    private final DatagramSocket socket;
    private final Consumer<String> notices;
    private boolean failing;

    OscSender(String address, Consumer<String> notices) {
        this.notices = notices;
        Matcher parts = HOST_AND_PORT.matcher(address.strip());
        int port = parts.matches() ? Integer.parseInt(parts.group(2)) : 0;
        if (port < 1 || port > 65_535) {
            throw new BadInputException(
                    "\"" + address + "\" is no OSC address: give HOST:PORT, such as localhost:9000");
        }
        target = new InetSocketAddress(parts.group(1), port);
        if (target.isUnresolved()) {
            throw new BadInputException("the OSC host " + parts.group(1) + " is not known");
        }
        try {
            socket = new DatagramSocket();
        } catch (SocketException e) {
            throw new BadInputException("OSC cannot be sent: " + e.getMessage());
        }
    }

    void send(Map<Side, TrackedHand> hands) {
        try {
            for (Side side : Side.values()) {
                byte[] message = message("/handloom/" + side.label(), values(hands.get(side)));
                socket.send(new DatagramPacket(message, message.length, target));
            }
            failing = false;
        } catch (IOException e) {
            if (!failing && !socket.isClosed()) {
                notices.accept("OSC cannot be sent: " + e.getMessage() + ".");
            }
            failing = true;
        }
    }

    private static List<Double> values(@Nullable TrackedHand tracked) {
        if (tracked == null) {
            return List.of(0.0);
        }
        List<Double> values = new ArrayList<>(List.of(tracked.confidence()));
        for (Vec3 point : tracked.hand().keypoints()) {
            values.addAll(List.of(point.x(), point.y(), point.z()));
        }
        HandPose pose = tracked.hand().pose();
        Rotation turn = pose.worldFromWrist().rotation();
        values.addAll(List.of(turn.w(), turn.x(), turn.y(), turn.z()));
        Arrays.stream(pose.angles()).forEach(values::add);
        return List.copyOf(values);
    }

    private static byte[] message(String path, List<Double> values) {
        byte[] head = (padded(path) + padded("," + "f".repeat(values.size()))).getBytes(StandardCharsets.US_ASCII);
        ByteBuffer message =
                ByteBuffer.allocate(head.length + Float.BYTES * values.size()).put(head);
        values.forEach(value -> message.putFloat(value.floatValue()));
        return message.array();
    }

    /** One to four zeros, up to a multiple of four bytes. */
    private static String padded(String text) {
        return text + "\0".repeat(4 - text.length() % 4);
    }

    @Override
    public void close() {
        socket.close();
    }
}
