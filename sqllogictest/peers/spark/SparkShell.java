import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Runs each line of its input in one Spark session, and answers with lines of "row", then "done" or "error". */
public final class SparkShell {
    public static void main(String[] arguments) throws IOException {
        SparkSession spark = SparkSession.builder().getOrCreate();
        spark.sparkContext().setLogLevel("WARN");
        BufferedReader statements = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String sql = statements.readLine(); sql != null; sql = statements.readLine()) {
            try {
                for (Row row : spark.sql(sql).collectAsList()) {
                    System.out.println("row " + row.mkString(" | "));
                }
                System.out.println("done");
            } catch (Exception e) {
                e.printStackTrace();
                System.out.println("error " + e.toString().replace('\n', ' '));
            }
        }
        System.exit(0);
    }
}
