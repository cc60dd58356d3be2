package io.frazil.functions;

import io.frazil.core.plan.Expression;

/** The ids of functions that SQL reaches by syntax alone. Whoever makes the call decides its result type. */
public final class FunctionIds {
    /** Gives its argument, bit for bit, another type that has the same key form. Generated code need not call it. */
    public static final String RELABEL = "$relabel(any)";

    /** {@code value = ANY (array)}, whose value has the key form of the elements. */
    public static final String EQUALS_ANY = "$= ANY(any,anyarray)";

    /** {@code ROW(...)} of any number of fields. */
    public static final String ROW = "$row(variadic any)";

    /** The field of a struct at a position, counted from 0. */
    public static final String FIELD = Expression.Call.FIELD;

    /** {@code ARRAY[...]} of any number of elements, which already have the element type. */
    public static final String ARRAY = "$array(variadic anyelement)";

    /** {@code array[index]}. */
    public static final String SUBSCRIPT = "$subscript(anyarray,int4)";

    /** {@code array[from:to]}. For an omitted bound, pass 1 or the greatest integer. */
    public static final String SLICE = "$slice(anyarray,int4,int4)";

    /** True, unless a CHECK condition is false: then it fails, naming the table and the constraint that follow. */
    public static final String CHECK = "$check(bool,text,text)";

    /** Rounds a number to the precision and scale of its result's type. */
    public static final String FIT_NUMERIC = "$fit(numeric)";

    /** Refuses text that is too long for its result's type. */
    public static final String FIT_VARCHAR = "$fit(varchar)";

    private FunctionIds() {}
}
