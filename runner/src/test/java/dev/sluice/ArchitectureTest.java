package dev.sluice;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Arrays;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("/dev/sluice/testkit/"))
            .importPackages("dev.sluice");

    private static final String[] CONNECTORS = packages(
            "store", "dataset", "output", "parquet", "text", "csv", "jsonfile", "publish", "ducklake", "connector");
    private static final String[] RUNNER = packages(
            "cli", "shell", "api", "arrow", "spark", "job", "each", "report", "orchestrator", "metrics", "training");

    @Test
    void packagesFormNoCycle() {
        slices().matching("dev.sluice.(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void theEngineKnowsNoFormatStoreOrCommandLine() {
        noClasses()
                .that(resideInAnyPackage(CONNECTORS)
                        .or(resideInAnyPackage(RUNNER))
                        .negate())
                .should()
                .dependOnClassesThat(resideInAnyPackage(CONNECTORS)
                        .or(resideInAnyPackage(RUNNER))
                        .or(resideInAnyPackage("org.apache.parquet..", "software.amazon..", "picocli..")))
                .check(PRODUCT);
    }

    @Test
    void connectorsKnowNoSqlTextAndNoOperator() {
        forbid(CONNECTORS, packages("sql", "bind", "optimize", "statement", "exec"));
        forbid(CONNECTORS, RUNNER);
    }

    @Test
    void aQueryPassesItsStagesInOneDirection() {
        forbid(packages("sql"), packages("bind", "plan", "optimize", "exec"));
        forbid(packages("bind"), packages("optimize", "exec"));
        forbid(packages("optimize"), packages("sql", "bind", "exec"));
        forbid(packages("exec"), packages("sql", "bind"));
        forbid(
                packages("type", "vector", "memory", "function", "spi"),
                packages("sql", "bind", "plan", "optimize", "exec"));
    }

    @Test
    void storageIsBeneathFormatsAndPublishing() {
        forbid(packages("store"), packages("dataset"));
        forbid(packages("store", "dataset", "output"), packages("parquet", "text", "csv", "jsonfile", "publish"));
        forbid(packages("parquet", "text", "csv", "jsonfile"), packages("publish"));
    }

    @Test
    void theApiNeedsNoLibraryOfTheCommandLine() {
        forbid(
                packages("api", "job", "report"),
                new String[] {"picocli..", "org.jline..", "io.micrometer..", "org.apache.arrow.."});
    }

    @Test
    void theOracleNeverShips() {
        forbid(
                new String[] {"dev.sluice.."},
                new String[] {"org.duckdb..", "dev.sluice.testkit..", "org.apache.hadoop.."});
    }

    @Test
    void everyPackageIsNullMarked() {
        classes()
                .that()
                .haveSimpleName("package-info")
                .should()
                .beAnnotatedWith(NullMarked.class)
                .check(PRODUCT);
        assertThat(PRODUCT.stream().map(JavaClass::getPackage).distinct())
                .allMatch(each ->
                        each.tryGetPackageInfo().isPresent() || each.getName().endsWith(".generated"));
    }

    private static void forbid(String[] from, String[] to) {
        noClasses()
                .that()
                .resideInAnyPackage(from)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(to)
                .check(PRODUCT);
    }

    private static String[] packages(String... names) {
        return Arrays.stream(names).map(name -> "dev.sluice." + name + "..").toArray(String[]::new);
    }
}
