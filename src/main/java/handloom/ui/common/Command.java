package handloom.ui.common;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.event.ActionEvent;
import javafx.event.EventHandler;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.MenuItem;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCombination;
import org.jspecify.annotations.Nullable;

/** Something that users can ask for. Its menu item, keys, buttons and line in the key sheet all come from here. */
public final class Command {
    private final String id;
    private final String name;
    private final Runnable action;
    private final @Nullable ObservableValue<Boolean> checked;
    private final StringProperty text;
    private final BooleanProperty enabled = new SimpleBooleanProperty(true);
    private List<KeyCombination> keys = List.of();

    Command(String id, String name, Runnable action, @Nullable ObservableValue<Boolean> checked) {
        this.id = id;
        this.name = name;
        this.action = action;
        this.checked = checked;
        text = new SimpleStringProperty(name);
    }

    /** Combinations such as {@code Shortcut+Z}; the menu shows the first. */
    public Command keys(String... combinations) {
        keys = Stream.of(combinations).map(KeyCombination::valueOf).toList();
        return this;
    }

    public Command enabledWhen(ObservableValue<Boolean> condition) {
        enabled.bind(condition);
        return this;
    }

    /** A changing text for the menu, such as the name of the step to undo. */
    public Command titled(ObservableValue<String> title) {
        text.bind(title);
        return this;
    }

    public String name() {
        return name;
    }

    /** The keys as people read them, or nothing. */
    public String keysText() {
        return keys.stream().map(KeyCombination::getDisplayText).collect(Collectors.joining("  or  "));
    }

    String id() {
        return id;
    }

    List<KeyCombination> combinations() {
        return keys;
    }

    void run() {
        if (enabled.get()) {
            action.run();
        }
    }

    MenuItem menuItem() {
        MenuItem item = new MenuItem();
        if (checked != null) {
            CheckMenuItem checkItem = new CheckMenuItem();
            item = checkItem;
            item.setOnAction(runAndMirror(checkItem.selectedProperty(), checked));
        } else {
            item.setOnAction(_ -> run());
        }
        item.setId(id + "Item");
        item.setMnemonicParsing(false);
        item.textProperty().bind(text);
        item.disableProperty().bind(enabled.not());
        keys.stream().findFirst().ifPresent(item::setAccelerator);
        return item;
    }

    void drive(ButtonBase button) {
        if (checked != null && button instanceof ToggleButton toggle) {
            button.setOnAction(runAndMirror(toggle.selectedProperty(), checked));
        } else {
            button.setOnAction(_ -> run());
        }
        Tooltip tooltip = new Tooltip();
        tooltip.textProperty().bind(text.concat(keys.isEmpty() ? "" : "  (" + keysText() + ")"));
        button.setTooltip(tooltip);
        button.setAccessibleText(name);
        button.setFocusTraversable(false);
        button.disableProperty().bind(enabled.not());
    }

    /** A control flips its own mark when clicked, but the mark must show the model's state. */
    private EventHandler<ActionEvent> runAndMirror(BooleanProperty mark, ObservableValue<Boolean> state) {
        // A binding listens weakly, so a state that outlives the screen, as the theme does, lets go of it.
        BooleanProperty mirror = new SimpleBooleanProperty();
        mirror.bind(state);
        mirror.subscribe(mark::set);
        return _ -> {
            run();
            mark.set(mirror.get());
        };
    }
}
