package handloom.ui.common;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Menu;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyEvent;

/** The commands of a window, by menu. A pane adds its own: {@code commands.group(Heading.VIEW).add(...).keys(...)}. */
public final class Commands {
    private final Map<Heading, List<Group>> groups = new EnumMap<>(Heading.class);

    /** The menus, in order. One with no command is not shown. */
    public enum Heading {
        FILE,
        EDIT,
        TRACK,
        GO,
        VIEW,
        ANALYSE,
        HELP;

        public String title() {
            return Words.capitalised(name().toLowerCase(Locale.ROOT));
        }
    }

    /** Commands that stand together between a menu's separators. */
    public static final class Group {
        private final List<Command> commands = new ArrayList<>();

        public Command add(String id, String name, Runnable action) {
            return keep(new Command(id, name, action, null));
        }

        public Command toggle(String id, String name, BooleanProperty state) {
            return choice(id, name, state, () -> state.set(!state.get()));
        }

        /** A command with a check mark. */
        public Command choice(String id, String name, ObservableValue<Boolean> chosen, Runnable action) {
            return keep(new Command(id, name, action, chosen));
        }

        private Command keep(Command command) {
            commands.add(command);
            return command;
        }
    }

    /** Starts a group at the end of a menu. */
    public Group group(Heading heading) {
        Group group = new Group();
        groups.computeIfAbsent(heading, _ -> new ArrayList<>()).add(group);
        return group;
    }

    public List<Command> under(Heading heading) {
        return groups.getOrDefault(heading, List.of()).stream()
                .flatMap(group -> group.commands.stream())
                .toList();
    }

    public List<Menu> menus() {
        List<Menu> menus = new ArrayList<>();
        groups.forEach((heading, parts) -> {
            Menu menu = new Menu(heading.title());
            for (Group group : parts) {
                if (!menu.getItems().isEmpty()) {
                    menu.getItems().add(new SeparatorMenuItem());
                }
                group.commands.forEach(command -> menu.getItems().add(command.menuItem()));
            }
            menus.add(menu);
        });
        return menus;
    }

    /** As a filter on the scene, this makes keys work wherever the focus is, except while someone types text. */
    public void dispatch(KeyEvent event) {
        if (event.getTarget() instanceof TextInputControl) {
            return;
        }
        matching(event).ifPresent(command -> {
            event.consume();
            command.run();
        });
    }

    public Optional<Command> matching(KeyEvent event) {
        return all().filter(command -> command.combinations().stream().anyMatch(keys -> keys.match(event)))
                .findFirst();
    }

    Optional<Command> find(String id) {
        return all().filter(command -> command.id().equals(id)).findFirst();
    }

    private Stream<Command> all() {
        return groups.keySet().stream().flatMap(heading -> under(heading).stream());
    }
}
