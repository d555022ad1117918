package handloom.ui.common;

import java.nio.file.Path;
import java.util.Optional;

/** The system's file dialogs. They give nothing when cancelled. */
public interface FilePicker {
    Optional<Path> pick(Kind kind, String title);

    /** What is asked for. */
    enum Kind {
        FILE,
        FOLDER
    }
}
