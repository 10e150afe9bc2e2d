package dev.sluice.ducklake;

import dev.sluice.testkit.TestLake;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs each test on a new lake with its catalog in SQLite, and again in PostgreSQL. */
@ParameterizedClass
@EnumSource(TestLake.Kind.class)
abstract class OnBothCatalogs {
    @Parameter
    TestLake.Kind kind;

    @TempDir
    Path folder;

    TestLake lake;
    private final List<LakeSession> sessions = new ArrayList<>();

    @BeforeEach
    void makePlaces() {
        lake = new TestLake(kind, folder);
    }

    LakeSession open(String... options) {
        sessions.add(new LakeSession(lake, options));
        return sessions.getLast();
    }

    void audit() {
        CatalogAudit.check(lake, folder);
    }

    @AfterEach
    void closeSessions() {
        sessions.forEach(LakeSession::close);
    }
}
