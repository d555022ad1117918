package handloom;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;

/** Other people's data, which the project does not hold. */
public final class RealData {
    private RealData() {}

    /** A path under the folder in the system property {@code handloom.realData}; without that, the test is skipped. */
    public static Path resolve(String relative) {
        String folder = System.getProperty("handloom.realData", "");
        assumeTrue(!folder.isEmpty(), "needs -Dhandloom.realData=FOLDER");
        return Path.of(folder).resolve(relative);
    }
}
