package io.frazil.core.error;

/** Says that a call which must not wait has done nothing, and should be made again on a thread that may. */
public final class WouldBlock extends RuntimeException {
    private static final long serialVersionUID = 1;

    public WouldBlock() {
        super(null, null, false, false);
    }
}
