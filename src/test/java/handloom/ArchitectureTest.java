package handloom;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final List<String> LAYERS = List.of(
            "geometry",
            "image",
            "hand",
            "render",
            "recording",
            "inference",
            "tracking",
            "session",
            "formats",
            "calibration",
            "evaluation",
            "synthetic",
            "live",
            "ui",
            "cli");
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("handloom");

    @Test
    void packagesImportOnlyEarlierOnes() {
        for (int i = 0; i < LAYERS.size() - 1; i++) {
            String[] later = LAYERS.stream()
                    .skip(i + 1)
                    .map(name -> "handloom." + name + "..")
                    .toArray(String[]::new);
            noClasses()
                    .that()
                    .resideInAPackage("handloom." + LAYERS.get(i) + "..")
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(later)
                    .allowEmptyShould(true)
                    .check(CLASSES);
        }
    }

    @Test
    void onlyTheWindowImportsJavaFx() {
        noClasses()
                .that()
                .resideOutsideOfPackage("handloom.ui..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("javafx..")
                .check(CLASSES);
    }
}
