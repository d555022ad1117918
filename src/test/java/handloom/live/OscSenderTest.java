package handloom.live;

import static org.assertj.core.api.Assertions.assertThat;

import handloom.geometry.Rigid;
import handloom.geometry.Rotation;
import handloom.geometry.Vec3;
import handloom.hand.Hand;
import handloom.hand.HandShape;
import handloom.hand.Keypoint;
import handloom.hand.Side;
import handloom.hand.Skeleton;
import handloom.tracking.TrackedHand;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.junit.jupiter.api.Test;

class OscSenderTest {
    private static ByteBuffer receive(DatagramSocket socket, String head) throws IOException {
        DatagramPacket packet = new DatagramPacket(new byte[2000], 2000);
        socket.receive(packet);
        assertThat(new String(packet.getData(), 0, head.length(), StandardCharsets.US_ASCII))
                .isEqualTo(head);
        return ByteBuffer.wrap(packet.getData(), head.length(), packet.getLength() - head.length());
    }

    @Test
    void aTrackedHandIsSentWholeAndAMissingOneAsZeroConfidence() throws IOException {
        Hand hand = new Hand(
                Side.RIGHT,
                HandShape.GENERIC,
                Skeleton.relaxedPose(new Rigid(Rotation.about(Vec3.Y, 1), new Vec3(10, -20, 400))));
        try (DatagramSocket socket = new DatagramSocket(0, InetAddress.getLoopbackAddress());
                OscSender sender = new OscSender("127.0.0.1:" + socket.getLocalPort(), _ -> {})) {
            socket.setSoTimeout(60_000);
            sender.send(Map.of(Side.RIGHT, new TrackedHand(hand, TrackedHand.Origin.DETECTOR, 1, 0.75, 1)));

            ByteBuffer left = receive(socket, "/handloom/left\0\0,f\0\0");
            assertThat(left.getFloat()).isZero();
            assertThat(left.remaining()).isZero();
            float[] right = new float[91];
            receive(socket, "/handloom/right\0," + "f".repeat(91) + "\0\0\0\0")
                    .asFloatBuffer()
                    .get(right);
            assertThat(right).startsWith(0.75f, 10, -20, 400);
            assertThat(right[1 + 3 * Keypoint.INDEX_TIP.ordinal()]).isEqualTo((float) hand.keypoints()[8].x());
            assertThat(right[67]).isEqualTo((float) Math.cos(0.5));
            assertThat(right[90]).isEqualTo((float) hand.pose().angles()[19]);
        }
    }
}
