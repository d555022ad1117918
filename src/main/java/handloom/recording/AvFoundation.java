package handloom.recording;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** macOS's cameras, addressed by their place in the system's list: FFmpeg offers nothing that lasts longer. */
final class AvFoundation extends CaptureBackend {
    AvFoundation() {
        super("avfoundation");
    }

    @Override
    List<CaptureDevice> find() {
        return devicesIn(log("", Map.of("list_devices", "true"))).stream()
                .map(device -> new CaptureDevice(device.address(), device.name(), modes(device.address())))
                .toList();
    }

    static List<CaptureDevice> devicesIn(String log) {
        return matches("\\[(\\d+)] (?!Capture screen)(.*)", log.replaceFirst("(?s)AVFoundation audio devices.*", ""))
                .map(device -> new CaptureDevice(device.group(1), device.group(2), List.of()))
                .toList();
    }

    @Override
    Optional<String> address(String typed) {
        return Optional.of(typed).filter(text -> text.matches("\\d+"));
    }

    /** There is no option for this, but a size that no camera has is answered with those that it has. */
    @Override
    Map<String, String> listingOptions() {
        return Map.of("video_size", "1x1");
    }

    @Override
    List<CaptureMode> modesIn(String log) {
        return matches("(\\d+)x(\\d+)@\\[[\\d.]+ ([\\d.]+)]fps", log)
                .map(line -> mode(line, 1, Double.parseDouble(line.group(3)), false))
                .toList();
    }

    @Override
    String permissionHint() {
        return "allow your terminal under System Settings, Privacy & Security, Camera";
    }
}
