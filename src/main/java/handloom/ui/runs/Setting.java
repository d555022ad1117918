package handloom.ui.runs;

import java.util.Optional;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import org.controlsfx.control.PropertySheet;
import org.controlsfx.property.editor.PropertyEditor;

/** A row of a property sheet whose control holds the value itself, so the sheet has none to pass on. */
record Setting(String name, String description, Node control) implements PropertySheet.Item {
    PropertyEditor<Object> editor() {
        return new PropertyEditor<>() {
            @Override
            public Node getEditor() {
                return control;
            }

            @Override
            public Object getValue() {
                return control;
            }

            @Override
            public void setValue(Object value) {}
        };
    }

    @Override
    public Class<?> getType() {
        return Node.class;
    }

    @Override
    public String getCategory() {
        return "";
    }

    @Override
    public String getName() {
        return name;
    }

    @Override
    public String getDescription() {
        return description;
    }

    @Override
    public Object getValue() {
        return control;
    }

    @Override
    public void setValue(Object value) {}

    @Override
    public Optional<ObservableValue<?>> getObservableValue() {
        return Optional.empty();
    }
}
