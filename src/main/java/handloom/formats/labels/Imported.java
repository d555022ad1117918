package handloom.formats.labels;

import handloom.session.Edit;
import java.util.List;

/**
 * Boxes from another tool, ready to become edits.
 *
 * @param notices a line for each kind of box that was left out
 */
public record Imported(List<Edit.DrawnBox> boxes, List<String> notices) {}
