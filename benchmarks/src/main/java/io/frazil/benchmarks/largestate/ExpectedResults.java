package io.frazil.benchmarks.largestate;

import io.frazil.benchmarks.nexmark.Event.Auction;
import io.frazil.benchmarks.nexmark.Event.Bid;
import io.frazil.benchmarks.nexmark.Generator;
import io.frazil.benchmarks.nexmark.Rows;
import java.time.LocalDateTime;
import java.util.HashMap;
import java.util.LongSummaryStatistics;
import java.util.Map;

/** The results of q4, q9 and q20, worked out from the generator with no database. */
final class ExpectedResults {
    private static final int CATEGORY_OF_Q20 = 10;

    private record Lot(Auction auction, LocalDateTime opened) {
        boolean isOpenAt(LocalDateTime time) {
            return !time.isBefore(opened) && !time.isAfter(auction.expires());
        }
    }

    private record Offer(Bid bid, LocalDateTime time) {}

    private final Map<Long, Lot> lots = new HashMap<>();
    private final Map<Lot, Offer> winners = new HashMap<>();
    private final Rows q20 = new Rows();

    private ExpectedResults() {}

    /** The result of one of the queries over the first {@code events}. */
    static Rows of(String query, int events) {
        ExpectedResults results = new ExpectedResults();
        for (int number = 0; number < events; number++) {
            if (Generator.event(number) instanceof Auction auction) {
                results.lots.put(auction.id(), new Lot(auction, Generator.timeOf(number)));
            }
        }
        for (int number = 0; number < events; number++) {
            if (Generator.event(number) instanceof Bid bid) {
                results.add(bid, Generator.timeOf(number));
            }
        }
        return switch (query) {
            case "q4" -> results.q4();
            case "q9" -> results.q9();
            default -> results.q20;
        };
    }

    private void add(Bid bid, LocalDateTime time) {
        Lot lot = lots.get(bid.auction());
        if (lot == null) {
            return;
        }
        if (lot.isOpenAt(time)) {
            winners.merge(lot, new Offer(bid, time), (best, next) -> next.bid.price() > best.bid.price() ? next : best);
        }
        Auction item = lot.auction;
        if (item.category() == CATEGORY_OF_Q20) {
            q20.add(bid.auction(), bid.bidder(), bid.price(), bid.channel(), bid.url(), time, bid.extra(), textOf(lot));
        }
    }

    private Rows q4() {
        Map<Long, LongSummaryStatistics> prices = new HashMap<>();
        winners.forEach(
                (lot, offer) -> prices.computeIfAbsent(lot.auction.category(), any -> new LongSummaryStatistics())
                        .accept(offer.bid.price()));
        Rows rows = new Rows();
        prices.forEach((category, winning) -> rows.add(category, winning.getSum() / winning.getCount()));
        return rows;
    }

    private Rows q9() {
        Rows rows = new Rows();
        winners.forEach((lot, offer) -> {
            Bid bid = offer.bid;
            rows.add(lot.auction.id(), textOf(lot), bid.auction(), bid.bidder(), bid.price(), offer.time, bid.extra());
        });
        return rows;
    }

    /** The columns of an auction after its id. */
    private static String textOf(Lot lot) {
        Auction item = lot.auction;
        return Rows.text(
                item.itemName(),
                item.description(),
                item.initialBid(),
                item.reserve(),
                lot.opened,
                item.expires(),
                item.seller(),
                item.category(),
                item.extra());
    }
}
