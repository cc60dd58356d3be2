package io.frazil.core.option;

import java.util.regex.Pattern;

/** Tells by its name what an option holds, so that a new connector's options are guarded without being listed. */
public final class OptionKeys {
    private static final Pattern CREDENTIAL =
            Pattern.compile(".*(pas+wo?r?d|pwd|pass(phrase)?|secret|token|credentials?"
                    + "|(secret|access|private|api|account|keystore|ssl|sse)[._-]?key([._-]?(id|pem))?"
                    + "|jaas[._-]config|user[._-]info|authorization)");
    private static final Pattern OUTSIDE = Pattern.compile(
            "(.*[._-])?(servers?|brokers?|host|hostname|port|ur[il]s?"
                    + "|endpoint|path|location|file|folder|directory|registry|warehouse)|(s3|catalog|properties\\.(ssl|sasl))\\..*");

    private OptionKeys() {}

    /** Whether the option's value must never be shown. */
    public static boolean isCredential(String key) {
        return CREDENTIAL.matcher(key).matches();
    }

    /** Whether the option names a file or another host, or says how to reach one. */
    public static boolean reachesOutside(String key) {
        return OUTSIDE.matcher(key).matches() || isCredential(key);
    }
}
