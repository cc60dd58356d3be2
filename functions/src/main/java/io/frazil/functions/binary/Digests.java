package io.frazil.functions.binary;

import io.frazil.core.bytes.Bytes;
import io.frazil.functions.CallSite;
import io.frazil.functions.Scalar;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** Cryptographic hashes. */
public final class Digests {
    private final MessageDigest digest;

    public Digests(CallSite site) throws NoSuchAlgorithmException {
        digest = MessageDigest.getInstance(site.name().replace("sha", "sha-"));
    }

    @Scalar(
            value = {"md5(text) -> text", "md5(bytea) -> text"},
            total = true,
            doc = "The MD5 hash, in hexadecimal.")
    public void hashInHex(Bytes data, Bytes out) {
        out.appendUtf8(HexFormat.of().formatHex(hashOf(data)));
    }

    @Scalar(
            value = {
                "sha224(bytea) -> bytea",
                "sha256(bytea) -> bytea",
                "sha384(bytea) -> bytea",
                "sha512(bytea) -> bytea"
            },
            total = true,
            doc = "The SHA-2 hash of that size.")
    public void hash(Bytes data, Bytes out) {
        out.append(hashOf(data));
    }

    private byte[] hashOf(Bytes data) {
        digest.update(data.array(), 0, data.length());
        return digest.digest();
    }
}
