package handloom.recording;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * A camera that is connected.
 *
 * @param address what opens this one and no other of its model
 * @param modes none if it would not say, as when access is denied
 */
public record CaptureDevice(String address, String name, List<CaptureMode> modes) {
    /** Numbers the cameras that share a name. */
    static List<CaptureDevice> toldApart(List<CaptureDevice> devices) {
        List<String> names = devices.stream().map(CaptureDevice::name).toList();
        List<CaptureDevice> renamed = new ArrayList<>();
        for (CaptureDevice device : devices) {
            int ordinal = Collections.frequency(names.subList(0, renamed.size() + 1), device.name);
            renamed.add(
                    Collections.frequency(names, device.name) == 1
                            ? device
                            : new CaptureDevice(device.address, device.name + " (" + ordinal + ")", device.modes));
        }
        return renamed;
    }
}
