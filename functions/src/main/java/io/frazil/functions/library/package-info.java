/** The list of the classes that declare functions, and the manual that is made from it. */
package io.frazil.functions.library;
