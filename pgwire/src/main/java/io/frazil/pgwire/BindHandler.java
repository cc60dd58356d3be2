package io.frazil.pgwire;

import io.frazil.core.value.Datum;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;

/** Bind: makes a portal from a statement, values for its parameters and formats for its results. */
final class BindHandler {
    private static final int NULL_LENGTH = -1;

    private BindHandler() {}

    static void handle(Message message, Client client) {
        String portalName = message.readString();
        String statementName = message.readString();
        Statement statement = client.statements().get(statementName);
        Formats parameterFormats = Formats.read(message);
        int count = message.readUnsignedShort();
        if (!parameterFormats.fits(count)) {
            throw Message.violation(
                    "bind message has " + parameterFormats.count() + " parameter formats but " + count + " parameters");
        }
        if (count != statement.parameters().size()) {
            throw Message.violation("bind message supplies " + count + " parameters, but prepared statement \""
                    + statementName + "\" requires " + statement.parameters().size());
        }
        List<Datum> arguments = readArguments(
                message, statement, parameterFormats, client.session().timeZone());
        Formats resultFormats = Formats.read(message);
        message.end();
        if (statement.returnsRows() && !resultFormats.fits(statement.columns().size())) {
            throw Message.violation("bind message has " + resultFormats.count() + " result formats but query has "
                    + statement.columns().size() + " columns");
        }
        client.addPortal(new Portal(portalName, statement, arguments, resultFormats));
        client.replies().bindComplete();
    }

    private static List<Datum> readArguments(Message message, Statement statement, Formats formats, ZoneId zone) {
        List<Datum> arguments = new ArrayList<>(statement.parameters().size());
        for (Parameter parameter : statement.parameters()) {
            int length = message.readInt();
            boolean binary = formats.isBinary(arguments.size());
            arguments.add(
                    length == NULL_LENGTH
                            ? Datum.ofNull(parameter.type())
                            : parameter.read(message.body(), message.skip(length), length, binary, zone));
        }
        return arguments;
    }
}
