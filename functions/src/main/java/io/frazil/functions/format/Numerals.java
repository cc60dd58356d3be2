package io.frazil.functions.format;

import java.util.List;

/** Roman numerals and English ordinals. */
final class Numerals {
    private static final int[] VALUES = {1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1};
    private static final List<String> LETTERS =
            List.of("M", "CM", "D", "CD", "C", "XC", "L", "XL", "X", "IX", "V", "IV", "I");

    private Numerals() {}

    static String roman(int number) {
        StringBuilder numeral = new StringBuilder();
        int rest = number;
        for (int i = 0; i < VALUES.length; i++) {
            numeral.append(LETTERS.get(i).repeat(rest / VALUES[i]));
            rest %= VALUES[i];
        }
        return numeral.toString();
    }

    /** The upper-case ending of a number whose last two digits are given. */
    static String ordinalSuffix(int tens, int ones) {
        return tens == 1 || ones == 0 || ones > 3 ? "TH" : ones == 1 ? "ST" : ones == 2 ? "ND" : "RD";
    }
}
