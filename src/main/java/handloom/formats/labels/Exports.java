package handloom.formats.labels;

import handloom.BadInputException;
import handloom.formats.Truth;
import handloom.formats.layouts.Media;
import handloom.formats.text.Staging;
import handloom.recording.Recording;
import handloom.session.SessionFiles;
import handloom.session.Snapshot;
import java.nio.file.Path;
import java.util.Objects;

/** Writes labels for other programs. Every method blocks, leaves nothing behind on failure, and returns a summary. */
public final class Exports {
    private Exports() {}

    /** Told after each frame. It cancels the export by throwing. */
    public interface Progress {
        void report(int done, int total);
    }

    public static String write(
            Recording recording,
            Snapshot snapshot,
            ExportFormat format,
            ExportOptions options,
            Path out,
            Progress progress) {
        return write(
                recording,
                new SessionLabels(snapshot, options.approvedOnly(), format.teachesBackground()),
                format,
                options,
                out,
                progress);
    }

    /** Converts a data set's own labels. */
    public static String write(
            Recording recording, Truth truth, ExportFormat format, ExportOptions options, Path out, Progress progress) {
        if (format == ExportFormat.ANGLES || format == ExportFormat.GLTF || options.approvedOnly()) {
            throw new BadInputException((options.approvedOnly() ? "--approved" : format.label())
                    + " needs a session; a data set's own labels are only keypoints");
        }
        return write(recording, new TruthLabels(recording.rig(), truth), format, options, out, progress);
    }

    private static String write(
            Recording recording,
            Labels labels,
            ExportFormat format,
            ExportOptions options,
            Path out,
            Progress progress) {
        checkHarmless(recording, out);
        Selection selection = new Selection(
                recording, labels, options, format.teachesBackground() || format == ExportFormat.MHP, progress);
        boolean folder = format.ending(options).isEmpty();
        Staging.Writer writer = switch (format) {
            case KEYPOINTS3D -> path -> LabelTables.keypoints3d(selection, path);
            case KEYPOINTS2D -> path -> LabelTables.keypoints2d(selection, path);
            case BOXES -> path -> LabelTables.boxes(selection, path);
            case ANGLES -> path -> LabelTables.angles(selection, path);
            case COCO -> path -> CocoExport.write(selection, path, folder);
            case YOLO, YOLO_POSE -> path -> YoloExport.write(selection, path, format == ExportFormat.YOLO_POSE);
            case VOC -> path -> VocExport.write(selection, path);
            case MOT -> path -> MotExport.write(selection, path);
            case CVAT -> path -> CvatExport.write(selection, path);
            case MHP -> path -> MhpExport.write(selection, path);
            case GLTF -> path -> GltfExport.write(selection, path);
            case VIDEO -> path -> OverlayVideo.write(selection, path);
        };
        if (folder) {
            Staging.folder(out, options.overwrite(), writer);
        } else {
            Staging.file(out, options.overwrite(), writer);
        }
        return "Wrote " + selection.summary() + " to " + out + ".";
    }

    private static void checkHarmless(Recording recording, Path out) {
        if (SessionFiles.isSession(out)) {
            throw new BadInputException(out, "is a session, which an export never replaces");
        }
        Path full = out.toAbsolutePath().normalize();
        for (int camera = 0; camera < recording.rig().size(); camera++) {
            Path footage = recording.footage(camera);
            boolean becomesCamera = footage != null
                    && Media.isVideo(full)
                    && recording.rig().size() > 1
                    && Objects.equals(footage.getParent(), full.getParent());
            if (becomesCamera || full.equals(footage)) {
                throw new BadInputException(
                        out, "would be taken for one of the recording's cameras; write it to another folder");
            }
        }
    }
}
