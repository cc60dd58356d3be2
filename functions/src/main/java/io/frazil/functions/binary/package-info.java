/** Functions of bytea that text lacks: encodings, digests, and single bytes and bits. */
package io.frazil.functions.binary;
