/** The list of the classes that declare functions. The registry is built from it, and a test makes the manual from it. */
package io.frazil.functions.library;
