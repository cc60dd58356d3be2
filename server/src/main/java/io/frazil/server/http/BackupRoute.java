package io.frazil.server.http;

import static java.net.HttpURLConnection.HTTP_CONFLICT;
import static java.net.HttpURLConnection.HTTP_OK;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.engine.Engine;
import io.frazil.engine.backup.FolderImage;
import java.io.IOException;
import org.slf4j.LoggerFactory;

/**
 * The whole data folder as a zip stream, for a superuser. The server writes no backup itself, so it needs neither
 * the right to a path nor keys for S3.
 */
public record BackupRoute(Engine engine) implements Route {
    public static final String PATH = "/backup";
    public static final String CONTENT_TYPE = "application/zip";

    /** The parameter in which a client may say whose server it takes this one for. */
    public static final String FOLDER = "folder";

    @Override
    public void answer(Request request) throws IOException {
        request.requireMethod("GET");
        request.requireOwnPath();
        engine.authority(request.user()).requireSuperuser("take a backup");
        String own = engine.dataFolder().toRealPath().toString();
        if (!request.query().getOrDefault(FOLDER, own).equals(own)) {
            throw new Refusal(HTTP_CONFLICT, "this server has another data folder");
        }
        try (FolderImage image = engine.takeImage()) {
            image.writeTo(request.stream(HTTP_OK, CONTENT_TYPE));
        } catch (IOException e) {
            LoggerFactory.getLogger(BackupRoute.class).warn("A backup has failed: {}", e.toString());
            throw new SqlException(SqlState.IO_ERROR, "could not copy the data folder: " + e, e);
        }
    }
}
