/** Functions that compare values of any type, or test them for null. */
package io.frazil.functions.conditional;
