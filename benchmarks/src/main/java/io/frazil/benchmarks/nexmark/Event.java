package io.frazil.benchmarks.nexmark;

import java.time.LocalDateTime;

/** What happens in the auction. The components of a record are the members of its JSON, in snake case. */
public sealed interface Event {
    /** Someone joins. */
    record Person(long id, String name, String emailAddress, String creditCard, String city, String state, String extra)
            implements Event {}

    /** Someone offers an item. */
    record Auction(
            long id,
            String itemName,
            String description,
            long initialBid,
            long reserve,
            LocalDateTime expires,
            long seller,
            long category,
            String extra)
            implements Event {}

    /** Someone bids for an item. */
    record Bid(long auction, long bidder, long price, String channel, String url, String extra) implements Event {}
}
