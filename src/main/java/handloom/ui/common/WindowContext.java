package handloom.ui.common;

/** What the window lends to each screen and pane. */
public record WindowContext(Workers workers, Settings settings, Messages messages, Sheets sheets, FilePicker files) {}
