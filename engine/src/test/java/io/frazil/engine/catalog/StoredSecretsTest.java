package io.frazil.engine.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.core.option.Options;
import io.frazil.core.option.Secret;
import java.util.Map;
import org.junit.jupiter.api.Test;

final class StoredSecretsTest {
    private final StoredJson json = new StoredJson();

    @Test
    void storedOptionsFollowANamedSecret() {
        json.vault().put(7, "first");
        byte[] stored = json.write(new Options(Map.of("user", "u"), Map.of("user", Secret.named(7, json.vault()))));
        Options options = json.read(stored, 0, stored.length, Options.class);
        long before = options.revision();

        json.vault().put(7, "second");

        assertThat(new String(stored, UTF_8)).doesNotContain("first");
        assertThat(options.only(key -> true).text("user")).contains("second");
        assertThat(options.revision()).isNotEqualTo(before);
    }

    @Test
    void inlineSecretsAreMaskedOnceRead() {
        Options written = new Options(Map.of("s3.secret.key", "abc", "catalog.uri", "http://u:hunter2@h", "a", "b"));
        byte[] stored = json.write(written);
        Options options = json.read(stored, 0, stored.length, Options.class);

        assertThat(options).isEqualTo(written);
        assertThat(options.values()).containsEntry("s3.secret.key", "abc");
        assertThat(options.toString()).doesNotContain("abc", "hunter2").contains("a=b");
        assertThat(json.vault().concealment().apply("key abc, not abcd; hunter2 refused"))
                .isEqualTo("key ********, not abcd; ******** refused");
    }
}
