package io.frazil.kafka.format.json;

import com.fasterxml.jackson.core.ErrorReportConfiguration;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.core.io.ContentReference;
import com.fasterxml.jackson.core.io.IOContext;
import com.fasterxml.jackson.core.json.UTF8StreamJsonParser;
import com.fasterxml.jackson.core.sym.ByteQuadsCanonicalizer;
import com.fasterxml.jackson.core.util.BufferRecycler;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.value.Jsonb;
import io.frazil.core.value.Utf8;
import java.io.IOException;

/**
 * Jackson's UTF-8 parser, with two additions: between records it can be pointed at the next, in place; and it shows a
 * scalar as bytes, where Jackson would turn it into characters. The record must be known to be valid UTF-8.
 */
final class RecordParser extends UTF8StreamJsonParser {
    static final int MAX_DEPTH = Jsonb.MAX_DEPTH;

    /** Jackson applies a limit on length only to values that are read, so depth is the only limit. */
    private static final StreamReadConstraints LIMITS = StreamReadConstraints.builder()
            .maxNestingDepth(MAX_DEPTH)
            .maxNumberLength(Integer.MAX_VALUE)
            .maxStringLength(Integer.MAX_VALUE)
            .maxNameLength(Integer.MAX_VALUE)
            .build();

    private static final long ONES = 0x0101010101010101L;
    private static final byte[] NOTHING = {};
    private static final int MAX_QUOTED_CHARACTERS = 80;

    private final Bytes unescaped = new Bytes();
    private byte[] scalar = NOTHING;
    private int scalarStart;
    private int scalarLength;

    RecordParser() {
        super(
                new IOContext(
                        LIMITS,
                        StreamWriteConstraints.defaults(),
                        ErrorReportConfiguration.defaults(),
                        new BufferRecycler(),
                        ContentReference.redacted(),
                        false),
                0,
                null,
                null,
                ByteQuadsCanonicalizer.createRoot().makeChild(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES.getMask()),
                NOTHING,
                0,
                0,
                0,
                false);
    }

    /** Turns to a record, past its byte-order mark if it has one. The parser must not be inside an object or array. */
    void pointAt(byte[] record, int start, int length) {
        boolean marked = length >= 3
                && record[start] == (byte) 0xef
                && record[start + 1] == (byte) 0xbb
                && record[start + 2] == (byte) 0xbf;
        _inputBuffer = record;
        _inputPtr = marked ? start + 3 : start;
        _inputEnd = start + length;
        _tokenIncomplete = false;
    }

    /** Whether only white space is left. */
    boolean isAtEnd() {
        for (int at = _inputPtr; at < _inputEnd; at++) {
            byte next = _inputBuffer[at];
            if (next != ' ' && next != '\n' && next != '\r' && next != '\t') {
                return false;
            }
        }
        return true;
    }

    /** How many objects and arrays are open. */
    int depth() {
        return _parsingContext.getNestingDepth();
    }

    /** Where the value begins whose first token has just been reached. */
    int valueStart() {
        JsonToken token = _currToken;
        if (token.isNumeric()) {
            return _inputPtr - _textBuffer.size();
        }
        return _inputPtr - (token == JsonToken.VALUE_STRING ? 1 : token.asByteArray().length);
    }

    /** The JSON from {@code start} to where the parser is, shortened for a message. */
    String quoteFrom(int start) {
        int end = Math.min(_inputPtr, Utf8.skip(_inputBuffer, start, _inputPtr, MAX_QUOTED_CHARACTERS));
        return Utf8.decode(_inputBuffer, start, end - start) + (end < _inputPtr ? "..." : "");
    }

    /** Moves to the end of a value, however much of it has been read, in a container at {@code depth}. */
    void finishValue(int depth) throws IOException {
        while (true) {
            if (_tokenIncomplete && !passPlainString()) {
                _skipString();
            }
            if (depth() == depth) {
                return;
            }
            nextToken();
        }
    }

    /** Makes the current value's text available, once, as {@link #scalar}. Refuses an object or array. */
    void loadScalar() throws IOException {
        scalar = _inputBuffer;
        if (_currToken == JsonToken.VALUE_STRING) {
            loadString();
        } else if (_currToken.isScalarValue()) {
            scalarStart = valueStart();
            scalarLength = _inputPtr - scalarStart;
        } else {
            throw unexpected("a scalar");
        }
    }

    byte[] scalar() {
        return scalar;
    }

    int scalarStart() {
        return scalarStart;
    }

    int scalarLength() {
        return scalarLength;
    }

    /** Refuses the current value unless it starts with {@code token}. */
    void expect(JsonToken token, String description) {
        if (_currToken != token) {
            throw unexpected(description);
        }
    }

    private void loadString() throws IOException {
        scalarStart = _inputPtr;
        if (passPlainString()) {
            scalarLength = _inputPtr - 1 - scalarStart;
            return;
        }
        Utf8.encode(getTextCharacters(), getTextOffset(), getTextLength(), unescaped.clear());
        scalar = unescaped.array();
        scalarStart = 0;
        scalarLength = unescaped.length();
    }

    /** Moves past the string that has been opened, if it has no escape and no error. Otherwise Jackson must read it. */
    private boolean passPlainString() {
        byte[] input = _inputBuffer;
        for (int at = _inputPtr; at < _inputEnd && at <= input.length - Long.BYTES; at += Long.BYTES) {
            long stops = stopsIn(Long.reverseBytes(Bytes.longAt(input, at)));
            if (stops != 0) {
                int stop = at + Long.numberOfTrailingZeros(stops) / Byte.SIZE;
                if (stop >= _inputEnd || input[stop] != '"') {
                    return false;
                }
                _inputPtr = stop + 1;
                _tokenIncomplete = false;
                return true;
            }
        }
        return false;
    }

    /** Of eight bytes, sets the high bit of the lowest that is a quote, a backslash or a control, and of none below it. */
    private static long stopsIn(long eight) {
        long quotes = (eight ^ (ONES * '"')) - ONES;
        long backslashes = (eight ^ (ONES * '\\')) - ONES;
        long controls = eight - ONES * ' ';
        return (quotes | backslashes | controls) & ~eight & (ONES << 7);
    }

    private static SqlException unexpected(String expected) {
        return new SqlException(SqlState.DATATYPE_MISMATCH, expected + " is expected");
    }
}
