package handloom;

import java.util.concurrent.ThreadFactory;

/** Threads that don't keep the program alive. */
public final class Daemons {
    private Daemons() {}

    public static ThreadFactory named(String name) {
        return Thread.ofPlatform().daemon().name(name).factory();
    }
}
