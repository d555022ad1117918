package handloom.recording;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Windows' cameras, addressed by DirectShow's "alternative name", which differs between two of one model. */
final class DirectShow extends CaptureBackend {
    private static final String PREFIX = "video=";

    DirectShow() {
        super("dshow");
    }

    @Override
    List<CaptureDevice> find() {
        return devicesIn(log("dummy", Map.of("list_devices", "true"))).stream()
                .map(device -> new CaptureDevice(device.address(), device.name(), modes(device.address())))
                .toList();
    }

    static List<CaptureDevice> devicesIn(String log) {
        return matches("\"(.*)\" \\(.*video.*\\)\\R.*Alternative name \"(.*)\"", log)
                .map(device -> new CaptureDevice(PREFIX + device.group(2), device.group(1), List.of()))
                .toList();
    }

    @Override
    Optional<String> address(String typed) {
        if (typed.matches("\\d{1,4}")) {
            return find().stream().skip(Integer.parseInt(typed)).findFirst().map(CaptureDevice::address);
        }
        return Optional.of(typed).filter(text -> text.startsWith(PREFIX));
    }

    @Override
    Map<String, String> listingOptions() {
        return Map.of("list_options", "true");
    }

    @Override
    List<CaptureMode> modesIn(String log) {
        return matches("(?:vcodec=(mjpeg)|pixel_format=\\w+) +min s=.* max s=(\\d+)x(\\d+) fps=([\\d.]+)", log)
                .map(line -> mode(line, 2, Double.parseDouble(line.group(4)), line.group(1) != null))
                .toList();
    }

    @Override
    String permissionHint() {
        return "allow desktop apps under Settings, Privacy, Camera";
    }
}
