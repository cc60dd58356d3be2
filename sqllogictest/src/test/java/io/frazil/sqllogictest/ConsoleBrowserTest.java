package io.frazil.sqllogictest;

import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.core.option.Vault;
import io.frazil.engine.EngineOptions;
import io.frazil.server.Ports;
import io.frazil.server.Security;
import io.frazil.server.Server;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;

/** The console as its users meet it. */
@Tag("full")
class ConsoleBrowserTest {
    private static final String MARKUP = "<img src=x onerror=document.title=1>";
    private static final String DRAWING = "return document.querySelector('.series canvas').toDataURL()";
    private static final String SOURCE =
            "CREATE SOURCE sales (region text, amount numeric, at timestamptz) WITH (connector = 'kafka', topic = 'sales')"
                    + " FORMAT PLAIN ENCODE JSON";

    @TempDir
    static Path profile;

    private static Browser browser;

    @TempDir
    Path folder;

    @BeforeAll
    static void startBrowser() throws Exception {
        browser = new Browser(profile);
    }

    @AfterAll
    static void stopBrowser() {
        browser.close();
    }

    @Test
    void theEditorRunsStatementsMarksErrorsAndCancels() throws Exception {
        try (EmbeddedFrazil frazil = new EmbeddedFrazil()) {
            browser.open(frazil.httpAddress() + "/#/sql");
            browser.runSql("DROP TABLE IF EXISTS t; SELECT 9007199254740993 AS big, 0.10 AS exact, NULL AS nothing");
            browser.awaitText("#results footer", "1 row ·");
            assertThat(texts("#results td")).containsExactly("9007199254740993", "0.10", "NULL");
            assertThat(texts("#results .note")).containsExactly("NOTICE: table \"t\" does not exist, skipping");

            browser.runSql("SELECT 1;\nSELECT 'é', lenght('a')");
            assertThat(browser.find(".editor .at-fault").getText()).isEqualTo("lenght");
            assertThat(browser.find(".editor .message").getText()).contains("does not exist", "42883", "Hint:");
            browser.awaitText("#results", "line 2, column 13");

            browser.runSql("CREATE TABLE t (a int)");
            browser.awaitText(".relation-list a", "t");
            browser.runSql("SUBSCRIBE t");
            browser.awaitText("#results", "Waiting for rows");
            browser.find("#cancel").click();
            browser.awaitText("#results", "canceling statement due to user request");
        }
    }

    @Test
    void chartsMoveAsEventsArriveAndThePagesFollowThemToTheSink() throws Exception {
        try (EmbeddedFrazil frazil = new EmbeddedFrazil();
                Client sql = new Client(frazil.connect())) {
            sql.run(
                    SOURCE,
                    "CREATE MATERIALIZED VIEW by_region AS SELECT region, sum(amount) FROM sales GROUP BY 1",
                    "CREATE MATERIALIZED VIEW by_time AS SELECT at, sum(amount) FROM sales GROUP BY 1",
                    "CREATE SINK history FROM sales WITH (connector = 'iceberg', type = 'append-only')");
            frazil.produce("sales", 0, List.of(sale("east", "1.50", 1)));
            browser.open(frazil.httpAddress());
            browser.awaitText(".bars li", "1.50");
            browser.awaitText(".legend", "1.50");
            Object before = browser.evaluate(DRAWING);

            frazil.produce("sales", 0, List.of(sale("west", "1000.25", 2), MARKUP));
            browser.awaitText(".bars li:first-child", "1,000.25");
            browser.awaitText(".legend", "1,000.25");
            browser.await("a new drawing", () -> !browser.evaluate(DRAWING).equals(before));

            browser.follow("Pipeline");
            browser.awaitText(".node", "by_region");
            assertThat(browser.awaitText("div.node", "topic").getRect().x)
                    .isLessThan(browser.awaitText("a.node", "history").getRect().x);
            sql.await("SELECT count(*) = 0 FROM pg_stat_activity WHERE query LIKE '%LIMIT 501'");

            sql.run("FLUSH");
            browser.follow("Sinks");
            browser.awaitText("[aria-label='Newest snapshots'] td", "append");
            browser.awaitText("[aria-label='Offsets'] tbody", "sales sales 0 3 3 3 0");
            browser.follow("Dead letters");
            browser.awaitText(".letters pre", MARKUP);

            browser.follow("sales");
            browser.awaitText(".live", "Records appear here");
            frazil.produce("sales", 0, List.of(sale("north", "7", 3)));
            browser.awaitText(".live td", "north");
        }
    }

