package io.frazil.benchmarks.nexmark;

import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Nexmark's events, each a function of its number. Of every 50, one is a person, three are auctions and 46 are bids.
 * Half of the bids go to a hot auction, and three quarters come from a hot bidder; the others choose among the last
 * hundred auctions and thousand people, and among a few that do not exist yet. Events are a millisecond apart, so no two
 * tie, and every query has one right result.
 */
public final class Generator {
    private static final LocalDateTime START = LocalDateTime.of(2026, 1, 1, 7, 30);
    private static final int CYCLE = 50;
    private static final int AUCTIONS_PER_CYCLE = 3;
    private static final int FIRST_ID = 1000;
    private static final int FIRST_CATEGORY = 10;
    private static final int CATEGORIES = 5;
    private static final int OPEN_AUCTIONS = 100;
    private static final int ACTIVE_PEOPLE = 1000;
    private static final int FUTURE_IDS = 10;
    /** One in this many auctions and people becomes the hot one. */
    private static final int HOT_SPACING = 100;

    private static final int PERSON_BYTES = 200;
    private static final int AUCTION_BYTES = 500;
    private static final int BID_BYTES = 100;

    private static final List<String> FIRST_NAMES =
            List.of("Amara", "Bo", "Chen", "Dagny", "Emil", "Farah", "Goran", "Hana", "Ines", "Jonas", "Kavya");
    private static final List<String> LAST_NAMES =
            List.of("Abara", "Berg", "Costa", "Dahl", "Endo", "Frost", "Gupta", "Haddad", "Ivanov");
    private static final List<String> CITIES =
            List.of("Tucson", "Fresno", "Eugene", "Salem", "Nampa", "Tacoma", "Spokane", "Casper", "Oakland", "Mesa");
    private static final List<String> STATES = List.of("AZ", "CA", "ID", "OR", "WA", "WY");
    private static final List<Channel> HOT_CHANNELS = List.of("Google", "Facebook", "Baidu", "Apple").stream()
            .map(name -> new Channel(name, url(new SplittableRandom(name.hashCode()))))
            .toList();
    private static final List<Channel> CHANNELS =
            IntStream.range(0, 10_000).mapToObj(Generator::channel).toList();

    private record Channel(String name, String url) {}

    private Generator() {}

    public static LocalDateTime timeOf(long number) {
        return START.plus(number, ChronoUnit.MILLIS);
    }

    public static Event event(long number) {
        SplittableRandom random = new SplittableRandom(number);
        long place = number % CYCLE;
        long lastPerson = number / CYCLE;
        long lastAuction = lastPerson * AUCTIONS_PER_CYCLE + Math.min(place, AUCTIONS_PER_CYCLE) - 1;
        if (place == 0) {
            return person(lastPerson, random);
        }
        return place <= AUCTIONS_PER_CYCLE
                ? auction(number, lastAuction, lastPerson, random)
                : bid(lastAuction, lastPerson, random);
    }

    private static Event person(long index, SplittableRandom random) {
        String name = oneOf(FIRST_NAMES, random) + " " + oneOf(LAST_NAMES, random);
        String email = word(7, random) + "@" + word(5, random) + ".example";
        String card = String.join(
                " ", random.ints(4, 1000, 10_000).mapToObj(Integer::toString).toList());
        String city = oneOf(CITIES, random);
        int bytes = Long.BYTES + name.length() + email.length() + card.length() + city.length() + 2;
        return new Event.Person(
                FIRST_ID + index,
                name,
                email,
                card,
                city,
                oneOf(STATES, random),
                padding(PERSON_BYTES - bytes, random));
    }

    private static Event auction(long number, long index, long lastPerson, SplittableRandom random) {
        long seller = random.nextInt(4) > 0 ? hot(lastPerson) : recent(lastPerson, ACTIVE_PEOPLE, random);
        long initialBid = price(random);
        long lifetime = 1L + random.nextInt(2 * OPEN_AUCTIONS * CYCLE / AUCTIONS_PER_CYCLE);
        String name = word(20, random);
        String description = word(100, random);
        return new Event.Auction(
                FIRST_ID + index,
                name,
                description,
                initialBid,
                initialBid + price(random),
                timeOf(number + lifetime),
                FIRST_ID + seller,
                FIRST_CATEGORY + random.nextInt(CATEGORIES),
                padding(AUCTION_BYTES - 6 * Long.BYTES - name.length() - description.length(), random));
    }

    private static Event bid(long lastAuction, long lastPerson, SplittableRandom random) {
        long auction = random.nextBoolean() ? hot(lastAuction) : recent(lastAuction, OPEN_AUCTIONS, random);
        long bidder = random.nextInt(4) > 0 ? hot(lastPerson) + 1 : recent(lastPerson, ACTIVE_PEOPLE, random);
        Channel channel = oneOf(random.nextBoolean() ? HOT_CHANNELS : CHANNELS, random);
        return new Event.Bid(
                FIRST_ID + auction,
                FIRST_ID + bidder,
                price(random),
                channel.name(),
                channel.url(),
                padding(BID_BYTES - 4 * Long.BYTES, random));
    }

    private static long hot(long last) {
        return last / HOT_SPACING * HOT_SPACING;
    }

    private static long recent(long last, int count, SplittableRandom random) {
        return random.nextLong(Math.max(0, last + 1 - count), last + 1 + FUTURE_IDS);
    }

    /** From a dollar to a million, in cents, evenly on a logarithmic scale. */
    private static long price(SplittableRandom random) {
        return Math.round(StrictMath.pow(10, random.nextDouble() * 6) * 100);
    }

    /** Nine in ten have their number in their address. */
    private static Channel channel(int number) {
        SplittableRandom random = new SplittableRandom(-number);
        String query = random.nextInt(10) > 0 ? "&channel_id=" + Integer.toUnsignedString(Integer.reverse(number)) : "";
        return new Channel("channel-" + number, url(random) + query);
    }

    private static String url(SplittableRandom random) {
        return "https://www.example.com/%s/%s/%s/item.htm?query=1"
                .formatted(word(5, random), word(5, random), word(5, random));
    }

    private static String word(int longest, SplittableRandom random) {
        return letters(random.nextInt(3, longest), random);
    }

    /** Brings an event to its kind's average size, give or take a fifth. */
    private static String padding(int average, SplittableRandom random) {
        return letters(random.nextInt(average - average / 5, average + average / 5 + 1), random);
    }

    private static String letters(int length, SplittableRandom random) {
        char[] letters = new char[length];
        for (int at = 0; at < length; at++) {
            letters[at] = (char) ('a' + random.nextInt(26));
        }
        return new String(letters);
    }

    private static <T> T oneOf(List<T> choices, SplittableRandom random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
