package handloom.session;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Everything in a session that changes. The tracker works on the active run. */
record State(Edits edits, List<Run> runs, String active) {
    Optional<Run> run(String name) {
        return runs.stream().filter(run -> run.name().equals(name)).findFirst();
    }

    Run run() {
        return run(active).orElseThrow();
    }

    /** With this run instead of its namesake, or else after the others. */
    State with(Run changed) {
        List<Run> all = new ArrayList<>(runs);
        all.replaceAll(run -> run.name().equals(changed.name()) ? changed : run);
        if (run(changed.name()).isEmpty()) {
            all.add(changed);
        }
        return new State(edits, List.copyOf(all), active);
    }

    State activating(String name) {
        return new State(
                edits, runs, run(name).isPresent() ? name : runs.getFirst().name());
    }
}
