package io.frazil.core.login;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.ongres.saslprep.SASLprep;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Base64;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.Mac;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import javax.crypto.spec.SecretKeySpec;

/** What SCRAM-SHA-256 (RFC 7677) keeps of a password: enough to check it, and not enough to log in. Immutable. */
public final class Verifier {
    /** PostgreSQL's number, and the least that Kafka's clients accept. */
    private static final int ITERATIONS = 4096;

    private static final int SALT_BYTES = 16;
    private static final String HMAC = "HmacSHA256";
    private static final Pattern TEXT =
            Pattern.compile("SCRAM-SHA-256\\$([1-9]\\d{0,5}):((?:#{4}){0,32}##(?:==|#=|##))\\$(#{43}=):(#{43}=)"
                    .replace("#", "[A-Za-z0-9+/]"));

    private final int iterations;
    private final byte[] salt;
    private final byte[] storedKey;
    private final byte[] serverKey;

    private Verifier(int iterations, byte[] salt, byte[] storedKey, byte[] serverKey) {
        this.iterations = iterations;
        this.salt = salt;
        this.storedKey = storedKey;
        this.serverKey = serverKey;
    }

    /** Makes one of a password that is not empty, with a new salt. */
    public static Verifier of(String password) {
        return derive(password, randomBytes(SALT_BYTES), ITERATIONS);
    }

    /** One that no password matches, with a salt that depends only on its arguments. */
    public static Verifier decoy(String seed, String name) {
        byte[] salt = Arrays.copyOf(hmac(seed.getBytes(UTF_8), "decoy " + name), SALT_BYTES);
        return new Verifier(ITERATIONS, salt, new byte[32], new byte[32]);
    }

    /** Reads what {@link #text} writes, as clients send it that hash a new password themselves. */
    public static Optional<Verifier> parse(String text) {
        Matcher parts = TEXT.matcher(text);
        Base64.Decoder base64 = Base64.getDecoder();
        return parts.matches()
                ? Optional.of(new Verifier(
                        Integer.parseInt(parts.group(1)),
                        base64.decode(parts.group(2)),
                        base64.decode(parts.group(3)),
                        base64.decode(parts.group(4))))
                : Optional.empty();
    }

    /** PostgreSQL's form of it. */
    public String text() {
        return "SCRAM-SHA-256$" + iterations + ":" + base64(salt) + "$" + base64(storedKey) + ":" + base64(serverKey);
    }

    public boolean matches(String password) {
        return MessageDigest.isEqual(storedKey, derive(password, salt, iterations).storedKey);
    }

    /** A signature that holds only for this password, and that only those who know {@code seed} can make. */
    public byte[] sign(String seed, String message) {
        return hmac(hmac(serverKey, "seed " + seed), message);
    }

    /** The salt and the iterations, as the server's first message gives them. */
    String parameters() {
        return "s=" + base64(salt) + ",i=" + iterations;
    }

    boolean isProvenBy(byte[] proof, String conversation) {
        byte[] clientKey = hmac(storedKey, conversation);
        if (proof.length != clientKey.length) {
            return false;
        }
        for (int i = 0; i < proof.length; i++) {
            clientKey[i] ^= proof[i];
        }
        return MessageDigest.isEqual(storedKey, sha256(clientKey));
    }

    String serverSignature(String conversation) {
        return base64(hmac(serverKey, conversation));
    }

    /** A new value that cannot be guessed, in printable characters. */
    public static String nonce() {
        return base64(randomBytes(18));
    }

    private static Verifier derive(String password, byte[] salt, int iterations) {
        try {
            byte[] salted = SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
                    .generateSecret(new PBEKeySpec(prepared(password).toCharArray(), salt, iterations, 256))
                    .getEncoded();
            return new Verifier(iterations, salt, sha256(hmac(salted, "Client Key")), hmac(salted, "Server Key"));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    /** As in PostgreSQL, a password that SASLprep refuses, or leaves nothing of, is used as it is. */
    private static String prepared(String password) {
        try {
            String prepared = new SASLprep().prepareStored(password);
            return prepared.isEmpty() ? password : prepared;
        } catch (IllegalArgumentException | IndexOutOfBoundsException refused) {
            return password;
        }
    }

    private static byte[] hmac(byte[] key, String message) {
        try {
            Mac mac = Mac.getInstance(HMAC);
            mac.init(new SecretKeySpec(key, HMAC));
            return mac.doFinal(message.getBytes(UTF_8));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private static byte[] sha256(byte[] bytes) {
        try {
            return MessageDigest.getInstance("SHA-256").digest(bytes);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private static byte[] randomBytes(int count) {
        byte[] bytes = new byte[count];
        Randomness.SOURCE.nextBytes(bytes);
        return bytes;
    }

    private static String base64(byte[] bytes) {
        return Base64.getEncoder().encodeToString(bytes);
    }

    private static final class Randomness {
        static final SecureRandom SOURCE = new SecureRandom();
    }
}