    @Test
    void markupInAValueOrANameIsText() throws Exception {
        String name = "<b>\"it's\"</b>";
        String quoted = '"' + name.replace("\"", "\"\"") + '"';
        try (EmbeddedFrazil frazil = new EmbeddedFrazil();
                Client sql = new Client(frazil.connect())) {
            sql.run(
                    "CREATE TABLE notes (note text)",
                    "INSERT INTO notes VALUES ('" + MARKUP + "')",
                    "CREATE MATERIALIZED VIEW %s AS SELECT note, count(*) AS %s FROM notes GROUP BY 1"
                            .formatted(quoted, quoted));
            browser.open(frazil.httpAddress());
            browser.awaitText(".bars", MARKUP);
            browser.follow(name);
            browser.awaitText("h1", name);
            browser.find("button[name=Table]").click();
            browser.awaitText("td", MARKUP);
            browser.awaitText("th button", name).click();
            browser.find("th[aria-sort=ascending]");
            browser.awaitText(".definition", "CREATE MATERIALIZED VIEW");
            assertThat(browser.all("main img, b")).isEmpty();

            browser.awaitText(".heading button", "Query").click();
            browser.find("#run").click();
            browser.awaitText("#results td", MARKUP);
            browser.follow("Pipeline");
            browser.awaitText(".node", name);
            assertThat(browser.all("main img, b")).isEmpty();
        }
    }

    @Test
    void aUserSeesOnlyWhatIsGrantedAndStaysLoggedInOverARestart() throws Exception {
        int port;
        try (GuardedServer server = GuardedServer.withPassword(folder);
                Client sql = server.administrator()) {
            port = server.server().httpPort();
            sql.run(
                    "CREATE TABLE salaries (amount int)",
                    "INSERT INTO salaries VALUES (4711)",
                    "CREATE MATERIALIZED VIEW payroll AS SELECT sum(amount) FROM salaries",
                    "CREATE USER ann PASSWORD 'pässword'");
            browser.open("http://127.0.0.1:" + port + "/#/relation/public/payroll");
            browser.find("input[name=user]").clear();
            browser.find("input[name=user]").sendKeys("ann", Keys.TAB, "wrong", Keys.ENTER);
            browser.awaitText("[role=alert]", "The user or the password is wrong.");
            browser.find("input[name=password]").sendKeys("pässword", Keys.ENTER);
            browser.awaitText("#user", "ann");
            browser.awaitText("main", "you have not been granted SELECT");
            browser.awaitText(".relation-list", "No relation that you may read.");
            browser.follow("SQL");
            browser.runSql("SELECT * FROM payroll");
            browser.awaitText("#results", "permission denied for materialized view payroll");

            sql.run("GRANT SELECT ON payroll TO ann");
            browser.follow("Dashboard");
            browser.awaitText(".live", "4,711");
            assertThat(texts(".relation-list a")).containsExactly("payroll");
        }
        browser.awaitText(".live", "Reconnecting");
        try (GuardedServer server = restartOn(port);
                Client sql = server.administrator()) {
            sql.run("INSERT INTO salaries VALUES (1)");
            browser.awaitText(".live", "4,712");
            sql.run("ALTER USER ann PASSWORD 'another'");
            browser.awaitText("h1", "Log in to Frazil");
        }
    }

    private GuardedServer restartOn(int httpPort) throws Exception {
        SteppedClock clock = new SteppedClock();
        return new GuardedServer(
                Server.start(
                        EngineOptions.of(folder, 128 << 20, Throwable::printStackTrace)
                                .withClock(clock),
                        new Ports(InetAddress.getLoopbackAddress(), 0, 0, httpPort, null, 2),
                        Security.DEFAULT.withPassword(GuardedServer.PASSWORD),
                        new Vault()),
                clock);
    }

    private static String sale(String region, String amount, int minute) {
        return "{\"region\": \"%s\", \"amount\": %s, \"at\": \"2026-01-01T10:0%d:00Z\"}"
                .formatted(region, amount, minute);
    }

    private static List<String> texts(String selector) {
        return browser.all(selector).stream().map(WebElement::getText).toList();
    }
}
