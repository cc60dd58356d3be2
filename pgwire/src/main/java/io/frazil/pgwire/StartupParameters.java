package io.frazil.pgwire;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What a startup message asks for.
 *
 * @param settings the user, the database and the session's settings. Where two name one setting, the later wins
 * @param extensions the protocol extensions asked for, none of which exist
 */
record StartupParameters(Map<String, String> settings, List<String> extensions) {
    private static final String EXTENSION_PREFIX = "_pq_.";

    static StartupParameters read(Message packet) {
        Map<String, String> settings = new LinkedHashMap<>();
        Map<String, String> named = new LinkedHashMap<>();
        List<String> extensions = new ArrayList<>();
        for (String name = packet.readString(); !name.isEmpty(); name = packet.readString()) {
            String value = packet.readString();
            if (name.startsWith(EXTENSION_PREFIX)) {
                extensions.add(name);
            } else if (name.equals("options")) {
                readOptions(value, settings);
            } else {
                named.put(name, value);
            }
        }
        packet.end();
        String user = named.getOrDefault("user", "");
        if (user.isEmpty()) {
            throw new SqlException(
                    SqlState.INVALID_AUTHORIZATION_SPECIFICATION,
                    "no PostgreSQL user name specified in startup packet");
        }
        if (named.getOrDefault("database", "").isEmpty()) {
            named.put("database", user);
        }
        settings.putAll(named);
        return new StartupParameters(settings, extensions);
    }

    /** Reads {@code -c name=value}, {@code -cname=value} and {@code --name=value}. */
    private static void readOptions(String options, Map<String, String> settings) {
        Iterator<String> words = splitWords(options).iterator();
        while (words.hasNext()) {
            String word = words.next();
            if (!word.startsWith("-c") && !word.startsWith("--")) {
                throw new SqlException(
                        SqlState.SYNTAX_ERROR, "invalid command-line argument for server process: " + word);
            }
            String setting = word.equals("-c") && words.hasNext() ? words.next() : word.substring(2);
            int equals = setting.indexOf('=');
            if (equals < 0) {
                throw new SqlException(SqlState.SYNTAX_ERROR, "-c " + setting + " requires a value");
            }
            settings.put(setting.substring(0, equals).replace('-', '_'), setting.substring(equals + 1));
        }
    }

    /** Splits at white space. A backslash makes the next character part of the word. */
    private static List<String> splitWords(String text) {
        List<String> words = new ArrayList<>();
        StringBuilder word = new StringBuilder();
        boolean escaped = false;
        for (int i = 0; i < text.length(); i++) {
            char next = text.charAt(i);
            if (escaped || (next != '\\' && !Character.isWhitespace(next))) {
                word.append(next);
                escaped = false;
            } else if (next == '\\') {
                escaped = true;
            } else if (!word.isEmpty()) {
                words.add(word.toString());
                word.setLength(0);
            }
        }
        if (!word.isEmpty()) {
            words.add(word.toString());
        }
        return words;
    }
}
