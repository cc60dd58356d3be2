package io.frazil.sqllogictest;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.Architectures.LayeredArchitecture;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Holds the module table of docs/architecture.md. */
class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("io.frazil");

    private static final List<String> BELOW_ENGINE =
            List.of("core", "functions", "sql", "planner", "executor", "store", "log", "kafka", "iceberg", "pgwire");

    /** By package, the packages of the modules that each module may use. */
    private static final Map<String, List<String>> USES = Map.ofEntries(
            Map.entry("core", List.of()),
            Map.entry("functions", List.of("core")),
            Map.entry("sql", List.of("core", "functions")),
            Map.entry("planner", List.of("sql", "core", "functions")),
            Map.entry("executor", List.of("core", "functions")),
            Map.entry("store", List.of("core")),
            Map.entry("log", List.of("core")),
            Map.entry("kafka", List.of("core", "log")),
            Map.entry("iceberg", List.of("core", "log")),
            Map.entry("pgwire", List.of("core")),
            Map.entry("engine", BELOW_ENGINE),
            Map.entry("server", List.of("engine", "core", "log", "kafka", "iceberg", "pgwire")),
            Map.entry("sqllogictest", List.of("server", "engine", "core", "log")));

    @Test
    void eachModuleUsesOnlyThoseInItsRow() {
        LayeredArchitecture modules = layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .ensureAllClassesAreContainedInArchitecture();
        for (String module : USES.keySet()) {
            modules = modules.layer(module).definedBy("io.frazil." + module + "..");
        }
        for (Map.Entry<String, List<String>> row : USES.entrySet()) {
            modules = row.getValue().isEmpty()
                    ? modules.whereLayer(row.getKey()).mayNotAccessAnyLayer()
                    : modules.whereLayer(row.getKey())
                            .mayOnlyAccessLayers(row.getValue().toArray(String[]::new));
        }
        modules.check(CLASSES);
    }

    @Test
    void eachLargeLibraryStaysInItsModule() {
        Map<String, Set<String>> homes = Map.of(
                "org.apache.calcite..", Set.of("sql", "planner"),
                "org.rocksdb..", Set.of("store"),
                "org.apache.iceberg..", Set.of("iceberg"),
                "org.codehaus.janino..", Set.of("executor"));
        homes.forEach((library, modules) -> noClasses()
                .that()
                .resideOutsideOfPackages(modules.stream()
                        .map(module -> "io.frazil." + module + "..")
                        .collect(Collectors.toList())
                        .toArray(String[]::new))
                .should()
                .dependOnClassesThat(resideInAPackage(library))
                .check(CLASSES));
    }

    @Test
    void operatorsOwnNoThreadClockOrFile() {
        noClasses()
                .that()
                .resideInAPackage("io.frazil.executor..")
                .should()
                .dependOnClassesThat()
                .haveNameMatching("java\\.(lang\\.Thread|time\\.Clock|nio\\.file\\..*|util\\.concurrent\\.Executor.*)")
                .check(CLASSES);
    }

    @Test
    void theEnginesPackagesHaveNoCycle() {
        slices().matching("io.frazil.engine.(*)..").should().beFreeOfCycles().check(CLASSES);
    }
}
