package handloom.ui.common;

/** Asks the user to choose. */
public interface Prompts {
    /** Returns at once. Cancel is always offered too, and does nothing. The first choice is the default. */
    void ask(String title, String explanation, Choice... choices);

    /** A button, and what it does. */
    record Choice(String text, Runnable action) {}
}
