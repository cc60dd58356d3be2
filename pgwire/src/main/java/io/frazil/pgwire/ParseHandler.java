package io.frazil.pgwire;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.session.ParsedStatement;
import io.frazil.core.session.PreparedStatement;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Parse: prepares one statement under a name. */
final class ParseHandler {
    private ParseHandler() {}

    static void handle(Message message, Client client) {
        String name = message.readString();
        if (name.isEmpty()) {
            client.statements().remove(Client.UNNAMED);
        }
        String sql = message.readString();
        int[] oids = new int[message.readUnsignedShort()];
        Arrays.setAll(oids, i -> message.readInt());
        message.end();

        List<SqlType> declared =
                Arrays.stream(oids).mapToObj(Parameter::declaredType).toList();
        List<ParsedStatement> parsed = client.session().parse(sql);
        if (parsed.size() > 1) {
            throw new SqlException(SqlState.SYNTAX_ERROR, "cannot insert multiple commands into a prepared statement");
        }
        PreparedStatement prepared = parsed.isEmpty() ? null : client.session().prepare(parsed.get(0), declared);
        List<SqlType> resolved = prepared == null ? List.of() : prepared.parameterTypes();
        client.statements().add(name, new Statement(prepared, parameters(oids, declared, resolved)));
        client.replies().parseComplete();
    }

    private static List<Parameter> parameters(int[] oids, List<SqlType> declared, List<SqlType> resolved) {
        List<Parameter> parameters = new ArrayList<>();
        for (int i = 0; i < Math.max(declared.size(), resolved.size()); i++) {
            SqlType type = i < resolved.size() ? resolved.get(i) : declared.get(i);
            if (type.kind() == TypeKind.UNKNOWN) {
                throw new SqlException(
                        SqlState.INDETERMINATE_DATATYPE, "could not determine data type of parameter $" + (i + 1));
            }
            boolean chosenByClient = i < declared.size() && declared.get(i).kind() != TypeKind.UNKNOWN;
            parameters.add(new Parameter(chosenByClient ? oids[i] : type.oid(), type));
        }
        return parameters;
    }
}
