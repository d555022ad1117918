package handloom.recording;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The logs are laid out as FFmpeg's device code prints them; no camera is involved. */
class CaptureBackendTest {
    @TempDir
    Path root;

    @Test
    void video4LinuxOffersJpegAndRawSizesButNoOtherCodec() {
        String log = """
                [video4linux2,v4l2 @ 0x1] Compressed:       mjpeg :          Motion-JPEG : 1280x720 640x480
                [video4linux2,v4l2 @ 0x1] Compressed:        h264 :                H.264 : 1920x1080
                [video4linux2,v4l2 @ 0x1] Raw       :     yuyv422 :           YUYV 4:2:2 : 640x480 320x240
                [video4linux2,v4l2 @ 0x1] Raw       : Unsupported :     10-bit Greyscale : 800x600
                """;
        List<CaptureMode> modes = new Video4Linux(root).modesIn(log);
        assertThat(modes).extracting(CaptureMode::size).containsExactly("1280x720", "640x480", "640x480", "320x240");
        assertThat(CaptureMode.AUTOMATIC.nearest(modes)).isEqualTo(new CaptureMode(640, 480, 60, true));
        assertThat(new CaptureMode(300, 200, 15, true).nearest(modes)).isEqualTo(new CaptureMode(320, 240, 15, false));
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void video4LinuxFollowsACameraByItsPort() throws IOException {
        Path ports = Files.createDirectories(root.resolve("dev/v4l/by-path"));
        for (int n : new int[] {0, 2}) {
            Files.createSymbolicLink(ports.resolve("usb-" + n), Files.createFile(root.resolve("dev/video" + n)));
        }
        Video4Linux linux = new Video4Linux(root);
        assertThat(linux.address("2")).contains(ports.resolve("usb-2").toString());
        assertThat(linux.address(root + "/dev/video0"))
                .contains(ports.resolve("usb-0").toString());
        assertThat(linux.address("5")).contains(root + "/dev/video5");
        assertThat(linux.address("video.mp4")).isEmpty();
        assertThatThrownBy(() -> LiveInputs.device(linux, root + "/dev/video5", CaptureMode.USUAL))
                .hasMessage("is not plugged in");
        assertThatThrownBy(() -> LiveInputs.device(linux, root + "/dev/video0", CaptureMode.USUAL))
                .hasMessageContaining("cannot be used as a camera");
        assertThat(linux.log(root + "/dev/video5", linux.listingOptions())).contains("video5");
    }

    @Test
    void directShowTellsTwoOfOneModelApart() {
        String log = """
                [dshow @ 01] "Desk Cam" (video)
                [dshow @ 01]   Alternative name "@device_pnp_\\\\?\\usb#7&a"
                [dshow @ 01] "Microphone (Desk Cam)" (audio)
                [dshow @ 01]   Alternative name "@device_cm_{33}"
                [dshow @ 01] "Desk Cam" (video)
                [dshow @ 01]   Alternative name "@device_pnp_\\\\?\\usb#7&b"
                """;
        assertThat(CaptureDevice.toldApart(DirectShow.devicesIn(log)))
                .containsExactly(
                        new CaptureDevice("video=@device_pnp_\\\\?\\usb#7&a", "Desk Cam (1)", List.of()),
                        new CaptureDevice("video=@device_pnp_\\\\?\\usb#7&b", "Desk Cam (2)", List.of()));
        assertThat(new DirectShow().modesIn("""
                [dshow @ 01]   pixel_format=yuyv422  min s=640x480 fps=5 max s=640x480 fps=30 (tv, bt470bg/bt709/unknown)
                [dshow @ 01]   vcodec=mjpeg  min s=1280x720 fps=5 max s=1280x720 fps=60.0002
                [dshow @ 01]   vcodec=h264  min s=1280x720 fps=5 max s=1280x720 fps=30
                """))
                .containsExactly(new CaptureMode(640, 480, 30, false), new CaptureMode(1280, 720, 60.0002, true));
    }

    @Test
    void avFoundationListsCamerasButNoScreensOrMicrophones() {
        String log = """
                [AVFoundation indev @ 0x1] AVFoundation video devices:
                [AVFoundation indev @ 0x1] [0] Built-in Camera
                [AVFoundation indev @ 0x1] [1] Capture screen 0
                [AVFoundation indev @ 0x1] AVFoundation audio devices:
                [AVFoundation indev @ 0x1] [0] Built-in Microphone
                """;
        assertThat(AvFoundation.devicesIn(log)).containsExactly(new CaptureDevice("0", "Built-in Camera", List.of()));
        assertThat(new AvFoundation().modesIn("[avfoundation @ 0x1]   1280x720@[15.000000 30.000030]fps\n"))
                .containsExactly(new CaptureMode(1280, 720, 30.00003, false));
    }
}
