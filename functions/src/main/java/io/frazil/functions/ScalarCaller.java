package io.frazil.functions;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Decimal;
import io.frazil.core.value.Interval;
import java.util.Arrays;

/** Calls a scalar function by reflection, where generating code would not pay. It serves one thread. */
public final class ScalarCaller {
    private final ScalarCode code;
    private final Object[] carried;

    public ScalarCaller(ScalarCode code) {
        this.code = code;
        carried = new Object[code.method().getParameterCount()];
    }

    /** Calls the function. {@code out} is none of the arguments. */
    public void call(Cell[] arguments, Cell out) {
        for (int i = 0; i < arguments.length; i++) {
            if (arguments[i].isNull() && code.isStrictIn(i)) {
                out.setNull();
                return;
            }
        }
        int fixed = code.parameters().size();
        for (int i = 0; i < fixed; i++) {
            carried[i] = carry(code.parameters().get(i), arguments[i]);
        }
        if (code.variadic()) {
            carried[fixed] = Arrays.copyOfRange(arguments, fixed, arguments.length);
        }
        switch (code.result()) {
            case LONG -> out.setLong((Long) invoke());
            case DOUBLE -> out.setDouble((Double) invoke());
            case BOOLEAN -> out.setBoolean((Boolean) invoke());
            case BYTES -> invokeInto(out.startBytes());
            case DECIMAL -> invokeInto(new Decimal()).write(out.startBytes());
            case INTERVAL -> invokeInto(new Interval()).write(out.startBytes());
            case CELL -> invokeInto(out);
        }
    }

    private static Object carry(Carrier carrier, Cell value) {
        Bytes bytes = value.bytes();
        return switch (carrier) {
            case LONG -> value.getLong();
            case DOUBLE -> value.getDouble();
            case BOOLEAN -> value.getBoolean();
            case BYTES -> bytes;
            case DECIMAL -> new Decimal().read(bytes);
            case INTERVAL -> new Interval().read(bytes);
            case CELL -> value;
        };
    }

    private <T> T invokeInto(T holder) {
        carried[carried.length - 1] = holder;
        invoke();
        return holder;
    }

    private Object invoke() {
        return Reflection.invoke(code.method(), code.receiver(), carried);
    }
}
