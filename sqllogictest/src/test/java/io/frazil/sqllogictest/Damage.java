package io.frazil.sqllogictest;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Cuts and changes input at random. */
record Damage(Random random) {
    private static final byte[] EDGES = {0, 1, 2, 127, -128, -1, -2};
    private static final Pattern TOKEN = Pattern.compile("'[^']*'|\"[^\"]*\"|\\w+|::|[<>=!~@|&#-]+|\\S");
    private static final List<String> ODD_TOKENS = List.of(
            ("NULL 0 -1 1.5 2147483647 9223372036854775807 -9223372036854775808 1e308 '' 'é😀' '{}' 'NaN' 'infinity'"
                            + " true * ( ) , . ' \" /* $1 $$ DEFAULT DISTINCT NOT ARRAY[] ROW() (SELECT) count(*) now()")
                    .split(" "));

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    boolean oneIn(int times) {
        return random.nextInt(times) == 0;
    }

    byte[] of(byte[] whole) {
        if (whole.length == 0 || oneIn(4)) {
            return Arrays.copyOf(whole, random.nextInt(whole.length + 4));
        }
        byte[] changed = whole.clone();
        do {
            int at = random.nextInt(changed.length);
            int end = oneIn(4) ? Math.min(changed.length, at + 4) : at + 1;
            Arrays.fill(changed, at, end, oneIn(2) ? EDGES[random.nextInt(EDGES.length)] : (byte) random.nextInt());
        } while (oneIn(3));
        return changed;
    }

    /** Most changes put one token in place of another, since that often gets past the parser. */
    String ofSql(String sql, String donor) {
        List<String> tokens = new ArrayList<>(tokens(sql));
        int at = random.nextInt(tokens.size());
        String token = tokens.get(at);
        switch (random.nextInt(12)) {
            case 0 -> {
                return sql.substring(0, random.nextInt(sql.length()));
            }
            case 1 -> tokens.remove(at);
            case 2 -> tokens.add(at, pick(tokens(donor)));
            case 3 -> tokens.set(at, pick(tokens(donor)));
            case 4, 5 -> tokens.set(at, pick(tokens));
            case 6, 7 -> tokens.set(at, pick(ODD_TOKENS));
            case 8 -> tokens.set(at, token.replace(token.charAt(random.nextInt(token.length())), '9'));
            default -> replaceConstant(tokens);
        }
        return String.join(" ", tokens);
    }

    /** A constant at an edge of a type. */
    String extreme(String type) {
        String choices = switch (type) {
            case "smallint" -> "0 -1 32767 -32768";
            case "integer", "oid" -> "0 1 -1 3 2147483647 -2147483648";
            case "bigint" -> "0 -1 9223372036854775807 -9223372036854775808";
            case "numeric", "real", "double precision" -> "0 -1 0.5 1e30 1e-30 NaN Infinity -Infinity";
            case "boolean" -> "t f";
            case "date", "timestamp with time zone", "timestamp without time zone" ->
                "epoch infinity -infinity 0001-01-01 294246-12-31";
            case "time without time zone" -> "00:00 24:00";
            case "interval" -> "0 1day -1s P178000000Y P-2147483648D PT2562047788H";
            case "jsonb" -> "null 1e400 [] {} [[1],null] {\"a\":\"\"}";
            default ->
                type.endsWith("[]") || type.endsWith("array")
                        ? "{} {NULL} {1,-1} {2147483647,0}"
                        : " a é😀 {} 0 -1 % \\ \" ( . $ day UTC YYYY-MM 9.9 a.b.c.d";
        };
        String cast = type.startsWith("any") ? (type.endsWith("array") ? "int[]" : "text") : type;
        return "'" + pick(List.of(choices.split(" "))) + "'::" + cast;
    }

    private void replaceConstant(List<String> tokens) {
        int start = random.nextInt(tokens.size());
        for (int step = 0; step < tokens.size(); step++) {
            int at = (start + step) % tokens.size();
            String token = tokens.get(at);
            if (token.matches("(?s)'.+'") && oneIn(2)) {
                tokens.set(at, token.substring(0, 1 + random.nextInt(token.length() - 1)) + "'");
                return;
            } else if (token.matches("(?s)['\\d].*")) {
                tokens.set(at, pick(ODD_TOKENS.subList(0, ODD_TOKENS.indexOf("*"))));
                return;
            }
        }
    }

    private static List<String> tokens(String sql) {
        return TOKEN.matcher(sql).results().map(MatchResult::group).toList();
    }
}
